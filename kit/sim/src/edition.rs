//! Digests of the files that decide how a level plays.

use crate::assets::read_scene_file;
use rules::files::listing;
use rules::run::StateHash;
use std::path::Path;

/// Of some files, in any order.
#[derive(Clone, Debug, Default)]
pub struct Digests {
    contents: Vec<StateHash>,
    /// Each with what the game finds it by, so that renaming or swapping two of them shows.
    names: Vec<StateHash>,
}

impl Digests {
    pub fn add(&mut self, name: &str, contents: StateHash) {
        self.contents.push(contents);
        (self.names).push(StateHash::of(format!("{name} {contents}").as_bytes()));
    }

    /// One that cannot be read is left out.
    pub fn add_file(&mut self, name: &str, file: &Path) {
        if let Ok(bytes) = read_scene_file(file) {
            self.add(name, StateHash::of_text(&bytes));
        }
    }

    #[must_use]
    pub(super) fn and(mut self, others: &Self) -> Self {
        self.contents.extend(&others.contents);
        self.names.extend(&others.names);
        self
    }

    /// Of a folder whose files are found by their names.
    pub(super) fn of_folder(folder: &str, counts: impl Fn(&Path) -> bool) -> Self {
        let mut digests = Self::default();
        for file in listing(folder.as_ref()) {
            if file.extension() != Some("meta".as_ref()) && counts(&file) {
                digests.add_file(
                    &file.file_name().unwrap_or_default().to_string_lossy(),
                    &file,
                );
            }
        }
        digests
    }

    /// One digest of the contents of them all, and one of their names.
    pub(super) fn sum(groups: &[Self]) -> (StateHash, StateHash) {
        let sum = |part: fn(&Self) -> &[StateHash]| {
            of_all(groups.iter().map(|it| of_all(part(it).iter().copied())))
        };
        (sum(|it| &it.contents), sum(|it| &it.names))
    }
}

fn of_all(digests: impl IntoIterator<Item = StateHash>) -> StateHash {
    let mut digests: Vec<_> = digests.into_iter().map(|it| it.0.to_le_bytes()).collect();
    digests.sort();
    StateHash::of(&digests.concat())
}
