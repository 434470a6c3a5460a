//! Which files every player has already.
//!
//! The list is of a release, and not of the project. A file that has been added or changed since is
//! not on it, and so travels in a pack. An old list, or none, only makes packs larger.

use crate::headless::Headless;
use rules::files::{read_limited, write_atomically};
use rules::level::MAX_LEVEL_BYTES;
use rules::pack::{SHIPPED_PACKS, can_hold};
use rules::run::StateHash;
use sim::assets::read_scene_file;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Within the project.
pub const RELEASED_FILES: &str = "data/released_files.txt";
const HEADING: &str = "# Version 1. The files as they were in the last release, which packs leave out. `keepsake note-release` writes it.\n";

pub(super) fn options_of(file: &Path) -> PathBuf {
    fyrox::core::append_extension(file, "options")
}

/// Of all that makes it the same file to the engine, which its name does not.
fn digest(id: &str, file: &Path) -> Option<StateHash> {
    let contents = StateHash::of(&read_scene_file(file).ok()?);
    let options = StateHash::of(&read_scene_file(&options_of(file)).unwrap_or_default());
    Some(StateHash::of(
        format!("{id} {contents} {options}").as_bytes(),
    ))
}

pub(super) struct Released(BTreeSet<StateHash>);

impl Released {
    pub fn read() -> Self {
        let bytes = read_limited(RELEASED_FILES.as_ref(), MAX_LEVEL_BYTES).unwrap_or_default();
        let digest = |line: &str| line.split_once(' ')?.0.to_owned().try_into().ok();
        Self((String::from_utf8_lossy(&bytes).lines().filter_map(digest)).collect())
    }

    pub fn has(&self, id: &str, file: &Path) -> bool {
        digest(id, file).is_some_and(|it| self.0.contains(&it))
    }
}

/// Notes the project's files as those that players have. Gives how many there are.
pub fn note_release(headless: &Headless) -> std::io::Result<usize> {
    let registry = (headless.engine.resource_manager.state().resource_registry).clone();
    let mut files = Vec::from_iter(registry.lock().inner().clone());
    // What a shipped pack is made from must go on travelling in it.
    files.retain(|(_, file)| can_hold(file) && !file.starts_with(SHIPPED_PACKS));
    files.sort_by(|(_, one), (_, other)| one.cmp(other));
    let lines = Vec::from_iter(files.iter().filter_map(|(id, file)| {
        let digest = digest(&id.to_string(), file)?;
        Some(format!("{digest} {}\n", file.display()))
    }));
    let text = HEADING.to_owned() + &lines.concat();
    write_atomically(RELEASED_FILES.as_ref(), text.as_bytes())?;
    Ok(lines.len())
}
