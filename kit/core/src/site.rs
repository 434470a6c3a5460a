//! The list of a web build's downloads, which `keepsake site` writes and the page reads.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// In the release's folder.
pub const DOWNLOADS_FILE: &str = "downloads.json";
/// In the first part, beside `data`.
pub const CONTENTS_FILE: &str = "contents.json";

/// A file in the release's folder, compressed in zlib's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Download {
    pub file: String,
    pub bytes: u64,
}

/// A tar archive of some of `data/`. Each file is in just one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    #[serde(flatten)]
    pub download: Download,
    /// The names of the modes that cannot be opened without it.
    pub modes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Downloads {
    /// The WebAssembly module.
    pub code: Download,
    /// The first has all that the title needs.
    pub parts: Vec<Part>,
}

/// Every file of `data/`, with the number of its part.
pub type Contents = BTreeMap<PathBuf, usize>;
