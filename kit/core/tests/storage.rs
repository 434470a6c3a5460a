//! The game's files in a storage that is no disk, as a browser has.
#![cfg(test)]

use rules::files::{self, FileFacts, Lock, Storage, Writing};
use rules::level::Mark;
use rules::options::OptionsFile;
use rules::save::{Notice, SaveStore};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

struct Memory(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl Storage for Memory {
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        let files = self.0.lock().unwrap();
        let bytes = files.get(file).ok_or(ErrorKind::NotFound)?;
        Ok(bytes.iter().copied().take(most as usize).collect())
    }

    fn write(&self, file: &Path, bytes: &[u8], _: Writing) -> io::Result<()> {
        self.0.lock().unwrap().insert(file.into(), bytes.into());
        Ok(())
    }

    fn facts(&self, path: &Path) -> Option<FileFacts> {
        let facts = FileFacts {
            is_file: true,
            modified: None,
        };
        self.0.lock().unwrap().contains_key(path).then_some(facts)
    }

    fn walk(&self, folder: &Path, _: usize) -> Box<dyn Iterator<Item = PathBuf>> {
        let mut files: Vec<_> = self.0.lock().unwrap().keys().cloned().collect();
        files.retain(|file| file.starts_with(folder));
        Box::new(files.into_iter())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, u64::MAX)?, Writing::Replace)?;
        self.remove_file(from)
    }

    fn remove_file(&self, file: &Path) -> io::Result<()> {
        self.0.lock().unwrap().remove(file);
        Ok(())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn try_lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }
}

#[test]
fn the_save_and_the_options_need_no_disk() {
    static MEMORY: Memory = Memory(Mutex::new(BTreeMap::new()));
    assert!(files::use_storage(&MEMORY));
    let disk = tempfile::tempdir().unwrap();
    let (home, level) = (disk.path().join("home"), disk.path().join("a.rgs"));

    files::write_atomically(&level, b"level").unwrap();
    let key = SaveStore::open(&home, &[]).enter(Mark::of_file(&level));
    OptionsFile::open(&home).change(|options| options.shake = false);
    files::rename(&level, &disk.path().join("b.rgs")).unwrap();
    files::write_atomically(&home.join("save.json"), b"damaged").unwrap();

    let mut store = SaveStore::open(&home, &[]);
    assert_eq!(store.take_notices().last(), Some(&Notice::Restored));
    assert_eq!(store.enter(Mark::of_file(&disk.path().join("b.rgs"))), key);
    assert!(!OptionsFile::open(&home).options().shake);
    assert_eq!(disk.path().read_dir().unwrap().count(), 0);
}
