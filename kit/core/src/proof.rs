//! The answers of the clear check, and other things that are measured by playing a level.

use crate::finding::{Blocker, Finding, Remedy, Spot, Stopped};
use crate::playtest::{Place, Trail};
use crate::replay::Replay;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// How long the bot may look for a way, unless it is told otherwise.
pub const DEFAULT_SECONDS: u32 = 30;
/// The same for one that has to do without hints and stored proofs.
pub const UNAIDED_SECONDS: u32 = 120;

/// An endless level is cleared by surviving this long.
pub const SURVIVAL_SECONDS: u32 = 60;

/// A level's stored proof is a replay beside it, with the same name.
pub fn file_for(level: &Path) -> PathBuf {
    level.with_extension("replay")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prover {
    Bot,
    StoredProof,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum Answer {
    /// The replay has just been played through the real level, from its start.
    Cleared { by: Prover, replay: Box<Replay> },
    /// No inputs at all can clear it.
    Impossible {
        reason: String,
        place: Option<Place>,
        remedy: Option<Remedy>,
    },
    /// It may or may not be possible.
    NotFound {
        stuck_at: Place,
        /// If it would be impossible but for a script that may do anything, a sentence that names it.
        unsure: Option<String>,
        stopped: Stopped,
        blocker: Option<Blocker>,
        remedy: Option<Remedy>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClearCheck {
    #[serde(flatten)]
    pub answer: Answer,
    /// The clear, or else the attempt that got furthest.
    pub trail: Trail,
    /// What happens instead, if there is a stored proof and it no longer clears the level.
    pub stale_proof: Option<String>,
    pub findings: Vec<Finding>,
    /// All that was reached, if no way was found.
    pub reached: Vec<Spot>,
}

impl From<Answer> for ClearCheck {
    fn from(answer: Answer) -> Self {
        Self {
            answer,
            trail: Trail::default(),
            stale_proof: None,
            findings: Vec::new(),
            reached: Vec::new(),
        }
    }
}

/// How a clear check is getting on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The best share of the way to the goal so far, from 0 to 1.
    pub share: f32,
    pub seconds: f32,
    /// In one report at most: the verdict, when the check has it and goes on to look for findings
    /// or for an edit.
    pub verdict: Option<Box<ClearCheck>>,
}

/// The hero's centre on each tick of a real jump to the right, in tiles rightwards and upwards
/// from the take-off. Both go on well below the height that they started at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JumpArc {
    /// At full speed, with the key held.
    pub full: Vec<[f32; 2]>,
    /// At full speed, with the key only tapped.
    pub short: Vec<[f32; 2]>,
}
