//! Digests of the files that decide how a level plays.

use crate::assets::read_scene_file;
use rules::run::StateHash;
use std::path::{Path, PathBuf};

/// Line ends do not count, because a checkout may change them.
pub(super) fn of_bytes(bytes: &[u8]) -> StateHash {
    let pieces: Vec<_> = bytes.split(|&byte| byte == b'\r').collect();
    StateHash::of(&pieces.concat())
}

/// By their contents alone, in any order. One that cannot be read is left out.
pub(super) fn of_files(files: impl IntoIterator<Item = PathBuf>) -> StateHash {
    let contents = (files.into_iter()).filter_map(|file| read_scene_file(&file).ok());
    of_all(contents.map(|bytes| of_bytes(&bytes)))
}

pub(super) fn of_folder(folder: &str) -> StateHash {
    let entries = Path::new(folder).read_dir().into_iter().flatten().flatten();
    let files = entries.map(|entry| entry.path());
    of_files(files.filter(|file| file.extension() != Some("meta".as_ref())))
}

pub(super) fn of_all(digests: impl IntoIterator<Item = StateHash>) -> StateHash {
    let mut digests: Vec<_> = digests.into_iter().map(|it| it.0.to_le_bytes()).collect();
    digests.sort();
    StateHash::of(&digests.concat())
}
