//! How a run starts and how it turned out.

use crate::loadout::Loadout;
use crate::seed::Seed;
use serde::{Deserialize, Serialize};
use std::fmt;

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

/// Whether any of a run was played at a slower game speed. Each kind has records of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aid {
    #[default]
    Unaided,
    Assisted,
}

impl Aid {
    /// The unaided first, since its records are shown where there is room for only one.
    pub const ALL: [Self; 2] = [Self::Unaided, Self::Assisted];

    pub fn is_unaided(&self) -> bool {
        *self == Self::Unaided
    }

    pub fn pick<T>(self, unaided: T, assisted: T) -> T {
        match self {
            Self::Unaided => unaided,
            Self::Assisted => assisted,
        }
    }

    /// The unaided record, or else the assisted one.
    pub fn first<T>(record: impl Fn(Self) -> Option<T>) -> Option<(Self, T)> {
        (Self::ALL.into_iter()).find_map(|aid| Some((aid, record(aid)?)))
    }

    /// A record's words, with the mark if it needs one.
    pub fn marked(self, words: impl fmt::Display) -> String {
        format!("{words}{}", self.pick("", ", assisted"))
    }
}

/// A digest of everything that decides how a run goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StateHash(pub u64);

impl StateHash {
    pub fn of(state: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(state))
    }

    /// Of a text file. Line ends do not count, because a checkout may change them.
    pub fn of_text(bytes: &[u8]) -> Self {
        let pieces: Vec<_> = bytes.split(|&byte| byte == b'\r').collect();
        Self::of(&pieces.concat())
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
