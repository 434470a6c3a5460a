//! The files that systems, editors and sync tools leave beside a user's own.
//!
//! Build scripts include this file by its path, so it uses nothing but `std`.

use std::path::Path;

/// In lower case. `icon\r` is a folder's picture on macOS, and Vim tries out a folder with `4913`.
const NAMES: [&str; 10] = [
    "thumbs.db",
    "ehthumbs.db",
    "ehthumbs_vista.db",
    "desktop.ini",
    "$recycle.bin",
    "system volume information",
    "__macosx",
    "icon\r",
    "@eadir",
    "4913",
];

/// Backups, swap files, what a merge leaves, unfinished downloads, and Windows's mark on a download.
const ENDINGS: [&str; 16] = [
    "~",
    ".bak",
    ".orig",
    ".rej",
    ".swp",
    ".swo",
    ".swx",
    ".kate-swp",
    ".crswap",
    ".tmp",
    "___jb_tmp___",
    "___jb_old___",
    ".part",
    ".crdownload",
    ":zone.identifier",
    ":encryptable",
];

/// Whether a file or a folder is one that nobody meant to put there. Only the last part of the
/// path counts, so a project may itself lie in a hidden folder.
///
/// Every hidden name is clutter. That covers `.DS_Store`, `._name`, `.git`, most swap and lock
/// files, and the files that this program stages its own writes in.
pub fn is_clutter(path: &Path) -> bool {
    let Some(name) = path.file_name() else {
        return false;
    };
    let name = name.to_string_lossy().to_lowercase();
    // The engine gives any file that it takes for an asset a `.meta` file.
    let name = name.strip_suffix(".meta").unwrap_or(&name);
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || NAMES.contains(&name)
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
