//! What a replay says about itself, so that it can be shown and raced without being played.

use super::Log;
use crate::level::AssetId;
use crate::run::{Outcome, RunResult, StateHash};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fmt;

/// Goes up with each release whose shared code plays the same inputs differently. A mode adds its
/// own revisions to it.
pub const RULES_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub edition: Edition,
    pub author: Author,
    pub mode: String,
    pub title: String,
    /// Of a level in the project, so that it is found under any name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level_id: Option<AssetId>,
    /// `None` for a run that did not begin at the beginning.
    pub contest: Option<Contest>,
    pub merit: Merit,
    /// Whether any of it was played at a slower game speed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
    #[serde(default)]
    pub log: Log,
}

/// The version of everything that decides a run, apart from its set-up and inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    pub rules: u32,
    /// Of the level's file.
    pub level: StateHash,
    /// Of its prefabs, and the other files that its mode reads.
    pub content: StateHash,
    /// Of which of those is which: their ids and names. The first replays have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub names: Option<StateHash>,
}

/// What differs between two editions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Rules,
    Level,
    Content,
}

impl Edition {
    pub fn changes_since(self, earlier: Self) -> Vec<Change> {
        let is_renamed = self.names.zip(earlier.names).is_some_and(|(a, b)| a != b);
        let differs = [
            (Change::Rules, self.rules != earlier.rules),
            (Change::Level, self.level != earlier.level),
            (
                Change::Content,
                self.content != earlier.content || is_renamed,
            ),
        ];
        (differs.into_iter())
            .filter_map(|(change, differs)| differs.then_some(change))
            .collect()
    }

    pub fn is_like(self, other: Self) -> bool {
        self.changes_since(other).is_empty()
    }

    /// For a file's name.
    pub(super) fn digest(self) -> StateHash {
        let names = self.names.map(|names| names.to_string());
        let (rules, level, content) = (self.rules, self.level, self.content);
        StateHash::of(format!("{rules} {level} {content} {}", names.unwrap_or_default()).as_bytes())
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules => "the version of the rules",
            Self::Level => "the level",
            Self::Content => "the tuning of its prefabs or other data",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    Player,
    Bot,
}

/// Equal for runs that compete for one best, such as those of one day on one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Contest(pub(super) StateHash);

impl Contest {
    /// `terms` is whatever else must be the same, within a level.
    pub fn of(level: &str, terms: &str) -> Self {
        Self(StateHash::of(format!("{level}\n{terms}").as_bytes()))
    }
}

/// The greater is the better run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Merit {
    /// How far a run got that was not cleared, in its mode's own unit.
    Reached(u64),
    /// A clear that is measured by its score.
    Won(u64),
    Cleared {
        /// Zero where they do not count.
        deaths: Reverse<u32>,
        ticks: Reverse<u32>,
    },
}

impl Merit {
    /// The faster clear, or else the higher score.
    pub fn by_time(result: RunResult) -> Self {
        Self::by_deaths(RunResult {
            deaths: 0,
            ..result
        })
    }

    /// The same, but first the clear with fewer deaths.
    pub fn by_deaths(result: RunResult) -> Self {
        match result.outcome {
            Outcome::Cleared => Self::Cleared {
                deaths: Reverse(result.deaths),
                ticks: Reverse(result.ticks),
            },
            _ => Self::Reached(result.score),
        }
    }

    pub fn by_score(result: RunResult) -> Self {
        match result.outcome {
            Outcome::Cleared => Self::Won(result.score),
            _ => Self::Reached(result.score),
        }
    }
}
