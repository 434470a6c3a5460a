//! What a pack says about itself, and how a replay refers to one of its levels.

use super::{PackError, archive};
use crate::level::AssetId;
use crate::run::StateHash;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

pub const PACK_VERSION: u32 = 1;
const MAX_LEVELS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub title: String,
    pub author: String,
}

impl Signature {
    /// In characters, for each of the two.
    pub const MAX_LENGTH: usize = 32;

    /// Whether it will do as a title or an author.
    pub fn fits(text: &str) -> bool {
        (1..=Self::MAX_LENGTH).contains(&text.chars().count()) && !text.contains(char::is_control)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" by {}", self.title, self.author)
    }
}

/// One of a pack's levels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    /// Its name in the pack.
    pub file: String,
    /// As in its author's project, so that each version of the pack has the same.
    pub id: AssetId,
    pub title: String,
    pub mode: String,
    /// If so, its proof lies beside it.
    #[serde(rename = "cleared")]
    pub is_cleared: bool,
}

impl Listed {
    /// Its proof's name in the pack.
    pub fn proof(&self) -> String {
        format!(
            "{}.replay",
            self.file.strip_suffix(".rgs").unwrap_or(&self.file)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(rename = "keepsake_pack")]
    pub version: u32,
    #[serde(flatten)]
    pub signature: Signature,
    /// In the menu's order.
    pub levels: Vec<Listed>,
    /// The id that each of its prefabs, tile sets, pictures and sounds had, by its name.
    pub files: BTreeMap<String, String>,
    /// The names of the game's own files that it uses, by id. They are only for messages.
    pub needs: BTreeMap<String, String>,
    /// The same for scripts.
    pub scripts: BTreeMap<String, String>,
}

impl Manifest {
    /// Quick, since it leaves the rest of the pack unread.
    pub fn of_file(file: &Path) -> Result<Self, PackError> {
        archive::read_manifest(file)
    }

    pub(super) fn from_json(json: &[u8]) -> Result<Self, PackError> {
        #[derive(Deserialize)]
        struct Header {
            keepsake_pack: u32,
        }
        let damaged = |error: serde_json::Error| PackError::Damaged(error.to_string());
        let header: Header = serde_json::from_slice(json).map_err(damaged)?;
        if header.keepsake_pack != PACK_VERSION {
            return Err(PackError::UnknownVersion(header.keepsake_pack));
        }
        let manifest: Self = serde_json::from_slice(json).map_err(damaged)?;
        let Signature { title, author } = &manifest.signature;
        let is_stray = |level: &&Listed| !archive::stays_inside(&level.file);
        if let Some(level) = manifest.levels.iter().find(is_stray) {
            Err(PackError::Outside(level.file.clone()))
        } else if manifest.levels.len() > MAX_LEVELS {
            Err(PackError::OverLimit(MAX_LEVELS as u64, "levels"))
        } else if manifest.levels.is_empty() {
            Err(PackError::Damaged("it has no levels".into()))
        } else if !Signature::fits(title) || !Signature::fits(author) {
            let cause = "its title or its author is empty or too long";
            Err(PackError::Damaged(cause.into()))
        } else {
            Ok(manifest)
        }
    }

    /// How a replay refers to one of its levels, in any version of it.
    pub fn link(&self, level: &Listed) -> PackLink {
        PackLink {
            pack: self.signature.clone(),
            level: level.id.clone(),
            digest: None,
        }
    }

    /// The level that a link means, if it is here. Its pack may have been given another title.
    pub fn level_of(&self, link: &PackLink) -> Option<&Listed> {
        let is_theirs = self.signature.author == link.pack.author;
        (self.levels.iter()).find(|it| is_theirs && it.id == link.level)
    }
}

/// A pack's level, wherever the pack is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackLink {
    #[serde(flatten)]
    pub pack: Signature,
    pub level: AssetId,
    /// Of the version that was played. A pack's own proofs have none.
    pub digest: Option<StateHash>,
}

impl PackLink {
    /// What its records follow. Two authors who each changed one of the game's levels have the same
    /// id for it, and so has the game.
    pub fn record_id(&self) -> AssetId {
        let (author, level) = (&self.pack.author, &self.level.0);
        AssetId(format!("{}{author}/{level}", AssetId::IN_A_PACK))
    }
}
