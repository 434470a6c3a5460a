//! How a run starts and how it turned out.

use crate::dungeon;
use crate::gauntlet::Upgrades;
use crate::perk::Owned;
use crate::re::Journey;
use crate::seed::Seed;
use crate::turtle;
use crate::words::progress as words;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What the player brings into a run. The default is the base loadout.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loadout {
    #[serde(default)]
    pub re: Journey,
    pub gauntlet: Upgrades,
    /// In the player's order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gauntlet_perks: Vec<Owned>,
    #[serde(default)]
    pub turtle: turtle::Loadout,
    #[serde(default)]
    pub dungeon: dungeon::Loadout,
    #[serde(default, skip_serializing_if = "words::Loadout::is_base")]
    pub words: words::Loadout,
}

/// With the level and the inputs, this decides a whole run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: Seed,
    pub loadout: Loadout,
}

impl Setup {
    /// With the base loadout.
    pub fn of_seed(seed: Seed) -> Self {
        Self {
            seed,
            loadout: Loadout::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Cleared,
    Died,
    /// The inputs or the time ran out first.
    Timeout,
}

/// A digest of everything that decides how a run goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StateHash(pub u64);

impl StateHash {
    pub fn of(state: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(state))
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<StateHash> for String {
    fn from(hash: StateHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for StateHash {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16)
            .map(Self)
            .map_err(|_| "a state hash is 16 hexadecimal digits")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunResult {
    pub outcome: Outcome,
    pub ticks: u32,
    pub score: u64,
    pub deaths: u32,
    pub state_hash: StateHash,
}

impl fmt::Display for RunResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = match self.outcome {
            Outcome::Cleared => "cleared",
            Outcome::Died => "died",
            Outcome::Timeout => "timeout",
        };
        let Self {
            ticks,
            score,
            deaths,
            state_hash,
            ..
        } = self;
        write!(
            f,
            "{outcome} after {ticks} ticks, score {score}, deaths {deaths}, state {state_hash}"
        )
    }
}
