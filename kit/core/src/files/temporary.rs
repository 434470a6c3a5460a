//! Temporary files and folders, and sweeping up those that a killed program has left.
//!
//! A program holds a lock on each for as long as it uses it, and the system lets go of that lock
//! however the program ends. So one that can be locked belongs to nobody.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use tempfile::{Builder, NamedTempFile, TempDir};
use walkdir::WalkDir;

/// Inside a scratch folder, since not every system can lock a folder.
const LOCK_FILE: &str = ".in-use";
/// Longer than anything without a lock is in use: a write, an unpacking or a library's loading.
const MOMENT: Duration = Duration::from_secs(60);
/// Version 0.1.0 did not lock its scratch folders, and its editor may stay open for days.
const WEEK: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// The shape of a temporary name: six random letters and digits between a prefix and a suffix.
#[derive(Clone, Copy, Debug)]
pub struct TemporaryName {
    pub prefix: &'static str,
    pub suffix: &'static str,
}

impl TemporaryName {
    const OURS: Self = Self::new(".keepsake-", ".tmp");
    /// What version 0.1.0 used. So do many other programs.
    pub const PLAIN: Self = Self::new(".tmp", "");
    const OLD_EDITORS: Self = Self::new("keepsake-", "");

    pub const fn new(prefix: &'static str, suffix: &'static str) -> Self {
        Self { prefix, suffix }
    }

    pub fn builder(self) -> Builder<'static, 'static> {
        let mut builder = Builder::new();
        builder.prefix(self.prefix).suffix(self.suffix);
        builder
    }

    fn fits(self, path: &Path) -> bool {
        let name = path.file_name().and_then(|name| name.to_str());
        name.and_then(|name| name.strip_prefix(self.prefix)?.strip_suffix(self.suffix))
            .is_some_and(|rest| rest.len() == 6 && rest.bytes().all(|c| c.is_ascii_alphanumeric()))
    }

    /// For what cannot be locked: deletes whatever has such a name and has lain in `folder` for a
    /// minute. No other program may use the name there.
    pub fn sweep(self, folder: &Path) {
        for path in entries(folder).filter(|path| self.fits(path) && has_lain(path, MOMENT)) {
            remove(&path);
        }
    }
}

/// Who may read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Readers {
    Usual,
    OwnerAlone,
}

/// An empty file in `folder`, which no sweep takes while it is open.
pub(super) fn staging_file(folder: &Path, readers: Readers) -> io::Result<NamedTempFile> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if SWEPT.lock().is_ok_and(|mut all| all.insert(folder.into())) {
        sweep_folder(folder);
    }
    let builder = TemporaryName::OURS.builder();
    loop {
        let file = match readers {
            Readers::Usual => builder.make_in(folder, |path| File::create_new(path))?,
            Readers::OwnerAlone => builder.tempfile_in(folder)?,
        };
        // Where there are no locks, no sweep gets one either.
        _ = file.as_file().lock();
        // A sweep may have come before the lock.
        if file.path().try_exists()? {
            return Ok(file);
        }
    }
}

/// A folder that is deleted when this is dropped, or by a later sweep if the program is killed.
#[derive(Debug)]
pub struct ScratchFolder {
    // Dropped first, because Windows cannot delete a folder with an open file in it.
    _lock: File,
    folder: TempDir,
}

impl ScratchFolder {
    /// In the system's temporary folder.
    pub fn new() -> io::Result<Self> {
        let parent = std::env::temp_dir();
        sweep_old_scratch(&parent);
        Self::new_in(&parent)
    }

    pub fn new_in(parent: &Path) -> io::Result<Self> {
        sweep_folder(parent);
        loop {
            let folder = TemporaryName::OURS.builder().tempdir_in(parent)?;
            let path = folder.path().join(LOCK_FILE);
            let lock = File::create_new(&path)?;
            _ = lock.lock();
            if path.try_exists()? {
                return Ok(Self {
                    _lock: lock,
                    folder,
                });
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    (folder.read_dir().into_iter().flatten().flatten()).map(|entry| entry.path())
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| it.is_file())
}

fn has_lain(path: &Path, time: Duration) -> bool {
    // On Windows, a new copy has its original's time of writing.
    let touched = path.symlink_metadata().and_then(|it| match cfg!(windows) {
        true => Ok(it.modified()?.max(it.created()?)),
        false => it.modified(),
    });
    touched.is_ok_and(|touched| touched.elapsed().is_ok_and(|age| age > time))
}

/// What cannot be deleted now is tried again by the next sweep.
fn remove(path: &Path) {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// Deletes the staging files and scratch folders in `folder` that no running program holds.
pub fn sweep_folder(folder: &Path) {
    for path in entries(folder).filter(|path| TemporaryName::OURS.fits(path)) {
        let lock = match is_plain_file(&path) {
            true => path.clone(),
            false => path.join(LOCK_FILE),
        };
        let is_gone = |error: io::Error| error.kind() == ErrorKind::NotFound;
        if is_plain_file(&lock) {
            if let Ok(lock) = File::options().write(true).open(lock)
                && lock.try_lock().is_ok()
            {
                remove(&path);
            }
        } else if lock.symlink_metadata().is_err_and(is_gone) && has_lain(&path, MOMENT) {
            // Its program was killed while it made the folder, or while it deleted it.
            remove(&path);
        }
    }
}

/// Sweeps a folder that is Keepsake's own, such as `replays` or `data`, and those inside it.
pub fn sweep_tree(root: &Path) {
    let walk = WalkDir::new(root).into_iter().flatten();
    let folders: Vec<_> = walk.filter(|entry| entry.path().is_dir()).collect();
    for folder in folders {
        sweep_own(folder.path());
    }
}

/// Sweeps the player's folder. What the player has put in it is not looked into.
pub fn sweep_home(home: &Path) {
    match home.canonicalize().ok() == std::env::temp_dir().canonicalize().ok() {
        true => sweep_folder(home),
        false => sweep_own(home),
    }
    sweep_tree(&home.join("replays"));
}

fn sweep_own(folder: &Path) {
    sweep_folder(folder);
    let old = entries(folder).filter(|path| TemporaryName::PLAIN.fits(path));
    for file in old.filter(|path| is_plain_file(path) && has_lain(path, MOMENT)) {
        remove(&file);
    }
}

/// The names of version 0.1.0's scratch folders prove nothing, so they go by what is in them.
fn sweep_old_scratch(parent: &Path) {
    // A player's real folder has a log too. A mode's name comes before a dash.
    const OF_A_RUN: [&str; 7] = [
        "options.txt",
        "running.lock",
        "writing.lock",
        "save.json",
        "save.backup.json",
        "replays",
        "-result.txt",
    ];
    const OF_THE_EDITOR: [&str; 6] = [
        "play",
        "check",
        "jump",
        "own.replay",
        "watched.replay",
        "playtest.json",
    ];
    let holds_only = |folder: &Path, names: &[&str]| {
        let is_known = |path: PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_it = |it: &&str| name == *it || it.starts_with('-') && name.ends_with(it);
            TemporaryName::PLAIN.fits(&path) || names.iter().any(is_it)
        };
        entries(folder).next().is_some() && entries(folder).all(is_known)
    };
    let is_unpacked_game = |game: PathBuf| {
        let name = game.file_name().unwrap_or_default().to_string_lossy();
        name.len() == 16
            && u64::from_str_radix(&name, 16).is_ok()
            && game.join("data/fonts/keepsake.ttf").is_file()
    };
    let is_ours = |folder: &Path| {
        if TemporaryName::OLD_EDITORS.fits(folder) {
            return holds_only(folder, &OF_THE_EDITOR);
        }
        TemporaryName::PLAIN.fits(folder)
            && (folder.join("running.lock").is_file() && holds_only(folder, &OF_A_RUN)
                || entries(folder).map(is_unpacked_game).eq([true]))
    };
    for folder in entries(parent).filter(|folder| is_ours(folder)) {
        // A game holds its save's lock for as long as it runs.
        let rest = match File::open(folder.join("running.lock")).map(|lock| lock.try_lock()) {
            Ok(Ok(())) => MOMENT,
            Ok(Err(_)) => continue,
            Err(_) => WEEK,
        };
        let mut inside = WalkDir::new(&folder).into_iter();
        if inside.all(|entry| entry.is_ok_and(|entry| has_lain(entry.path(), rest))) {
            remove(&folder);
        }
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;
    use crate::files::write_atomically;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::SystemTime;

    /// Makes the files, and dates them and their folders back.
    fn lay(root: &Path, files: &[&str], age: Duration) {
        for file in files.iter().map(|file| root.join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(&file, "").unwrap();
            for path in file.ancestors().take_while(|&path| path != root) {
                let then = SystemTime::now() - age;
                File::open(path).unwrap().set_modified(then).unwrap();
            }
        }
    }

    fn left<'a>(root: &Path, files: &[&'a str]) -> Vec<&'a str> {
        Vec::from_iter(files.iter().copied().filter(|it| root.join(it).exists()))
    }

    #[test]
    fn what_a_kill_left_goes_at_the_next_write_and_what_is_in_use_stays() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let dead = [".keepsake-aaaaaa.tmp", ".keepsake-bbbbbb.tmp/.in-use"];
        let others = [".tmpAb12Cd", ".keepsake-notes.tmp", ".keepsake-aaaaaa"];
        lay(root, &dead, Duration::ZERO);
        lay(root, &others, WEEK * 2);
        write_atomically(&root.join("level.rgs"), b"").unwrap();
        assert_eq!(left(root, &dead), [""; 0]);
        assert_eq!(left(root, &others), others);

        let file = staging_file(root, Readers::Usual).unwrap();
        let scratch = ScratchFolder::new_in(root).unwrap();
        sweep_folder(root);
        assert!(file.path().exists() && scratch.path().exists());
        drop((file, scratch));
        assert_eq!(entries(root).count(), others.len() + 1);
    }

    #[test]
    fn no_write_fails_for_a_sweep_at_the_same_moment() {
        let (folder, is_done) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
        let write = |_| write_atomically(&folder.path().join("save.json"), b"{}");
        let written = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    sweep_folder(folder.path());
                }
            });
            let written = (0..50).try_for_each(write);
            is_done.store(true, Ordering::Relaxed);
            written
        });
        written.unwrap();
    }

    #[test]
    fn the_first_versions_leftovers_go_from_the_players_folder_and_nothing_else_does() {
        let home = tempfile::tempdir().unwrap();
        let old = [".tmpAb12Cd", "replays/best/maze/.tmpZZ99zz"];
        let kept = [
            "save.json",
            ".tmp-notes",
            ".tmpFolder/a",
            "shared/.tmpAb12Cd",
        ];
        lay(home.path(), &[&old[..], &kept].concat(), MOMENT * 2);
        lay(home.path(), &[".tmpInUse1"], Duration::ZERO);
        sweep_home(home.path());
        assert_eq!(left(home.path(), &old), [""; 0]);
        assert_eq!(left(home.path(), &kept), kept);
        assert!(home.path().join(".tmpInUse1").exists());
    }

    #[test]
    fn the_first_versions_scratch_folders_are_told_from_others_by_their_contents() {
        let parent = tempfile::tempdir().unwrap();
        let old = [
            ".tmpAAAAAA/running.lock",
            ".tmpAAAAAA/replays/last.replay",
            ".tmpBBBBBB/00000000000000ff/data/fonts/keepsake.ttf",
            "keepsake-CCCCCC/play/level.rgs",
        ];
        let others = [
            ".tmpDDDDDD/options.txt",
            ".tmpEEEEEE/running.lock",
            ".tmpEEEEEE/keepsake.log",
            ".tmpFFFFFF",
            "keepsake-backup/save.json",
            ".tmpInUse2/running.lock",
        ];
        lay(parent.path(), &[&old[..], &others].concat(), WEEK * 2);
        lay(parent.path(), &["keepsake-InUse1/playtest.json"], WEEK / 2);
        let running = File::open(parent.path().join(".tmpInUse2/running.lock")).unwrap();
        running.lock().unwrap();
        sweep_old_scratch(parent.path());
        assert_eq!(left(parent.path(), &old), [""; 0]);
        assert_eq!(left(parent.path(), &others), others);
        assert!(parent.path().join("keepsake-InUse1").exists());
    }
}
