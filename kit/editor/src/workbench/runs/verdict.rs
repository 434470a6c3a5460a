//! Each level's last verdict, which outlasts the editor. It is kept under the level's id, so it
//! follows the level anywhere.

use crate::tab::{self, OWN_FOLDER};
use crate::widgets::{Status, colour};
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use rules::files;
use rules::level::AssetId;
use rules::proof::Answer;
use rules::run::StateHash;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;

fn digest(file: &Path) -> Option<StateHash> {
    Some(StateHash::of_text(
        &sim::assets::read_scene_file(file).ok()?,
    ))
}

/// The digests of what was checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// `None` as long as the level has not been saved as it was checked.
    pub level: Option<StateHash>,
    prefabs: BTreeMap<PathBuf, StateHash>,
}

impl Basis {
    pub(super) fn of(editor: &Editor, tab: Uuid) -> Self {
        let saved = (editor.scenes.entry_by_scene_id(tab)).filter(|it| !it.has_unsaved_changes);
        let nodes = tab::content_of(editor, tab)
            .into_iter()
            .flat_map(|it| it.nodes());
        let used: HashMap<_, _> = (nodes.filter_map(|node| node.resource()))
            .map(|prefab| (prefab.key(), prefab))
            .collect();
        let resources = &editor.engine.resource_manager;
        let prefabs = used.values().filter_map(|it| resources.resource_path(it));
        Self {
            level: saved.and_then(|tab| digest(tab.path.as_ref()?)),
            prefabs: (prefabs.filter_map(|it| Some((it.clone(), digest(&it)?)))).collect(),
        }
    }

    /// The level has been saved there as it was checked.
    pub(super) fn settle_on(&mut self, file: &Path) {
        self.level = self.level.or_else(|| digest(file));
    }

    /// Keeps it current through a change of the level's file that matters to no check.
    pub fn carry(&mut self, before: StateHash, after: StateHash) {
        if self.level == Some(before) {
            self.level = Some(after);
        }
    }

    pub fn has_same_prefabs(&self) -> bool {
        (self.prefabs.iter()).all(|(file, then)| digest(file) == Some(*then))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Cleared,
    Impossible,
    NotFound,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    version: u32,
    outcome: Outcome,
    /// One that is not meant.
    pub(super) has_death_loop: bool,
    words: String,
    pub basis: Basis,
}

fn file_for(level: &Path) -> Option<PathBuf> {
    let id = Uuid::try_parse(&AssetId::of_file(level)?.0).ok()?;
    Some(Path::new(OWN_FOLDER).join(format!("verdicts/{id}.json")))
}

impl Verdict {
    pub(super) fn new(answer: &Answer, basis: Basis) -> Self {
        Self {
            version: VERSION,
            outcome: match answer {
                Answer::Cleared { .. } => Outcome::Cleared,
                Answer::Impossible { .. } => Outcome::Impossible,
                Answer::NotFound { .. } => Outcome::NotFound,
            },
            has_death_loop: false,
            words: check::audit::in_words(answer),
            basis,
        }
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        (serde_json::from_slice(bytes).ok()).filter(|it: &Self| it.version == VERSION)
    }

    /// `None` too if it cannot be read, since another check gives it again.
    pub fn read(level: &Path) -> Option<Self> {
        Self::parse(&files::read_limited(&file_for(level)?, MOST_BYTES).ok()?)
    }

    /// A level with no id keeps none.
    pub fn write(&self, level: &Path) -> std::io::Result<()> {
        let bytes = serde_json::to_vec(self)?;
        file_for(level).map_or(Ok(()), |file| files::write_atomically(&file, &bytes))
    }

    /// Its first sentence.
    pub fn in_brief(&self) -> Status {
        let first = self.words.split_inclusive(". ").next().unwrap_or_default();
        let first = first.trim_end();
        match self.outcome {
            Outcome::Cleared if self.has_death_loop => {
                Status::new(format!("{first} It has a death loop."), colour::BAD)
            }
            Outcome::Cleared => Status::new(first, colour::GOOD),
            Outcome::Impossible => Status::new(first, colour::BAD),
            Outcome::NotFound => Status::new(first, colour::CAUTION),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../../../../tests/fixtures/verdict_v1.json");

    #[test]
    fn version_1_is_read_and_is_carried_only_from_the_level_that_was_checked() {
        let mut verdict = Verdict::parse(FIXTURE.as_bytes()).unwrap();
        let brief = Status::new("Impossible at 12, 3.", colour::BAD);
        assert_eq!(verdict.in_brief(), brief);
        assert!(!verdict.basis.has_same_prefabs());
        verdict.basis.carry(StateHash(1), StateHash(2));
        assert_eq!(verdict.basis.level, Some(StateHash(0xaa)));
        verdict.basis.carry(StateHash(0xaa), StateHash(2));
        assert_eq!(verdict.basis.level, Some(StateHash(2)));
        assert_eq!(
            Verdict::parse(FIXTURE.replace(":1,", ":2,").as_bytes()),
            None
        );
    }
}
