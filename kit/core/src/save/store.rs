//! Keeping the save on disk through crashes, damage, full disks and second copies.

use super::{Change, Notice, Save, SaveFormat, Unusable};
use crate::clock::{Instant, rest};
use crate::files::{self, Lock, write_atomically};
use crate::level::{LevelKey, Mark};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const SAVE_FILE: &str = "save.json";
/// A second copy of the last good save, for when the first is damaged.
const BACKUP_FILE: &str = "save.backup.json";
/// Locked for the moment in which a copy of the game reads, changes and writes the save.
const WRITING_LOCK: &str = "writing.lock";
/// Locked for as long as the first copy of the game runs.
const RUNNING_LOCK: &str = "running.lock";
const LOCK_PATIENCE: Duration = Duration::from_millis(500);

/// The save on disk, plus the changes that could not be written yet.
#[derive(Debug)]
pub struct SaveStore {
    folder: PathBuf,
    save: Save,
    unwritten: Vec<Change>,
    /// Why the last write failed, so that each trouble is told once.
    trouble: Option<Notice>,
    notices: Vec<Notice>,
    _running: Option<Lock>,
}

enum Stored {
    Missing,
    Good(Save),
    Unusable(Unusable),
}

impl SaveStore {
    /// Never fails: whatever goes wrong becomes a notice, and the game can be played.
    pub fn open(folder: &Path, formats: &[SaveFormat]) -> Self {
        let mut notices = Vec::new();
        let running = files::try_lock(&folder.join(RUNNING_LOCK));
        if let Ok(None) = running {
            notices.push(Notice::SecondCopy);
        }
        // Reading needs no lock, so a folder that cannot be written still gives its progress.
        let save = [SAVE_FILE, BACKUP_FILE].iter().find_map(|name| {
            match read(&folder.join(name), formats) {
                Ok(Stored::Good(save)) => Some(save),
                _ => None,
            }
        });
        let mut store = Self {
            folder: folder.into(),
            save: save.unwrap_or_else(|| Save::new(formats)),
            unwritten: Vec::new(),
            trouble: None,
            notices,
            _running: running.ok().flatten(),
        };
        store.write();
        store
    }

    pub fn save(&self) -> &Save {
        &self.save
    }

    /// Takes effect at once, and is on the disk when this returns unless a notice says otherwise.
    pub fn change(&mut self, change: Change) {
        self.save.apply(&change);
        self.unwritten.push(change);
        self.write();
    }

    /// Starts afresh, but only once a copy of the save has been set aside. Gives that file.
    pub fn reset(&mut self) -> io::Result<PathBuf> {
        self.replace("before-reset", Change::Reset)
    }

    /// The same, going on from another save.
    pub fn load(&mut self, other: &Save) -> io::Result<PathBuf> {
        self.replace("before-load", Change::load(other)?)
    }

    /// Takes in what other copies of the game have saved.
    pub fn catch_up(&mut self) {
        self.write();
    }

    fn replace(&mut self, kind: &str, change: Change) -> io::Result<PathBuf> {
        self.write();
        let copy = self.unused_name(kind)?;
        write_atomically(&copy, &self.save.to_json()?)?;
        self.change(change);
        Ok(copy)
    }

    /// Tries again to write what could not be written before.
    pub fn retry(&mut self) {
        if !self.unwritten.is_empty() {
            self.write();
        }
    }

    /// The changes that are held only in memory, if any of them is progress.
    pub fn unsaved(&self) -> Option<&[Change]> {
        let is_progress = |change| !matches!(change, &Change::Seen(..));
        (self.unwritten.iter().any(is_progress)).then_some(&self.unwritten)
    }

    /// Another copy of the game has taken them over, so they must not be written twice.
    pub fn forget_unsaved(&mut self) {
        self.unwritten.clear();
    }

    /// The key of a level that is about to be played. The save notes what its file is like now.
    pub fn enter(&mut self, level: Mark) -> LevelKey {
        let key = self.save.levels.key_of(&level);
        if self.save.levels.mark(&key) != Some(&level) {
            self.change(Change::Seen(key.clone(), level));
        }
        key
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn write(&mut self) {
        let trouble = self.merge_with_disk().unwrap_or_else(|error| {
            // The full text of an error may name a temporary file, which differs each time.
            Some(Notice::CannotSave {
                folder: self.folder.clone(),
                reason: error.kind().to_string(),
            })
        });
        if trouble != self.trouble {
            self.notices
                .push(trouble.clone().unwrap_or(Notice::SavedAgain));
            self.trouble = trouble;
        }
    }

    /// Applies the unwritten changes to what is on the disk now, which another copy of the game
    /// may have changed. Gives a notice if the disk holds a save that must be left alone.
    fn merge_with_disk(&mut self) -> io::Result<Option<Notice>> {
        let _lock = self.lock_for_writing()?;
        let mut on_disk = None;
        for name in [SAVE_FILE, BACKUP_FILE] {
            let path = self.folder.join(name);
            match read(&path, &self.save.formats())? {
                Stored::Missing => {}
                Stored::Unusable(Unusable::Newer) => return Ok(Some(Notice::Newer(path))),
                Stored::Unusable(Unusable::Damaged) => self.set_aside(&path)?,
                Stored::Good(save) => _ = on_disk.get_or_insert((save, name)),
            }
        }
        let restored = matches!(on_disk, Some((_, BACKUP_FILE)));
        let merged = match on_disk {
            Some((mut save, _)) => {
                self.unwritten.iter().for_each(|change| save.apply(change));
                save
            }
            None => self.save.clone(),
        };
        let json = merged.to_json()?;
        write_atomically(&self.folder.join(SAVE_FILE), &json)?;
        self.save = merged;
        self.unwritten.clear();
        if restored {
            self.notices.push(Notice::Restored);
        }
        write_atomically(&self.folder.join(BACKUP_FILE), &json)?;
        Ok(None)
    }

    fn lock_for_writing(&self) -> io::Result<Lock> {
        let started = Instant::now();
        loop {
            match files::try_lock(&self.folder.join(WRITING_LOCK))? {
                Some(lock) => return Ok(lock),
                None if started.elapsed() > LOCK_PATIENCE => {
                    return Err(ErrorKind::ResourceBusy.into());
                }
                None => rest(Duration::from_millis(2)),
            }
        }
    }

    fn unused_name(&self, kind: &str) -> io::Result<PathBuf> {
        let mut names =
            (1..u32::MAX).map(|number| self.folder.join(format!("save.{kind}-{number}.json")));
        Ok(names
            .find(|name| !files::exists(name))
            .ok_or(ErrorKind::AlreadyExists)?)
    }

    fn set_aside(&mut self, path: &Path) -> io::Result<()> {
        let aside = self.unused_name("damaged")?;
        files::rename(path, &aside)?;
        self.notices.push(Notice::SetAside(aside));
        Ok(())
    }
}

impl Drop for SaveStore {
    fn drop(&mut self) {
        self.retry();
    }
}

fn read(path: &Path, formats: &[SaveFormat]) -> io::Result<Stored> {
    match Save::read(path, formats) {
        Ok(save) => Ok(save.map_or_else(Stored::Unusable, Stored::Good)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Stored::Missing),
        Err(error) => Err(error),
    }
}
