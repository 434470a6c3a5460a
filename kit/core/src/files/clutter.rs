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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::listing;
    use std::fs;

    #[test]
    fn what_systems_and_editors_leave_behind_is_clutter() {
        for name in [
            ".DS_Store",
            "._1_first.rgs",
            "._1_first.rgs.meta",
            "__MACOSX",
            "Thumbs.db",
            "THUMBS.DB",
            "Desktop.ini",
            "1_first.rgs~",
            ".1_first.rgs.swp",
            ".1_first.rgs.kate-swp",
            ".#1_first.rgs",
            "#1_first.rgs#",
            ".~lock.words.txt#",
            "~$words.txt",
            "1_first.rgs.orig",
            "hero.png:Zone.Identifier",
            ".tmpAb12Cd",
        ] {
            assert!(is_clutter(&Path::new("data").join(name)), "{name}");
        }
    }

    #[test]
    fn a_users_own_files_are_not_clutter_wherever_they_lie() {
        for path in [
            "data/levels/1_first.rgs",
            "data/levels/1_first.rgs.meta",
            "data/levels/#1.rgs",
            "data/levels/~draft.rgs",
            "data/art/thumbs.png",
            "data/art/part.png",
            "/home/.hidden/levels",
            ".",
            "..",
        ] {
            assert!(!is_clutter(Path::new(path)), "{path}");
        }
    }

    #[test]
    fn a_listing_is_sorted_and_has_no_clutter() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["b.rgs", "._b.rgs", "a.rgs", "a.rgs~", "Thumbs.db"] {
            fs::write(path(name), "").unwrap();
        }
        fs::create_dir(path("more")).unwrap();
        assert_eq!(listing(folder.path()), ["a.rgs", "b.rgs", "more"].map(path));
        assert!(listing(&path("absent")).is_empty());
    }
}
