//! The player's files, which the page keeps.

use js_sys::Uint8Array;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::*;

pub const FOLDER: &str = "home";

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    #[wasm_bindgen(js_name = read)]
    fn stored(file: &str) -> Option<Uint8Array>;
    /// Gives the name of the error, if there is one.
    #[wasm_bindgen(js_name = write)]
    fn store(file: &str, bytes: &[u8]) -> Option<String>;
    #[wasm_bindgen(js_name = remove)]
    fn discard(file: &str);
    #[wasm_bindgen(js_name = modified)]
    fn time_of(file: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = filesUnder)]
    fn names_under(folder: &str) -> Vec<String>;
}

#[wasm_bindgen(raw_module = "./tabs.js")]
extern "C" {
    #[wasm_bindgen(js_name = isClosing)]
    pub fn is_closing() -> bool;
}

/// No more than `most` bytes of it.
pub fn read(file: &Path, most: usize) -> io::Result<Vec<u8>> {
    let bytes = stored(&file.to_string_lossy()).ok_or(ErrorKind::NotFound)?;
    Ok(bytes
        .subarray(0, most.min(bytes.length() as usize) as u32)
        .to_vec())
}

pub fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    match store(&file.to_string_lossy(), bytes).as_deref() {
        None => Ok(()),
        Some("QuotaExceededError") => Err(ErrorKind::StorageFull.into()),
        Some(_) => Err(ErrorKind::PermissionDenied.into()),
    }
}

pub fn remove(file: &Path) {
    discard(&file.to_string_lossy());
}

/// In milliseconds since 1970. `None` if there is no such file.
pub fn modified(file: &Path) -> Option<f64> {
    time_of(&file.to_string_lossy())
}

/// At any depth.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let names = names_under(&folder.to_string_lossy());
    names.into_iter().map(PathBuf::from).collect()
}
