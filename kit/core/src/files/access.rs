//! All that the game does with files. It goes to the disk, unless the program has another storage.

use super::disk::Disk;
use super::storage::{Lock, Storage, Writing};
use crate::clock::SystemTime;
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

/// Reads a file, refusing one of over `limit` bytes without reading it all.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let bytes = storage().read(path, limit + 1)?;
    if bytes.len() as u64 > limit {
        let reason = format!("the file is over the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(bytes)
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
    storage().facts(path).is_some()
}

pub fn is_file(path: &Path) -> bool {
    storage().facts(path).is_some_and(|it| it.is_file)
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

/// Drops the byte order mark that some editors put before UTF-8.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}
