//! The last whole version of each file, which the engine reads in place of the disk's.
//!
//! So a menu that is first opened while its file is half-written still opens, and streamed music
//! plays on while its file is overwritten.

use fyrox::asset::io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture};
use fyrox::core::{io::FileError, parking_lot::Mutex};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file's contents. They are held packed, because most are wordy text that is never read again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bytes(Arc<[u8]>);

impl From<Vec<u8>> for Bytes {
    fn from(contents: Vec<u8>) -> Self {
        Self(lz4_flex::compress_prepend_size(&contents).into())
    }
}

impl Bytes {
    pub fn to_vec(&self) -> Vec<u8> {
        // Only the default, which stands for an empty file, does not unpack.
        lz4_flex::decompress_size_prepended(&self.0).unwrap_or_default()
    }
}

type Later<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

pub struct Versions(Mutex<HashMap<PathBuf, Bytes>>);

impl Versions {
    pub fn new(files: HashMap<PathBuf, Bytes>) -> Self {
        Self(Mutex::new(files))
    }

    pub fn get(&self, file: &Path) -> Option<Bytes> {
        self.0.lock().get(file).cloned()
    }

    /// Makes a broken file with no earlier version read as empty, which no loader chokes on.
    pub fn shield(&self, file: &Path) {
        self.0.lock().entry(file.into()).or_default();
    }

    /// Makes `bytes` the file's version, unless `load` then fails.
    pub fn try_out<T, E>(
        &self,
        file: &Path,
        bytes: Bytes,
        load: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let old = self.0.lock().insert(file.into(), bytes);
        load().inspect_err(|_| _ = self.0.lock().insert(file.into(), old.unwrap_or_default()))
    }
}

/// All but reading goes to the disk.
impl ResourceIo for Versions {
    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        match self.get(path) {
            Some(bytes) => Box::pin(std::future::ready(Ok(bytes.to_vec()))),
            None => FsResourceIo.load_file(path),
        }
    }

    fn can_write(&self) -> bool {
        FsResourceIo.can_write()
    }

    fn can_read_directories(&self) -> bool {
        FsResourceIo.can_read_directories()
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Later<'a, ()> {
        FsResourceIo.write_file(path, data)
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        FsResourceIo.write_file_sync(path, data)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.create_dir_all_sync(path)
    }

    fn move_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Later<'a, ()> {
        FsResourceIo.move_file(from, to)
    }

    fn copy_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Later<'a, ()> {
        FsResourceIo.copy_file(from, to)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Later<'a, ()> {
        FsResourceIo.delete_file(path)
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.delete_file_sync(path)
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Later<'a, PathIter> {
        FsResourceIo.read_directory(path)
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, depth: usize) -> Later<'a, PathIter> {
        FsResourceIo.walk_directory(path, depth)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.exists(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        FsResourceIo.exists_sync(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_file(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_dir(path)
    }
}
