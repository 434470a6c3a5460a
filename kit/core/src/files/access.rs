//! All that the game does with files. It goes to the disk, unless the program has another storage.

use super::disk::Disk;
use super::storage::{Fetching, Lock, Storage, Writing};
use crate::clock::SystemTime;
use crate::pack::Inside;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static STORAGE: OnceLock<&'static dyn Storage> = OnceLock::new();

/// Gives whether it came before anything had used a file.
#[must_use]
pub fn use_storage(storage: &'static dyn Storage) -> bool {
    STORAGE.set(storage).is_ok()
}

fn storage() -> &'static dyn Storage {
    *STORAGE.get_or_init(|| &Disk)
}

/// Reads a file, refusing one of over `limit` bytes without reading it all. It may be in a pack.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let bytes = storage().read(path, limit + 1).or_else(|error| {
        let inside = Inside::try_of(path).ok_or(error)?;
        inside.map_err(io::Error::other)?.bytes().map(Vec::from)
    })?;
    if bytes.len() as u64 > limit {
        let reason = format!("the file is over the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(bytes)
}

/// No more than `most` bytes of it. `None` for what is no plain file, or cannot be read.
pub(crate) fn read_start(file: &Path, most: u64) -> Option<Vec<u8>> {
    storage().facts(file).filter(|it| it.is_file)?;
    storage().read(file, most).ok()
}

/// The file that a path takes for a folder, if there is one.
pub(crate) fn file_above(path: &Path) -> Option<&Path> {
    let mut above = path.ancestors().skip(1);
    let (nearest, facts) = above.find_map(|it| Some((it, storage().facts(it)?)))?;
    facts.is_file.then_some(nearest)
}

fn is_in_a_pack(path: &Path) -> bool {
    Inside::of(path).is_some_and(|it| it.bytes().is_ok())
}

/// Replaces a file in one step: whenever the program dies, the old or the new one is whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    storage().write(path, bytes, Writing::Replace)
}

/// The same for a secret, which only its owner can then read.
pub fn write_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    storage().write(path, bytes, Writing::ReplacePrivately)
}

/// Writes a whole new file in one step, and fails if there already is one.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    storage().write(path, bytes, Writing::New)
}

pub fn exists(path: &Path) -> bool {
    storage().facts(path).is_some() || is_in_a_pack(path)
}

pub fn is_file(path: &Path) -> bool {
    (storage().facts(path)).map_or_else(|| is_in_a_pack(path), |it| it.is_file)
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    storage().facts(path)?.modified
}

/// What a folder holds, sorted and without clutter. A folder that cannot be read holds nothing.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = walk(folder, 1).collect();
    paths.sort();
    paths
}

/// The files and folders under one, down to `depth`, in any order and without clutter.
pub fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    storage().walk(folder, depth)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    storage().rename(from, to)
}

pub fn remove_file(file: &Path) -> io::Result<()> {
    storage().remove_file(file)
}

/// With any above it.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    storage().make_folder(folder)
}

/// `None` while another copy of the game holds it.
pub fn try_lock(file: &Path) -> io::Result<Option<Lock>> {
    storage().try_lock(file)
}

pub fn fetching() -> Fetching {
    storage().fetching()
}

/// Drops the byte order mark that some editors put before UTF-8.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::is_clutter;
    use std::fs;

    #[test]
    fn what_systems_and_editors_leave_behind_is_clutter() {
        for name in [
            ".DS_Store",
            "._1_first.rgs",
            "._1_first.rgs.meta",
            "__MACOSX",
            "Thumbs.db",
            "THUMBS.DB",
            "Desktop.ini",
            "1_first.rgs~",
            ".1_first.rgs.swp",
            ".1_first.rgs.kate-swp",
            ".#1_first.rgs",
            "#1_first.rgs#",
            ".~lock.words.txt#",
            "~$words.txt",
            "1_first.rgs.orig",
            "hero.png:Zone.Identifier",
            ".tmpAb12Cd",
        ] {
            assert!(is_clutter(&Path::new("data").join(name)), "{name}");
        }
    }

    #[test]
    fn a_users_own_files_are_not_clutter_wherever_they_lie() {
        for path in [
            "data/levels/1_first.rgs",
            "data/levels/1_first.rgs.meta",
            "data/levels/#1.rgs",
            "data/levels/~draft.rgs",
            "data/art/thumbs.png",
            "data/art/part.png",
            "/home/.hidden/levels",
            ".",
            "..",
        ] {
            assert!(!is_clutter(Path::new(path)), "{path}");
        }
    }

    #[test]
    fn a_listing_is_sorted_and_has_no_clutter() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["b.rgs", "._b.rgs", "a.rgs", "a.rgs~", "Thumbs.db"] {
            fs::write(path(name), "").unwrap();
        }
        fs::create_dir(path("more")).unwrap();
        assert_eq!(listing(folder.path()), ["a.rgs", "b.rgs", "more"].map(path));
        assert!(listing(&path("absent")).is_empty());
    }
}
