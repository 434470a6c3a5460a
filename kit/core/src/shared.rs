//! The folder into which a player drops other people's packs, levels, rooms and perks.

use crate::files::{is_file, walk};
use crate::pack::is_pack;
use crate::perk::PERK_EXTENSION;
use std::path::{Path, PathBuf};

/// Within the home folder.
pub const SHARED_FOLDER: &str = "shared";
/// No more files and folders than this are looked at.
pub const MAX_SHARED_ENTRIES: usize = 5_000;
const MAX_DEPTH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedKind {
    /// A level or a room.
    Scene,
    Perk,
    Pack,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// In the order of their names, folder by folder.
    pub files: Vec<(PathBuf, SharedKind)>,
    /// Whether the folder holds more than [`MAX_SHARED_ENTRIES`].
    pub is_cut_short: bool,
}

fn kind_of(file: &Path) -> Option<SharedKind> {
    if is_pack(file) {
        return Some(SharedKind::Pack);
    }
    match file.extension()?.to_ascii_lowercase().to_str()? {
        "rgs" => Some(SharedKind::Scene),
        PERK_EXTENSION => Some(SharedKind::Perk),
        _ => None,
    }
}

impl Listing {
    /// Clutter is left out: archives made on macOS have some beside each real file.
    pub fn of(folder: &Path) -> Self {
        let mut entries = walk(folder, MAX_DEPTH);
        let looked_at = entries.by_ref().take(MAX_SHARED_ENTRIES);
        let mut files: Vec<_> = looked_at
            .filter_map(|file| Some((kind_of(&file)?, file)))
            .filter_map(|(kind, file)| is_file(&file).then_some((file, kind)))
            .collect();
        files.sort_by_cached_key(|(file, _)| file.to_string_lossy().to_lowercase());
        Self {
            files,
            is_cut_short: entries.next().is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn levels_and_perks_are_found_in_unpacked_folders_too() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("pack.rgs")).unwrap();
        fs::create_dir(path("__MACOSX")).unwrap();
        for name in [
            "__MACOSX/B.RGS",
            "B.RGS",
            "a.perk",
            "a.perk.meta",
            "._a.perk",
            "pack.rgs/c.rgs",
        ] {
            fs::write(path(name), "").unwrap();
        }
        let expected = [
            ("a.perk", SharedKind::Perk),
            ("B.RGS", SharedKind::Scene),
            ("pack.rgs/c.rgs", SharedKind::Scene),
        ];
        let listing = Listing::of(folder.path());
        assert_eq!(
            listing.files,
            expected.map(|(name, kind)| (path(name), kind))
        );
        assert!(!listing.is_cut_short);
        assert_eq!(Listing::of(&path("missing")), Listing::default());
    }

    #[test]
    fn a_folder_past_the_limit_is_cut_short() {
        let folder = tempfile::tempdir().unwrap();
        for number in 0..=MAX_SHARED_ENTRIES {
            fs::write(folder.path().join(format!("{number}.rgs")), "").unwrap();
        }
        let listing = Listing::of(folder.path());
        assert_eq!(
            (listing.files.len(), listing.is_cut_short),
            (MAX_SHARED_ENTRIES, true)
        );
    }
}
