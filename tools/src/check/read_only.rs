//! Files for an engine that must change none of them. Left alone, it would give an asset whose
//! `.meta` file is missing or damaged a new one, and so hide why references to it broke.

use fyrox::asset::io::{FileReader, FsResourceIo, PathIter, ResourceIo, ResourceIoFuture};
use fyrox::core::io::FileError;
use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};

pub struct ReadOnly;

type Later<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for ReadOnly {
    /// Otherwise the engine does not look for assets at all.
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        FsResourceIo.load_file(path)
    }

    fn file_reader<'a>(&'a self, path: &'a Path) -> Later<'a, Box<dyn FileReader>> {
        FsResourceIo.file_reader(path)
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Later<'a, PathIter> {
        FsResourceIo.read_directory(path)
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

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Later<'a> {
        Box::pin(ready(Ok(())))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Later<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Later<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Later<'a> {
        Box::pin(ready(Ok(())))
    }
}
