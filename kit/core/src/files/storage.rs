//! What the game needs of a place that keeps files.

use crate::clock::SystemTime;
use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileFacts {
    pub is_file: bool,
    pub modified: Option<SystemTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    Replace,
    /// The same for a secret, which only its owner can then read.
    ReplacePrivately,
    /// It fails if there already is such a file.
    New,
}

/// Held until it is dropped, or the program ends.
pub type Lock = Box<dyn Any + Send + Sync>;

/// How things stand with files that are fetched from afar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fetching {
    /// How often a file has been read before it had come.
    pub misses: u64,
    pub is_under_way: bool,
}

/// None of it may wait for a network. Reading a file that has not come yet sends for it, and fails
/// with [`io::ErrorKind::WouldBlock`].
pub trait Storage: Sync {
    /// No more than `most` bytes of it.
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// In one step, with any folders that it needs: whenever the program dies, the old or the new
    /// file is whole.
    fn write(&self, file: &Path, bytes: &[u8], writing: Writing) -> io::Result<()>;

    /// `None` if there is nothing there.
    fn facts(&self, path: &Path) -> Option<FileFacts>;

    /// The files and folders under one, down to `depth`, in any order and without clutter.
    fn walk(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf>>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove_file(&self, file: &Path) -> io::Result<()>;

    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// `None` while another copy of the game holds it.
    fn try_lock(&self, file: &Path) -> io::Result<Option<Lock>>;

    fn fetching(&self) -> Fetching {
        Fetching::default()
    }
}
