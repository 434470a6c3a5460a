//! Where deleted files are kept, so that they can be brought back.

use super::backups::{self, Keep};
use super::moves::{move_asset, readdress_proof};
use crate::tab::{self, OWN_FOLDER};
use anyhow::{Context, ensure};
use fyrox::core::log::Log;
use fyroxed_base::{Editor, Message};
use rules::files::{self, listing};
use rules::level::Order;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::{Component, Path, PathBuf};

const VERSION: u32 = 1;
const NOTE: &str = "note.json";
const MOST_NOTE_BYTES: u64 = 1 << 20;

/// It has a numbered folder for each deletion, with a note and the files under their old paths.
pub fn folder() -> PathBuf {
    Path::new(OWN_FOLDER).join("deleted")
}

fn numbers() -> impl Iterator<Item = u32> {
    let entries = listing(&folder()).into_iter();
    entries.filter_map(|entry| entry.file_name()?.to_str()?.parse().ok())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deleted {
    version: u32,
    #[serde(skip)]
    number: u32,
    /// Where it was, within the project.
    pub file: PathBuf,
    /// How many levels came before it in the menu.
    pub place: usize,
}

fn is_in_data(file: &Path) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_));
    file.components().all(is_plain) && file.parent().is_some_and(|it| it.starts_with("data"))
}

impl Deleted {
    fn own_folder(&self) -> PathBuf {
        folder().join(self.number.to_string())
    }

    /// Where it is now.
    pub fn kept(&self) -> PathBuf {
        self.own_folder().join(&self.file)
    }

    fn parse(note: &[u8], number: u32) -> Option<Self> {
        let note: Self = serde_json::from_slice(files::without_bom(note)).ok()?;
        (note.version == VERSION && is_in_data(&note.file)).then_some(Self { number, ..note })
    }

    /// The latest first.
    pub fn all() -> Vec<Self> {
        let read = |number: u32| {
            let note = folder().join(number.to_string()).join(NOTE);
            Self::parse(&files::read_limited(&note, MOST_NOTE_BYTES).ok()?, number)
        };
        let mut all = Vec::from_iter(numbers().filter_map(read).filter(|it| it.kept().exists()));
        all.sort_by_key(|it| Reverse(it.number));
        all
    }

    /// Takes a file or a folder out of `data/`, with all that belongs to it, and closes its tabs.
    /// What is kept is each tab as it stands, and the version that was saved last is backed up.
    pub fn put(editor: &mut Editor, file: &Path) -> anyhow::Result<Self> {
        let is_there = is_in_data(file) && file.symlink_metadata().is_ok();
        ensure!(is_there, "{} is not in data/.", file.display());
        let home = file.parent().unwrap_or(file);
        let beside = (Order::read(home).unwrap_or_default()).arrange(sim::parts::scenes_in(home));
        let deleted = Self {
            version: VERSION,
            number: numbers().max().map_or(1, |last| last.saturating_add(1)),
            file: file.into(),
            place: beside.iter().position(|it| it == file).unwrap_or(0),
        };
        let note = deleted.own_folder().join(NOTE);
        files::write_new(&note, &serde_json::to_vec(&deleted)?)
            .with_context(|| note.display().to_string())?;

        let tabs = Vec::from_iter(editor.scenes.iter().filter_map(|tab| {
            let path = tab.path.clone().filter(|path| path.starts_with(file))?;
            Some((tab.id, path, tab.has_unsaved_changes))
        }));
        let mut unsaved = Vec::new();
        for (id, path, _) in tabs.iter().filter(|(.., is_unsaved)| *is_unsaved) {
            if path.exists() {
                backups::back_up(path, &backups::folder_for(path), Keep::ForGood)
                    .with_context(|| format!("{} cannot be backed up", path.display()))?;
            }
            let work = deleted.own_folder().join(id.to_string());
            tab::snapshot(editor, *id, &work)?;
            unsaved.push((work, deleted.own_folder().join(path)));
        }
        move_asset(file, &deleted.kept())?;
        for (work, kept) in unsaved {
            Log::verify(std::fs::rename(work, kept));
        }
        for (id, ..) in tabs {
            editor.message_sender.send(Message::CloseScene(id));
        }
        host::renew_registry(&editor.engine.resource_manager);
        Ok(deleted)
    }

    /// Gives its file, whose name has a number added if another has taken the old one.
    pub fn bring_back(&self, editor: &Editor) -> anyhow::Result<PathBuf> {
        let numbered = |number: u32| {
            let mut name = self.file.file_stem().unwrap_or_default().to_owned();
            name.push(format!("_{number}."));
            name.push(self.file.extension().unwrap_or_default());
            self.file.with_file_name(name)
        };
        let is_free = |file: &PathBuf| {
            !(check::new_level::companions(file).iter().chain([file])).any(|it| it.exists())
        };
        let mut names = std::iter::once(self.file.clone()).chain((2..u32::MAX).map(numbered));
        let file = names.find(is_free).context("It has no name left.")?;
        move_asset(&self.kept(), &file)?;
        Log::verify(std::fs::remove_dir_all(self.own_folder()));
        host::renew_registry(&editor.engine.resource_manager);
        Log::verify(readdress_proof(&file));
        Ok(file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../../../tests/fixtures/deleted_v1.json");

    #[test]
    fn a_note_of_version_1_is_read_unless_it_leads_out_of_data() {
        let note = Deleted::parse(FIXTURE.as_bytes(), 7).unwrap();
        let kept = Path::new(".editor/deleted/7/data/levels/maze/cellar.rgs");
        assert_eq!((note.kept().as_path(), note.place), (kept, 2));
        for (from, to) in [("data/", "/"), ("levels", ".."), (":1", ":2")] {
            assert_eq!(
                Deleted::parse(FIXTURE.replace(from, to).as_bytes(), 7),
                None
            );
        }
    }
}
