//! Packs: levels in one file, with all that they need beyond the game's own data.
//!
//! A pack is never unpacked. Its files are read from memory, by paths that go on below its own, as
//! in `shared/cave.keepsake/levels/deep.rgs`. The engine knows them by ids that no other pack has.

mod archive;
mod ids;
mod inside;
mod manifest;
mod shelf;

pub use archive::{MAX_PACK_BYTES, MAX_PACK_FILES, MAX_UNPACKED_BYTES, can_hold, is_pack};
pub use ids::{Mentions, is_authored};
pub use inside::Inside;
pub use manifest::{Listed, Manifest, PACK_VERSION, PackLink, Signature};
pub use shelf::{SHIPPED_PACKS, install, installed, levels_of_mode, shipped};

use crate::run::StateHash;
use std::collections::{BTreeMap, BTreeSet};

/// The usual one. A pack is known by its contents, whatever it is called.
pub const PACK_EXTENSION: &str = "keepsake";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("{0}")]
    Unreadable(String),
    #[error("it is not a pack")]
    NoPack,
    #[error("it is cut off or damaged")]
    CutOff,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it has format version {0}, and this Keepsake reads up to {PACK_VERSION}")]
    UnknownVersion(u32),
    #[error("it is over the limit of {0} {1}")]
    OverLimit(u64, &'static str),
    #[error("it holds {0:?}, which is no plain file inside it")]
    Outside(String),
    #[error("it holds {0}, and a pack may hold only scenes, tiles, pictures and sounds")]
    NotData(String),
}

/// A whole pack that keeps to the limits.
#[derive(Debug)]
pub struct Pack {
    pub manifest: Manifest,
    /// Of its file.
    pub digest: StateHash,
    files: BTreeMap<String, Vec<u8>>,
    mentions: BTreeMap<String, Mentions>,
    /// The name of the file that had each id in the author's project.
    names: BTreeMap<String, String>,
}

impl Pack {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackError> {
        let (manifest, files) = archive::read(bytes)?;
        let proven = manifest.levels.iter().filter(|it| it.is_cleared);
        let listed = (manifest.levels.iter().map(|it| it.file.clone()))
            .chain(proven.map(Listed::proof))
            .chain(manifest.files.keys().cloned());
        for name in listed {
            if !files.contains_key(&name) {
                return Err(PackError::Damaged(format!("it lacks {name}")));
            }
        }
        let mut mentions = BTreeMap::new();
        for (name, bytes) in files.iter().filter(|(name, _)| is_authored(name.as_ref())) {
            let not_text = || PackError::Damaged(format!("{name} is not the editor's text"));
            let found = Mentions::in_file(bytes).ok_or_else(not_text)?;
            if found.has_shader {
                return Err(PackError::NotData(format!("a shader in {name}")));
            }
            mentions.insert(name.clone(), found);
        }
        let names = (manifest.files.iter()).map(|(name, id)| (id.clone(), name.clone()));
        Ok(Self {
            names: names.collect(),
            digest: StateHash::of(bytes),
            manifest,
            files,
            mentions,
        })
    }

    /// The same contents always give the same bytes. It refuses what no game would read.
    pub fn write(
        manifest: &Manifest,
        files: &BTreeMap<String, Vec<u8>>,
    ) -> Result<Vec<u8>, PackError> {
        let bytes = archive::write(manifest, files);
        let bytes = bytes.map_err(|error| PackError::Unreadable(error.to_string()))?;
        Self::from_bytes(&bytes).map(|_| bytes)
    }

    /// As its author had them, by their names in the pack.
    pub fn files(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.files
    }

    pub fn mentions(&self, name: &str) -> Option<&Mentions> {
        self.mentions.get(name)
    }

    /// Whether one of its own files had this id.
    pub fn has_id(&self, id: &str) -> bool {
        self.names.contains_key(id)
    }

    /// One of its files and all the others that this leads to, each after those that it needs.
    pub fn needed_by<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let (mut order, mut seen, mut open) = (Vec::new(), BTreeSet::new(), vec![(name, false)]);
        while let Some((name, is_done)) = open.pop() {
            if is_done {
                order.push(name);
            } else if seen.insert(name) {
                open.push((name, true));
                let ids = self.mentions(name).into_iter().flat_map(|it| &it.files);
                open.extend(ids.filter_map(|id| Some((self.names.get(id)?.as_str(), false))));
            }
        }
        order
    }

    /// What the engine knows one of its files by.
    pub fn engine_id(&self, name: &str) -> Option<String> {
        Some(ids::apart(self.digest, self.manifest.files.get(name)?))
    }

    /// One of its scenes or tile sets, with the ids that the engine knows.
    pub fn for_engine(&self, bytes: &[u8]) -> Vec<u8> {
        ids::set_apart(bytes, self.digest, |id| self.has_id(id))
    }
}
