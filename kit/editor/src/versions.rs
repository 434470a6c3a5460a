//! Which version of each file the editor holds, so that it can tell when the disk has another.

use fyrox::core::parking_lot::Mutex;
use rules::run::StateHash;
use sim::assets::read_scene_file;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A digest of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(pub u64);

impl Version {
    pub fn of(bytes: &[u8]) -> Self {
        Self(StateHash::of(bytes).0)
    }

    /// `None` if the file is not there.
    pub fn on_disk(file: &Path) -> Option<Self> {
        let bytes = read_scene_file(file).ok();
        // One that cannot be read is unlike any that has been.
        (bytes.or_else(|| file.exists().then(Vec::new))).map(|bytes| Self::of(&bytes))
    }
}

/// For each tab, tile set and brush, the version that it was read from or last saved as.
#[derive(Clone, Default)]
pub struct Versions(Arc<Mutex<HashMap<PathBuf, Version>>>);

impl Versions {
    pub fn held(&self, file: &Path) -> Option<Version> {
        self.0.lock().get(file).copied()
    }

    pub fn hold(&self, file: &Path, version: Option<Version>) {
        match version {
            Some(version) => self.0.lock().insert(file.into(), version),
            None => self.0.lock().remove(file),
        };
    }

    /// Whether saving would replace something that the editor has not seen.
    pub fn is_behind(&self, file: &Path) -> bool {
        Version::on_disk(file).is_some_and(|version| self.held(file) != Some(version))
    }
}

/// False for a file that is cut off, or that a merge has left its marks in.
pub fn is_readable(file: &Path) -> bool {
    read_scene_file(file).is_ok_and(|bytes| sim::assets::as_text(&bytes).is_ok())
}
