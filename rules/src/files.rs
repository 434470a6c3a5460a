//! Reading and writing users' files safely.

mod clutter;
mod known;
mod temporary;

pub use clutter::{is_clutter, listing};
pub use known::{KNOWN_FILES, MissingFile, remember_files};
pub use temporary::{ScratchFolder, TemporaryName, sweep_folder, sweep_home, sweep_tree};

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;
use tempfile::NamedTempFile;
use temporary::{Readers, staging_file};

/// The folder for saves, replays and logs: `KEEPSAKE_HOME`, or the platform's data folder.
pub fn home() -> PathBuf {
    match std::env::var_os("KEEPSAKE_HOME").filter(|home| !home.is_empty()) {
        Some(home) => home.into(),
        None => dirs::data_dir().unwrap_or_default().join("keepsake"),
    }
}

/// Reads a file, refusing one of over `limit` bytes without reading it all.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let reason = format!("the file is over the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(bytes)
}

/// Replaces a file in one step: whenever the program dies, the old or the new one is whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would replace a device or a pipe, such as /dev/stdout, with a plain file.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    replace(path, staged(path, bytes, Readers::Usual)?)
}

/// The same for a secret, which only its owner can then read.
pub fn write_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, staged(path, bytes, Readers::OwnerAlone)?)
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
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(milliseconds)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Whether a file or a folder can have this name on Windows, which is the strictest system. There,
/// `con.rgs` is the console and `a:b` is a part of `a`.
pub fn is_portable_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_lowercase();
    let is_port = (stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last)))
        .is_some_and(|kind| kind == "com" || kind == "lpt");
    let is_device = is_port || ["con", "conin$", "conout$", "prn", "aux", "nul"].contains(&&*stem);
    let has_forbidden = name.contains(|sign: char| sign < ' ' || r#"<>:"/\|?*"#.contains(sign));
    !(name.is_empty() || is_device || has_forbidden || name.ends_with(['.', ' ']))
}

/// Writes a whole new file in one step, and fails if there already is one.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    staged(path, bytes, Readers::Usual)?.persist_noclobber(path)?;
    Ok(())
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

/// Drops the byte order mark that some editors put before UTF-8.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn names_that_windows_forbids_are_not_portable() {
        for name in [
            "1_con.rgs",
            "console.rgs",
            "com10",
            "a.b c",
            "café",
            ".editor",
        ] {
            assert!(is_portable_name(name), "{name}");
        }
        let devices = ["con.rgs", "NUL", "Aux .a.b", "com1.rgs", "lpt²"];
        let others = ["", "..", "a:b", "a\\b", "why?", "a.", "a ", "a\n"];
        for name in devices.into_iter().chain(others) {
            assert!(!is_portable_name(name), "{name}");
        }
    }

    #[test]
    fn every_shipped_file_can_be_checked_out_on_windows_and_macos() {
        let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../data")];
        while let Some(folder) = folders.pop() {
            let mut names = std::collections::BTreeSet::new();
            for path in listing(&folder) {
                let name = path.file_name().unwrap().to_str().unwrap();
                assert!(is_portable_name(name), "{path:?}");
                assert!(names.insert(name.to_lowercase()), "{path:?} has a twin");
                folders.extend(path.is_dir().then_some(path));
            }
        }
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, b"12345").unwrap();
        assert_eq!(read_limited(file.path(), 5).unwrap(), b"12345");
        assert_eq!(
            read_limited(file.path(), 4).unwrap_err().kind(),
            io::ErrorKind::FileTooLarge
        );
    }
}
