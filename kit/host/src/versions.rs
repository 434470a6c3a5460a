//! The last whole version of each file, which the engine reads in place of the disk's.
//!
//! So a menu that is first opened while its file is half-written still opens, and streamed music
//! plays on while its file is overwritten.

use fyrox::core::parking_lot::Mutex;
use std::collections::HashMap;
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
