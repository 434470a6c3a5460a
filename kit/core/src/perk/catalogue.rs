//! Every perk that there is.

use super::{Asset, AssetError, Built, PerkKind, PerkScript};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

pub const PERKS_FOLDER: &str = "data/perks";
pub const PERK_EXTENSION: &str = "perk";

/// The name of a perk's asset, without its folder or extension.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PerkId(pub String);

impl PerkId {
    pub fn of_file(file: &Path) -> Self {
        Self(
            file.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
        )
    }
}

impl From<&str> for PerkId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for PerkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone)]
pub struct Entry {
    pub asset: Asset,
    pub kind: PerkKind,
    pub script: Built,
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.asset.fmt(f)
    }
}

impl Entry {
    pub fn of(asset: Asset, scripts: &[PerkScript]) -> Result<Self, AssetError> {
        let (kind, script) = asset.build(scripts)?;
        Ok(Self {
            asset,
            kind,
            script,
        })
    }

    pub fn read(file: &Path, scripts: &[PerkScript]) -> Result<Self, PerkProblem> {
        Asset::read(file)
            .and_then(|asset| Self::of(asset, scripts))
            .map_err(|cause| PerkProblem {
                file: file.into(),
                cause,
            })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct PerkProblem {
    pub file: PathBuf,
    pub cause: AssetError,
}

/// It holds code, so it is read again after the scripts are reloaded.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    listed: BTreeMap<PerkId, Entry>,
    lent: Option<(PerkId, Entry)>,
}

impl Catalogue {
    /// A broken asset is left out, and harms no other.
    pub fn read(folder: &Path, scripts: &[PerkScript]) -> (Self, Vec<PerkProblem>) {
        let mut files = crate::files::listing(folder);
        files.retain(|file| file.extension() == Some(PERK_EXTENSION.as_ref()));
        let (mut catalogue, mut problems) = (Self::default(), Vec::new());
        for file in files {
            match Entry::read(&file, scripts) {
                Ok(entry) => catalogue.insert(PerkId::of_file(&file), entry),
                Err(problem) => problems.push(problem),
            }
        }
        (catalogue, problems)
    }

    pub fn insert(&mut self, id: PerkId, entry: Entry) {
        self.listed.insert(id, entry);
    }

    /// Adds one that can be granted but is not listed, so that no shop offers it.
    pub fn lend(&mut self, id: PerkId, entry: Entry) {
        self.lent = Some((id, entry));
    }

    pub fn get(&self, id: &PerkId) -> Option<&Entry> {
        let lent = self.lent.as_ref().filter(|(lent, _)| lent == id);
        lent.map(|(_, entry)| entry).or(self.listed.get(id))
    }

    /// Whether they differ in no more than names, icons and wording.
    pub fn plays_like(&self, other: &Self) -> bool {
        let is_alike = |((id, one), (other_id, other)): ((_, &Entry), (_, &Entry))| {
            id == other_id && one.asset.plays_like(&other.asset)
        };
        self.listed.len() == other.listed.len() && self.iter().zip(other.iter()).all(is_alike)
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&PerkId, &Entry)> {
        self.listed.iter()
    }
}
