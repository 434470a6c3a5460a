//! The disk as the engine sees it.

use crate::versions::Versions;
use fyrox::asset::io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture};
use fyrox::asset::registry::ResourceRegistry;
use fyrox::core::{io::FileError, log::Log};
use fyrox::engine::Engine;
use rules::files::{KNOWN_FILES, is_clutter, remember_files};
use rules::pack::Inside;
use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Later<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

/// Whether an engine may change the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadWrite,
    /// Left alone, the engine would give an asset whose `.meta` file is missing or damaged a new
    /// one, and so hide why references to it broke.
    ReadOnly,
}

/// It has no clutter, it reaches into packs, and it remembers the name of each file that the engine registers.
pub(crate) struct ProjectFiles {
    pub access: Access,
    /// What is read in place of the disk's files.
    pub versions: Option<Arc<Versions>>,
}

impl ProjectFiles {
    /// Before the engine looks for its assets.
    pub fn install(self, engine: &Engine) {
        let (files, mut resources) = (Arc::new(self), engine.resource_manager.state());
        resources.set_resource_io(files.clone());
        *resources.resource_registry.lock() = ResourceRegistry::new(files);
    }

    fn unless_read_only(
        &self,
        change: impl FnOnce() -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        match self.access {
            Access::ReadWrite => change(),
            Access::ReadOnly => Ok(()),
        }
    }

    fn later_unless_read_only<'a>(&self, change: impl FnOnce() -> Later<'a>) -> Later<'a> {
        match self.access {
            Access::ReadWrite => change(),
            Access::ReadOnly => Box::pin(ready(Ok(()))),
        }
    }
}

/// Whether anything on the way from `folder` down to `path` is clutter.
pub(crate) fn lies_in_clutter(path: &Path, folder: &Path) -> bool {
    (path.strip_prefix(folder)).is_ok_and(|inside| inside.ancestors().any(is_clutter))
}

fn without_clutter<'a>(folder: &'a Path, listing: Later<'a, PathIter>) -> Later<'a, PathIter> {
    Box::pin(async move {
        let mut paths: Vec<_> = listing.await?.collect();
        paths.retain(|path| !lies_in_clutter(path, folder));
        Ok(Box::new(paths.into_iter()) as PathIter)
    })
}

impl ResourceIo for ProjectFiles {
    /// Otherwise the engine does not look for assets at all.
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        if let Some(inside) = Inside::of(path) {
            return Box::pin(ready(inside.bytes_for_engine().map_err(FileError::Io)));
        }
        match self.versions.as_ref().and_then(|all| all.get(path)) {
            Some(bytes) => Box::pin(ready(Ok(bytes.to_vec()))),
            None => FsResourceIo.load_file(path),
        }
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Later<'a, PathIter> {
        without_clutter(path, FsResourceIo.read_directory(path))
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, depth: usize) -> Later<'a, PathIter> {
        without_clutter(path, FsResourceIo.walk_directory(path, depth))
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Later<'a> {
        Box::pin(ready(self.write_file_sync(path, &data)))
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        // The editor's watcher gives a `.meta` file to whatever appears with an asset's extension.
        if path.extension() == Some("meta".as_ref()) && lies_in_clutter(path, "data".as_ref()) {
            return Ok(());
        }
        self.unless_read_only(|| {
            if path == Path::new(ResourceRegistry::DEFAULT_PATH)
                && let Err(error) = remember_files(".".as_ref(), data)
            {
                Log::warn(format!("{KNOWN_FILES} is not up to date: {error}"));
            }
            FsResourceIo.write_file_sync(path, data)
        })
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        self.unless_read_only(|| FsResourceIo.create_dir_all_sync(path))
    }

    fn move_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Later<'a> {
        self.later_unless_read_only(|| FsResourceIo.move_file(from, to))
    }

    fn copy_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Later<'a> {
        self.later_unless_read_only(|| FsResourceIo.copy_file(from, to))
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Later<'a> {
        self.later_unless_read_only(|| FsResourceIo.delete_file(path))
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        self.unless_read_only(|| FsResourceIo.delete_file_sync(path))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    /// The engine's own test refuses any name with the digit 0.
    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        name.to_str().is_some_and(rules::files::is_portable_name)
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
