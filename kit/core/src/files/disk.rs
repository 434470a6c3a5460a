//! A computer's own files.

use super::clutter::is_clutter;
use super::storage::{FileFacts, Lock, Storage, Writing};
use super::temporary::{Readers, staging_file};
use crate::clock::{UNIX_EPOCH, rest};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;
use walkdir::WalkDir;

/// The folder for saves, replays and logs: `KEEPSAKE_HOME`, or the platform's data folder.
pub fn home() -> PathBuf {
    match std::env::var_os("KEEPSAKE_HOME").filter(|home| !home.is_empty()) {
        Some(home) => home.into(),
        None => dirs::data_dir().unwrap_or_default().join("keepsake"),
    }
}

pub(super) struct Disk;

impl Storage for Disk {
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(file)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, file: &Path, bytes: &[u8], writing: Writing) -> io::Result<()> {
        match writing {
            // Renaming would replace a device or a pipe, such as /dev/stdout, with a plain file.
            Writing::Replace if self.facts(file).is_some_and(|it| !it.is_file) => {
                fs::write(file, bytes)
            }
            Writing::Replace => replace(file, staged(file, bytes, Readers::Usual)?),
            Writing::ReplacePrivately => replace(file, staged(file, bytes, Readers::OwnerAlone)?),
            Writing::New => {
                staged(file, bytes, Readers::Usual)?.persist_noclobber(file)?;
                Ok(())
            }
        }
    }

    fn facts(&self, path: &Path) -> Option<FileFacts> {
        let facts = fs::metadata(path).ok()?;
        let written = facts.modified().ok();
        let age = written.and_then(|it| it.duration_since(std::time::UNIX_EPOCH).ok());
        Some(FileFacts {
            is_file: facts.is_file(),
            modified: age.map(|age| UNIX_EPOCH + age),
        })
    }

    fn walk(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf>> {
        // A listing has a link that leads nowhere too, so that whoever reads it can say so.
        let walk = WalkDir::new(folder).follow_links(depth > 1).min_depth(1);
        let entries = (walk.max_depth(depth).into_iter()).filter_entry(|it| !is_clutter(it.path()));
        Box::new(entries.flatten().map(walkdir::DirEntry::into_path))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove_file(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(file)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn try_lock(&self, file: &Path) -> io::Result<Option<Lock>> {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        // Windows cannot lock a file that is open only for appending.
        let file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(file)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // A file system that has no locks gives another error, and saving goes on without one.
            _ => Ok(Some(Box::new(file))),
        }
    }
}

/// Unlike `persist`, this can replace a file that is being read on Windows.
fn replace(path: &Path, mut staged: NamedTempFile) -> io::Result<()> {
    patiently(is_held_open, || fs::rename(&staged, path))?;
    staged.disable_cleanup(true);
    Ok(())
}

/// On Windows, virus scanners and indexers hold each new file for a moment, and it cannot be moved.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION)
        )
}

/// Tries again for about an eighth of a second, as long as the error is one that may pass.
fn patiently(
    may_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for milliseconds in [1, 4, 8, 16, 32, 64] {
        match attempt() {
            Err(error) if may_pass(&error) => rest(Duration::from_millis(milliseconds)),
            outcome => return outcome,
        }
    }
    attempt()
}

fn staged(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = staging_file(folder, readers)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{read_limited, write_atomically, write_new};

    #[test]
    fn a_new_file_never_replaces_an_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep/level.rgs");
        write_new(&path, b"first").unwrap();
        assert_eq!(
            write_new(&path, b"second").unwrap_err().kind(),
            io::ErrorKind::AlreadyExists
        );
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path().join("deep")).unwrap().count(), 1);
    }

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.json");
        write_atomically(&path, b"old").unwrap();
        let reader = File::open(&path).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn only_an_error_that_may_pass_is_waited_out_and_not_for_ever() {
        let tries = |may_pass: bool, failures: u32| {
            let mut tries = 0;
            let attempt = || {
                tries += 1;
                (tries > failures).then_some(()).ok_or(io::Error::other(""))
            };
            (patiently(|_| may_pass, attempt).is_ok(), tries)
        };
        assert_eq!(tries(true, 2), (true, 3));
        assert_eq!(tries(false, 2), (false, 1));
        assert_eq!(tries(true, u32::MAX), (false, 7));
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, b"12345").unwrap();
        assert_eq!(read_limited(file.path(), 5).unwrap(), b"12345");
        assert_eq!(
            read_limited(file.path(), 4).unwrap_err().kind(),
            io::ErrorKind::FileTooLarge
        );
    }
}
