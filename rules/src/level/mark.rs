//! Knowing a level again after its file has been renamed, moved, edited or copied.

use super::{LEVELS_FOLDER, LevelKey, LevelName, MAX_LEVEL_BYTES};
use crate::files::{is_clutter, listing, read_limited, without_bom};
use crate::run::StateHash;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MAX_META_BYTES: u64 = 1 << 20;

/// Saves of version 2, and replays with no id, know these levels by name alone.
const NAMED_LEVELS: [(&str, &str); 9] = [
    ("dungeon/1_daily", "eda6d2ca-c2e1-4403-b488-1e7235985e69"),
    (
        "gauntlet/1_long_hall",
        "1fedba24-a65f-4763-9e5c-c95e0970db81",
    ),
    (
        "gauntlet/2_mossy_crypt",
        "605b9873-15c4-403a-923c-2663c6da7d3b",
    ),
    ("gauntlet/3_forge", "f4151269-4fa0-468d-b225-93660ca4254a"),
    ("re/1_first_deaths", "0830d336-3b61-4dac-81a6-f72be829db18"),
    ("re/2_sawmill", "96556125-fcb5-4e39-8084-192a7a539a97"),
    ("re/3_dead_weight", "6bd71cea-eb37-4cef-9392-2c400682ea5b"),
    ("turtle/1_open_sea", "2f9a0293-5151-4425-9b32-ecbc15d4fa75"),
    ("words/1_the_study", "3d6bf273-fae9-4964-906e-bb231fe4cb8e"),
];

/// The id in an asset's `.meta` file, by which other assets refer to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AssetId(pub String);

impl AssetId {
    /// `None` if the asset has no `.meta` file that can be read.
    pub fn of_file(file: &Path) -> Option<Self> {
        #[derive(Deserialize)]
        struct ResourceMetadata {
            resource_id: String,
        }
        let mut meta = file.as_os_str().to_owned();
        meta.push(".meta");
        let bytes = read_limited(meta.as_ref(), MAX_META_BYTES).ok()?;
        let meta: ResourceMetadata = ron::de::from_bytes(without_bom(&bytes)).ok()?;
        Some(Self(meta.resource_id))
    }

    /// Of the shipped level that had this name before levels had ids.
    pub fn of_name(name: &str) -> Option<Self> {
        let named = NAMED_LEVELS.iter().find(|(known, _)| *known == name);
        named.map(|(_, id)| Self((*id).into()))
    }

    /// The other way round.
    pub(super) fn name(&self) -> Option<&'static str> {
        let named = NAMED_LEVELS.iter().find(|(_, id)| *id == self.0);
        named.map(|(name, _)| *name)
    }
}

/// What a level's file was like when it was last seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// Relative to the project, if it is inside.
    pub file: PathBuf,
    /// A shared level has none.
    pub id: Option<AssetId>,
    /// Of its contents, where those are known.
    pub digest: Option<StateHash>,
}

/// What two marks have in common, from the weakest sign of being one level to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// They differ only in the number in front, or in where their folder is.
    Name,
    File,
    Contents,
    ContentsAndFile,
    Id,
    /// A copy may have brought its original's `.meta` file along.
    IdAndFile,
}

impl Mark {
    pub fn of_file(file: &Path) -> Self {
        let bytes = read_limited(file, MAX_LEVEL_BYTES).ok();
        Self {
            // A save can hold only text.
            file: file.to_string_lossy().as_ref().into(),
            id: AssetId::of_file(file),
            digest: bytes.map(|bytes| StateHash::of_text(&bytes)),
        }
    }

    /// All that is known of a level from its first name, or from the path of one elsewhere.
    pub fn of_name(name: &str) -> Self {
        Self {
            file: LevelKey(name.into()).first_file(),
            id: AssetId::of_name(name),
            digest: None,
        }
    }

    pub(super) fn likeness(&self, other: &Self) -> Option<Likeness> {
        let file = self.file == other.file;
        let id = self.id.is_some() && self.id == other.id;
        let contents = self.digest.is_some() && self.digest == other.digest;
        let signs = [
            (id && file, Likeness::IdAndFile),
            (id, Likeness::Id),
            (contents && file, Likeness::ContentsAndFile),
            (contents, Likeness::Contents),
            (file, Likeness::File),
            (self.bare_name() == other.bare_name(), Likeness::Name),
        ];
        (signs.into_iter()).find_map(|(holds, likeness)| holds.then_some(likeness))
    }

    /// `data/levels/re/2_sawmill.rgs` gives `re/_sawmill`. A name that is all digits is kept.
    fn bare_name(&self) -> PathBuf {
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let bare = stem.trim_start_matches(|one: char| one.is_ascii_digit());
        let folder = self.file.parent().and_then(Path::file_name);
        Path::new(folder.unwrap_or_default()).join(if bare.is_empty() { &stem } else { bare })
    }

    /// The project's level that this one has become, if there is any.
    pub fn find_in_project(&self) -> Option<PathBuf> {
        let is_in_place = self.id.is_some() && self.id == AssetId::of_file(&self.file);
        if is_in_place && self.file.is_file() {
            return Some(self.file.clone());
        }
        let alike = project_levels().filter_map(|file| {
            LevelName::of_path(&file)?;
            Some((self.likeness(&Self::of_file(&file))?, file))
        });
        alike.max().map(|(_, file)| file)
    }
}

fn is_level(file: &Path) -> bool {
    file.extension() == Some("rgs".as_ref()) && file.is_file()
}

pub(super) fn project_levels() -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(LEVELS_FOLDER).follow_links(true).into_iter();
    let entries = walk.filter_entry(|entry| !is_clutter(entry.path()));
    (entries.flatten().map(walkdir::DirEntry::into_path)).filter(|file| is_level(file))
}

/// The levels in a file's folder, itself included.
pub(super) fn levels_beside(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = file.parent().map(listing).unwrap_or_default();
    files.into_iter().filter(|file| is_level(file))
}
