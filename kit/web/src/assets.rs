//! The files as the engine sees them.

use crate::{data, storage::plain};
use fyrox::asset::io::{ResourceIo, ResourceIoFuture};
use fyrox::asset::registry::ResourceRegistry;
use fyrox::core::io::FileError;
use fyrox::engine::Engine;
use rules::files;
use rules::pack::Inside;
use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Later<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

/// It waits for downloads, reaches into packs, and keeps nothing that the engine writes.
pub struct Assets;

impl Assets {
    /// Before the engine looks for its assets.
    pub fn install(engine: &Engine) {
        let (files, mut resources) = (Arc::new(Self), engine.resource_manager.state());
        resources.set_resource_io(files.clone());
        *resources.resource_registry.lock() = ResourceRegistry::new(files);
    }
}

impl ResourceIo for Assets {
    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        Box::pin(async move {
            // A pack is one of the folders of what it holds.
            for file in plain(path).ancestors() {
                data::arrival(file).await;
            }
            Ok(match Inside::of(path) {
                Some(inside) => inside.bytes_for_engine()?,
                None => files::read_limited(path, u32::MAX.into())?,
            })
        })
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        Ok(plain(path))
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(files::exists(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        files::exists(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(files::is_file(path)))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(files::exists(path) && !files::is_file(path)))
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        name.to_str().is_some_and(files::is_portable_name)
    }

    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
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

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Later<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Later<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }
}
