//! The game's own files, which come in parts as they are needed.

use js_sys::Uint8Array;
use rules::files::Fetching;
use rules::site::{CONTENTS_FILE, Contents, Downloads};
use shell::browser::Data;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, ErrorKind, Read};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./downloads.js")]
extern "C" {
    /// The [`Downloads`] as JSON.
    #[wasm_bindgen(js_name = listOfDownloads)]
    fn list_of_downloads() -> String;
    /// Sends for a part, unless that has been done. The promise is kept once it can be taken.
    #[wasm_bindgen(js_name = sendFor)]
    fn send_for(part: usize) -> js_sys::Promise;
    /// Its archive, once, if it has come.
    #[wasm_bindgen(js_name = takePart)]
    fn take_part(part: usize) -> Option<Uint8Array>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unasked,
    Coming,
    Unpacked,
}

#[derive(Default)]
struct Shelf {
    /// Each part's modes, and how far it has got.
    parts: Vec<(Vec<String>, Stage)>,
    contents: Contents,
    files: HashMap<PathBuf, Vec<u8>>,
    misses: u64,
}

thread_local!(static SHELF: RefCell<Shelf> = RefCell::default());

impl Shelf {
    fn unpack(&mut self, archive: &[u8]) -> io::Result<()> {
        for entry in tar::Archive::new(archive).entries()? {
            let (mut entry, mut bytes) = (entry?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            self.files.insert(entry.path()?.into(), bytes);
        }
        Ok(())
    }

    /// Sends for it if need be.
    fn has_part(&mut self, part: usize) -> bool {
        let Some((_, stage)) = self
            .parts
            .get_mut(part)
            .filter(|it| it.1 != Stage::Unpacked)
        else {
            return true;
        };
        if std::mem::replace(stage, Stage::Coming) == Stage::Unasked {
            _ = send_for(part);
        }
        let Some(archive) = take_part(part) else {
            return false;
        };
        *stage = Stage::Unpacked;
        if let Err(error) = self.unpack(&archive.to_vec()) {
            crate::page::crash(&format!("its data is damaged ({error})"));
        }
        true
    }

    /// Sends for all that are lacking at once.
    fn has_parts(&mut self, is_meant: impl Fn(&[String], Stage) -> bool) -> bool {
        let lacking = (0..self.parts.len()).filter(|&part| {
            let (modes, stage) = &self.parts[part];
            is_meant(modes, *stage) && !self.has_part(part)
        });
        lacking.count() == 0
    }
}

pub fn unpack_first() -> io::Result<()> {
    let downloads: Downloads = serde_json::from_str(&list_of_downloads())?;
    SHELF.with_borrow_mut(|shelf| {
        let parts = downloads.parts.into_iter();
        shelf.parts = parts.map(|it| (it.modes, Stage::Unasked)).collect();
        shelf.has_part(0);
        let contents = shelf.files.remove(Path::new(CONTENTS_FILE));
        shelf.contents = serde_json::from_slice(&contents.ok_or(ErrorKind::NotFound)?)?;
        Ok(())
    })
}

pub fn has(data: Data) -> bool {
    SHELF.with_borrow_mut(|shelf| {
        shelf.has_parts(|modes, _| match data {
            Data::OfMode(name) => modes.iter().any(|it| it == name),
            Data::All => true,
        })
    })
}

pub fn fetching() -> Fetching {
    SHELF.with_borrow_mut(|shelf| Fetching {
        is_under_way: !shelf.has_parts(|_, stage| stage == Stage::Coming),
        misses: shelf.misses,
    })
}

/// No more than `most` bytes of it.
pub fn read(file: &Path, most: usize) -> io::Result<Vec<u8>> {
    SHELF.with_borrow_mut(|shelf| {
        let part = *shelf.contents.get(file).ok_or(ErrorKind::NotFound)?;
        if !shelf.has_part(part) {
            shelf.misses += 1;
            return Err(ErrorKind::WouldBlock.into());
        }
        let bytes = shelf.files.get(file).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..most.min(bytes.len())].into())
    })
}

/// Ends once the file can be read, or is known not to be there.
pub async fn arrival(file: &Path) {
    let late = SHELF.with_borrow_mut(|shelf| {
        let part = shelf.contents.get(file).copied();
        part.filter(|&part| !shelf.has_part(part))
    });
    if let Some(part) = late {
        _ = wasm_bindgen_futures::JsFuture::from(send_for(part)).await;
    }
}

pub fn is_file(path: &Path) -> bool {
    SHELF.with_borrow(|shelf| shelf.contents.contains_key(path))
}

fn under<'a, T>(
    all: &'a BTreeMap<PathBuf, T>,
    folder: &'a Path,
) -> impl Iterator<Item = &'a PathBuf> {
    let later = all.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
    (later.map(|(file, _)| file)).take_while(move |file| file.starts_with(folder))
}

pub fn is_folder(path: &Path) -> bool {
    SHELF.with_borrow(|shelf| under(&shelf.contents, path).next().is_some())
}

/// At any depth, whether or not they have come.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    SHELF.with_borrow(|shelf| under(&shelf.contents, folder).cloned().collect())
}
