//! A save's file, in each version of its format.

use super::contents::{Save, StrangePart};
use super::part::SaveFormat;
use crate::files::{read_limited, without_bom};
use crate::level::Register;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

pub const SAVE_VERSION: u64 = 4;

const MAX_SAVE_BYTES: u64 = 16 << 20;

/// The first version that has the register of levels.
const WITH_LEVELS: u64 = 3;

/// The first version that lists its parts, each with a version of its own.
const WITH_VERSIONS: u64 = 4;

/// Why a file is not read as a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unusable {
    Damaged,
    Newer,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Layout {
    version: u64,
    versions: Option<BTreeMap<String, u64>>,
    levels: Option<Register>,
    #[serde(flatten)]
    parts: BTreeMap<String, Value>,
}

impl Layout {
    /// `None` if a part is missing, or has a damaged key.
    fn part_versions(&self, formats: &[SaveFormat]) -> Option<BTreeMap<String, u64>> {
        match &self.versions {
            Some(versions) => versions
                .keys()
                .eq(self.parts.keys())
                .then(|| versions.clone()),
            None if self.version >= WITH_VERSIONS => None,
            None => {
                let is_known = |key: &str| formats.iter().any(|it| it.key == key);
                let is_lost = |format: &SaveFormat| {
                    let mut strangers = self.parts.iter().filter(|(key, _)| !is_known(key));
                    format
                        .required_since
                        .is_some_and(|since| self.version >= since)
                        || strangers
                            .any(|(_, it)| (format.read)(self.version, it.clone()).is_some())
                };
                let mut absent = formats.iter().filter(|it| !self.parts.contains_key(it.key));
                let versions = self.parts.keys().map(|key| (key.clone(), self.version));
                (!absent.any(is_lost)).then(|| versions.collect())
            }
        }
    }
}

impl Save {
    pub fn read(file: &Path, formats: &[SaveFormat]) -> io::Result<Result<Self, Unusable>> {
        match read_limited(file, MAX_SAVE_BYTES) {
            Ok(bytes) => Ok(Self::parse(&bytes, formats)),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(Err(Unusable::Damaged)),
            Err(error) => Err(error),
        }
    }

    pub fn parse(bytes: &[u8], formats: &[SaveFormat]) -> Result<Self, Unusable> {
        let bytes = without_bom(bytes);
        match serde_json::from_slice(bytes) {
            Ok(Header {
                version: 1..=SAVE_VERSION,
            }) => {}
            Ok(Header { version: 0 }) | Err(_) => return Err(Unusable::Damaged),
            Ok(_) => return Err(Unusable::Newer),
        }
        let layout: Layout = serde_json::from_slice(bytes).map_err(|_| Unusable::Damaged)?;
        let versions = layout.part_versions(formats).ok_or(Unusable::Damaged)?;
        let mut save = Self::new(formats);
        for ((key, json), version) in layout.parts.into_iter().zip(versions.into_values()) {
            match formats.iter().find(|it| it.key == key) {
                Some(format) if version > format.version => return Err(Unusable::Newer),
                Some(format) => {
                    let part = (format.read)(version, json).ok_or(Unusable::Damaged)?;
                    save.parts.insert(format.key, part);
                }
                None => {
                    _ = save
                        .strange_parts
                        .insert(key, StrangePart { version, json })
                }
            }
        }
        save.levels = match layout.levels {
            Some(levels) => levels,
            None if layout.version >= WITH_LEVELS => return Err(Unusable::Damaged),
            None => Register::of_names(save.parts.values().flat_map(|part| part.level_keys())),
        };
        Ok(save)
    }

    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let (mut versions, mut parts) = (BTreeMap::new(), BTreeMap::new());
        for (key, part) in &self.strange_parts {
            versions.insert(key.clone(), part.version);
            parts.insert(key.clone(), part.json.clone());
        }
        for (&key, part) in &self.parts {
            versions.insert(key.into(), part.format().version);
            parts.insert(key.into(), part.to_json()?);
        }
        serde_json::to_vec_pretty(&Layout {
            version: SAVE_VERSION,
            versions: Some(versions),
            levels: Some(self.levels.clone()),
            parts,
        })
    }
}

/// For [`SavePart::migrate`](super::SavePart::migrate): gives an object a field. One that is there
/// already means that only the version's digit is damaged, and it stays.
pub fn add_field(object: &mut Value, name: &str, empty: Value) -> Option<()> {
    object.as_object_mut()?.entry(name).or_insert(empty);
    Some(())
}
