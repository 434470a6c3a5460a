//! What the clear check has to tell a designer beyond its verdict.

use crate::playtest::Place;
use crate::replay::Replay;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    /// A respawn that dies before the player can act.
    DeathLoop,
    /// A place or a checkpoint that can be reached, and from which the goal no longer can.
    DeadEnd,
    /// A coin, a checkpoint or a trigger that cannot be reached.
    OutOfReach,
    /// The fewest deaths found are not the par of the level, or of a section.
    Par,
    /// A way to the goal skips something that is meant to be on it.
    Shortcut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    /// A run has shown it, or the level's shape rules out anything else.
    Certain,
    /// The search found nothing better, which a player still might.
    NotFound,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub place: Place,
    /// What is wrong, and what to do.
    pub message: String,
    pub certainty: Certainty,
    /// Whether the designer has marked it as meant.
    pub is_meant: bool,
    /// A real run from the level's start that shows it.
    pub replay: Option<Box<Replay>>,
    /// For [`FindingKind::Par`], the fewest deaths found in each section.
    pub fewest_deaths: Vec<u32>,
    /// For that kind too, the checkpoint at which each section after the first starts.
    #[serde(default)]
    pub checkpoints: Vec<Place>,
}

impl Finding {
    pub fn new(kind: FindingKind, certainty: Certainty, place: Place, message: String) -> Self {
        Self {
            kind,
            place,
            message,
            certainty,
            is_meant: false,
            replay: None,
            fewest_deaths: Vec::new(),
            checkpoints: Vec::new(),
        }
    }
}

/// Why a search ended with no way found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stopped {
    /// It still had things to try.
    Time,
    /// It had long since met anything new.
    Stuck,
}

/// A tile that the hero has been on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    /// The tile's centre.
    pub place: Place,
    /// The fewest that it took, since the last checkpoint.
    pub deaths: u32,
}

/// What stands between all that was reached and the goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocker {
    pub place: Place,
    /// A sentence that names it.
    pub message: String,
}

/// A small change to a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LevelEdit {
    /// Wall tiles, by their centres.
    Walls { add: Vec<Place>, remove: Vec<Place> },
    /// The thing that has this name and stands at `from`.
    Move {
        name: String,
        from: Place,
        to: Place,
    },
}

/// An edit with which a level has been cleared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub edit: LevelEdit,
    /// The edit as a sentence.
    pub message: String,
    /// The run that cleared the edited level.
    pub replay: Box<Replay>,
}
