//! Knowing a level again after its file has been renamed, moved, edited or copied.

use super::{LEVELS_FOLDER, LevelKey, LevelName, MAX_LEVEL_BYTES};
use crate::files::{is_file, listing, meta_of, read_limited, walk, without_bom};
use crate::pack::Inside;
use crate::run::StateHash;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MAX_META_BYTES: u64 = 1 << 20;

/// Saves of version 2, and replays with no id, know the levels in this file by name alone.
const FIRST_NAMES_FILE: &str = "data/levels/first_names.json";

#[derive(Default, Deserialize)]
struct FirstNames {
    ids: BTreeMap<String, AssetId>,
}

impl FirstNames {
    /// A project that has had no such release needs no such file.
    fn read() -> Self {
        let bytes = read_limited(FIRST_NAMES_FILE.as_ref(), MAX_META_BYTES).unwrap_or_default();
        serde_json::from_slice(without_bom(&bytes)).unwrap_or_default()
    }
}

/// The id in an asset's `.meta` file, by which other assets refer to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AssetId(pub String);

impl AssetId {
    /// How the id of a pack's level begins.
    pub(crate) const IN_A_PACK: &str = "pack/";

    /// `None` if the asset has no `.meta` file that can be read, and is no pack's level.
    pub fn of_file(file: &Path) -> Option<Self> {
        #[derive(Deserialize)]
        struct ResourceMetadata {
            resource_id: String,
        }
        let Ok(bytes) = read_limited(&meta_of(file), MAX_META_BYTES) else {
            return Some(Inside::of(file)?.link()?.record_id());
        };
        let meta: ResourceMetadata = ron::de::from_bytes(without_bom(&bytes)).ok()?;
        Some(Self(meta.resource_id))
    }

    /// Of the shipped level that had this name before levels had ids.
    pub fn of_name(name: &str) -> Option<Self> {
        FirstNames::read().ids.remove(name)
    }

    /// The other way round.
    pub(super) fn name(&self) -> Option<String> {
        let mut named = FirstNames::read().ids.into_iter();
        named.find_map(|(name, id)| (id == *self).then_some(name))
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
        // Other people's packs have the same names by chance.
        let mut ids = self.id.iter().chain(&other.id);
        if !id && ids.any(|it| it.0.starts_with(AssetId::IN_A_PACK)) {
            return None;
        }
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

    /// `data/levels/maze/2_cellar.rgs` gives `maze/_cellar`. A name that is all digits is kept.
    fn bare_name(&self) -> PathBuf {
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let bare = stem.trim_start_matches(|one: char| one.is_ascii_digit());
        let folder = self.file.parent().and_then(Path::file_name);
        Path::new(folder.unwrap_or_default()).join(if bare.is_empty() { &stem } else { bare })
    }

    /// The project's level that this one has become, if there is any.
    pub fn find_in_project(&self) -> Option<PathBuf> {
        let is_in_place = self.id.is_some() && self.id == AssetId::of_file(&self.file);
        if is_in_place && is_file(&self.file) {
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
    file.extension() == Some("rgs".as_ref()) && is_file(file)
}

pub(super) fn project_levels() -> impl Iterator<Item = PathBuf> {
    walk(LEVELS_FOLDER.as_ref(), usize::MAX).filter(|file| is_level(file))
}

/// The levels in a file's folder or pack, itself included.
pub(super) fn levels_beside(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = match Inside::of(file) {
        Some(inside) => inside.levels().map(|(file, _)| file).collect(),
        None => file.parent().map(listing).unwrap_or_default(),
    };
    files.into_iter().filter(|file| is_level(file))
}
