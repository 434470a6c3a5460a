//! The game's files and the player's as one tree. A folder is there while it holds a file.

use crate::{data, home};
use rules::clock::UNIX_EPOCH;
use rules::files::{Fetching, FileFacts, Lock, Storage, Writing, is_clutter};
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

pub struct BrowserStorage;

enum Place {
    Data(PathBuf),
    Players(PathBuf),
}

/// Each file then has one name.
pub fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            part => plain.push(part),
        }
    }
    plain
}

fn place_of(path: &Path) -> Place {
    match plain(path) {
        path if path.starts_with("data") => Place::Data(path),
        path => Place::Players(path),
    }
}

fn writable(file: &Path) -> io::Result<PathBuf> {
    match place_of(file) {
        Place::Data(_) => Err(ErrorKind::ReadOnlyFilesystem.into()),
        Place::Players(file) => Ok(file),
    }
}

impl Storage for BrowserStorage {
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        let most = most.try_into().unwrap_or(usize::MAX);
        match place_of(file) {
            Place::Data(file) => data::read(&file, most),
            Place::Players(file) => home::read(&file, most),
        }
    }

    fn write(&self, file: &Path, bytes: &[u8], writing: Writing) -> io::Result<()> {
        if writing == Writing::New && self.facts(file).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        home::write(&writable(file)?, bytes)
    }

    fn facts(&self, path: &Path) -> Option<FileFacts> {
        let (milliseconds, is_folder) = match place_of(path) {
            Place::Data(path) => (data::is_file(&path).then_some(0.0), data::is_folder(&path)),
            Place::Players(path) => (home::modified(&path), !home::files_under(&path).is_empty()),
        };
        (milliseconds.is_some() || is_folder).then(|| FileFacts {
            is_file: milliseconds.is_some(),
            modified: milliseconds.map(|it| UNIX_EPOCH + Duration::from_millis(it as u64)),
        })
    }

    fn walk(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf>> {
        let (files, top) = match place_of(folder) {
            Place::Data(top) => (data::files_under(&top), top),
            Place::Players(top) => (home::files_under(&top), top),
        };
        let mut found = BTreeSet::new();
        for inside in files.iter().filter_map(|it| it.strip_prefix(&top).ok()) {
            let mut path = folder.to_owned();
            for part in inside
                .iter()
                .take(depth)
                .take_while(|it| !is_clutter(it.as_ref()))
            {
                path.push(part);
                found.insert(path.clone());
            }
        }
        Box::new(found.into_iter())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, u64::MAX)?, Writing::Replace)?;
        self.remove_file(from)
    }

    fn remove_file(&self, file: &Path) -> io::Result<()> {
        let file = writable(file)?;
        home::modified(&file).ok_or(ErrorKind::NotFound)?;
        home::remove(&file);
        Ok(())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// A browser has no lock that can be had without waiting. Only the tab in front is played, so
    /// two write at once only when they are closed together, and those hand their changes on instead.
    fn try_lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        match home::is_closing() {
            true => Err(ErrorKind::ResourceBusy.into()),
            false => Ok(Some(Box::new(()))),
        }
    }

    fn fetching(&self) -> Fetching {
        data::fetching()
    }
}
