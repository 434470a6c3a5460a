//! Reading and writing users' files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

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
    staged(path, bytes)?.persist(path)?;
    Ok(())
}

/// Writes a whole new file in one step, and fails if there already is one.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    staged(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Opening it here gives the usual permissions instead of a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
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
