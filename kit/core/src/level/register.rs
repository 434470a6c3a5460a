//! Which level each of a save's records belongs to.

use super::mark::{Likeness, levels_beside, project_levels};
use super::{AssetId, LevelKey, Mark};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each level that has been played, as it was then.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Register(BTreeMap<LevelKey, Mark>);

impl Register {
    /// For a save whose keys are the names of files.
    pub(crate) fn of_names(keys: impl Iterator<Item = LevelKey>) -> Self {
        Self(
            keys.map(|key| (key.clone(), Mark::of_name(&key.0)))
                .collect(),
        )
    }

    pub fn mark(&self, key: &LevelKey) -> Option<&Mark> {
        self.0.get(key)
    }

    /// Where a level was last seen.
    pub fn file_of(&self, key: &LevelKey) -> PathBuf {
        (self.mark(key)).map_or_else(|| key.first_file(), |mark| mark.file.clone())
    }

    pub(crate) fn note(&mut self, key: &LevelKey, mark: &Mark) {
        self.0.insert(key.clone(), mark.clone());
    }

    /// The levels of an older save that are still in their places, and have not been seen yet.
    pub fn unseen(&self) -> Vec<Mark> {
        let unseen = self.0.values().filter(|mark| mark.digest.is_none());
        let now = unseen.map(|mark| Mark::of_file(&mark.file));
        now.filter(|mark| mark.digest.is_some()).collect()
    }

    pub fn key_of_file(&self, file: &Path) -> LevelKey {
        self.key_of(&Mark::of_file(file))
    }

    /// The key of the level that this one was, or else a new one.
    pub fn key_of(&self, level: &Mark) -> LevelKey {
        let mut alike: Vec<_> = (self.0.iter())
            .filter_map(|(key, known)| Some((known.likeness(level)?, key, known)))
            .collect();
        alike.sort_by_key(|&(likeness, ..)| Reverse(likeness));
        (alike.into_iter())
            .find(|&(likeness, _, known)| !self.has_better_heir(known, level, likeness))
            .map_or_else(|| self.new_key(level), |(_, key, _)| key.clone())
    }

    /// Whether another file is more like `known` than `level` is, as an original is beside its
    /// copy. A file that is even more like some other known level does not count.
    fn has_better_heir(&self, known: &Mark, level: &Mark, likeness: Likeness) -> bool {
        let surest = match known.id {
            Some(_) => Likeness::IdAndFile,
            None => Likeness::ContentsAndFile,
        };
        if likeness >= surest {
            return false;
        }
        let nearby = levels_beside(&known.file).chain(levels_beside(&level.file));
        let files: BTreeSet<_> = nearby.chain(project_levels()).collect();
        files.iter().map(|file| Mark::of_file(file)).any(|rival| {
            let claim = known.likeness(&rival);
            claim > Some(likeness) && self.0.values().all(|it| it.likeness(&rival) <= claim)
        })
    }

    /// Keys read as names, so that a save is easy to follow. A shipped level always gets the same.
    fn new_key(&self, level: &Mark) -> LevelKey {
        let shipped = level.id.as_ref().and_then(AssetId::name);
        let is_original = |key: &LevelKey| {
            let file = Mark::of_name(&key.0).find_in_project();
            file.as_ref() == Some(&level.file)
        };
        let shipped = shipped.map(LevelKey).filter(is_original);
        let LevelKey(name) = shipped.unwrap_or_else(|| LevelKey::of_path(&level.file));
        let mut key = LevelKey(name.clone());
        for number in 2.. {
            if !self.0.contains_key(&key) {
                break;
            }
            key = LevelKey(format!("{name} ({number})"));
        }
        key
    }
}
