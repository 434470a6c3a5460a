//! What the window does to a mode's levels.

use super::cards::Title;
use super::retitling::{retitled, with_new_ids};
use crate::switchboard::bin::Deleted;
use crate::switchboard::moves;
use crate::tab::{self, OWN_FOLDER};
use crate::versions::{Version, Versions};
use crate::workbench::runs::{Runs, Verdict};
use anyhow::{Context, ensure};
use check::content::set_declared;
use check::new_level::{self, LONGEST_TITLE, pin_order, store_order};
use fyrox::core::{Uuid, log::Log};
use fyroxed_base::scene::{GameScene, container::EditorSceneEntry};
use fyroxed_base::{Editor, Message};
use rules::files;
use rules::run::StateHash;
use sim::assets::{Assets, read_scene_file};
use sim::mode::{Mode, level_files};
use std::path::{Path, PathBuf};

pub fn tab_of<'a>(editor: &'a Editor, file: &Path) -> Option<&'a EditorSceneEntry> {
    (editor.scenes.iter()).find(|tab| tab.path.as_deref() == Some(file))
}

/// Its file has the title already, so this is no step to undo, and leaves nothing to save.
fn retitle_tab(editor: &mut Editor, tab: Uuid, title: &str) -> Option<()> {
    let scene: &GameScene = (editor.scenes.entry_by_scene_id(tab)?.controller).downcast_ref()?;
    let graph = &mut editor.engine.scenes.try_get_mut(scene.scene).ok()?.graph;
    let root = &mut graph[scene.scene_content_root];
    let Title { script, field, .. } = Title::of(root)?;
    Log::verify(set_declared(root, script, field, title.to_owned()));
    editor.message_sender.send(Message::ForceSync);
    Some(())
}

pub struct Shelf<'a> {
    pub mode: &'static dyn Mode,
    pub editor: &'a mut Editor,
    pub assets: Assets,
}

impl Shelf<'_> {
    /// A level that comes first whatever the order says, stays there.
    pub fn reorder(&self, file: &Path, place: usize) -> anyhow::Result<()> {
        let mut levels = level_files(self.mode);
        let from = levels.iter().position(|it| it == file);
        let level = levels.remove(from.context("That level has gone.")?);
        levels.insert(place.min(levels.len()), level);
        let main = self.mode.outfitted().main_level();
        if let Some(main) = main.and_then(|it| it.find_in_project()) {
            ensure!(
                !levels[1..].contains(&main),
                "{} is this mode's main level, and always comes first.",
                main.display()
            );
        }
        store_order(self.mode, &levels)
    }

    /// Gives it this title and a file to match, and gives that file.
    pub fn rename(
        &mut self,
        old: &Path,
        title: &str,
        versions: &Versions,
        runs: &mut Runs,
    ) -> anyhow::Result<PathBuf> {
        let title = title.trim();
        let new = new_level::file_for(self.mode, title, Some(old))?;
        let bytes = read_scene_file(old)?;
        let text = retitled(&self.assets, &bytes, old, title)?;
        let mut levels = pin_order(self.mode)?;
        let move_level = |from: &Path, to: &Path| match from == to {
            true => Ok(()),
            false => moves::move_asset(from, to),
        };
        move_level(old, &new)?;
        files::write_atomically(&new, text.as_bytes())
            .inspect_err(|_| Log::verify(move_level(&new, old)))
            .with_context(|| old.display().to_string())?;

        if new != old {
            moves::follow(self.editor, versions, old, &new);
            host::renew_registry(&self.editor.engine.resource_manager);
        }
        // A tab that was behind its file still is.
        if versions.held(&new) == Some(Version::of(&bytes)) {
            versions.hold(&new, Some(Version::of(text.as_bytes())));
        }
        let [before, after] = [&bytes, text.as_bytes()].map(StateHash::of_text);
        if let Some(mut verdict) = Verdict::read(&new) {
            verdict.basis.carry(before, after);
            Log::verify(verdict.write(&new));
        }
        if let Some(tab) = tab_of(self.editor, &new).map(|tab| tab.id) {
            retitle_tab(self.editor, tab, title);
            runs.note_retitled(tab, before, after);
        }
        for level in levels.iter_mut().filter(|level| *level == old) {
            level.clone_from(&new);
        }
        store_order(self.mode, &levels).map(|()| new)
    }

    /// The level with whatever is unsaved in its tab.
    fn as_it_stands(&mut self, file: &Path) -> anyhow::Result<Vec<u8>> {
        let tab = tab_of(self.editor, file).filter(|tab| tab.has_unsaved_changes);
        let Some(tab) = tab.map(|tab| tab.id) else {
            return Ok(read_scene_file(file)?);
        };
        std::fs::create_dir_all(OWN_FOLDER)?;
        let scratch = tempfile::tempdir_in(OWN_FOLDER)?;
        let copy = scratch.path().join("level.rgs");
        tab::snapshot(self.editor, tab, &copy)?;
        Ok(read_scene_file(&copy)?)
    }

    /// The copy comes next in the menu, with the same proof and marks. Gives its file.
    pub fn duplicate(&mut self, original: &Path) -> anyhow::Result<PathBuf> {
        let bytes = self.as_it_stands(original)?;
        let scene = self.assets.scene_from(&bytes, original)?;
        let title = Title::shown(&scene.graph[scene.graph.get_root()], original);
        let levels = level_files(self.mode);
        let free =
            |title: String| Some((new_level::file_for(self.mode, &title, None).ok()?, title));
        let mut titles = titles_after(&title).take(levels.len() + 1);
        let (file, title) = (titles.find_map(free)).context("Give it a plainer title first.")?;

        let resources = self.editor.engine.resource_manager.clone();
        let copy = with_new_ids(
            &retitled(&self.assets, &bytes, original, &title)?,
            &resources,
        );
        let place = levels.iter().position(|it| it == original);
        new_level::add(
            self.mode,
            &file,
            place.map_or(usize::MAX, |it| it + 1),
            || files::write_new(&file, &copy).with_context(|| file.display().to_string()),
        )?;
        host::renew_registry(&resources);
        for file_for in [rules::proof::file_for, check::meant::file_for] {
            let (from, to) = (file_for(original), file_for(&file));
            if from.is_file() {
                std::fs::copy(from, &to).with_context(|| to.display().to_string())?;
            }
        }
        moves::readdress_proof(&file).map(|()| file)
    }

    pub fn delete(&mut self, file: &Path) -> anyhow::Result<()> {
        let mut levels = pin_order(self.mode)?;
        Deleted::put(self.editor, file)?;
        levels.retain(|level| level != file);
        store_order(self.mode, &levels)
    }

    /// To the place that it had. Gives its file.
    pub fn bring_back(&self, deleted: &Deleted) -> anyhow::Result<PathBuf> {
        let mut levels = pin_order(self.mode)?;
        let file = deleted.bring_back(self.editor)?;
        levels.insert(deleted.place.min(levels.len()), file.clone());
        store_order(self.mode, &levels).map(|()| file)
    }
}

/// "Cellar" and "Cellar 1" both give "Cellar 2", "Cellar 3" and so on, cut short to fit.
fn titles_after(title: &str) -> impl Iterator<Item = String> {
    let numbered = title.rsplit_once(' ');
    let numbered = numbered.and_then(|(name, number)| Some((name, number.parse::<u16>().ok()?)));
    let (name, last) = numbered.unwrap_or((title, 1));
    (u32::from(last) + 1..u32::MAX).map(move |number| {
        let ending = format!(" {number}");
        let name = String::from_iter(name.chars().take(LONGEST_TITLE - ending.len()));
        name.trim_end().to_owned() + &ending
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_takes_the_next_number_and_still_fits_on_a_card() {
        let first = |title| titles_after(title).next().unwrap();
        assert_eq!(first("Cellar"), "Cellar 2");
        assert_eq!(first("Cellar 9"), "Cellar 10");
        assert_eq!(
            first("Twenty-four letters, là!"),
            "Twenty-four letters, l 2"
        );
    }
}
