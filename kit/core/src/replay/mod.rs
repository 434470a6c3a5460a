//! A replay: everything needed to play a run again, and the result to expect.

mod bests;
mod file;
mod library;
mod log;
mod packing;
mod record;
mod tape;

pub use bests::{Bests, Ruling};
pub use file::{Cause, MAX_REPLAY_BYTES, REPLAY_VERSION, ReplayError};
pub use library::{Filed, LATEST_KEPT, Library, Shelf, replays_in};
pub use log::{Checkpoint, GhostPath, Log, PATH_STEP, Pose, Split, Spot};
pub use record::{Author, Change, Contest, Edition, Merit, RULES_VERSION, Record};
pub use tape::{Fingerprint, Tape};

use crate::input::{Button, Input};
use crate::level::{AssetId, LevelName, MAX_LEVEL_BYTES, Mark};
use crate::pack::PackLink;
use crate::run::{Outcome, RunResult, Setup};
use serde::{Deserialize, Serialize};

/// The longest run that can be simulated or replayed: ten hours.
pub const MAX_TICKS: u32 = 2_160_000;

/// A run that is left within so many ticks, two seconds, was never meant to be played.
const FALSE_START: u32 = 120;

/// The level of a replay. No kind can make the game open a path of the replay's choosing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReplayLevel {
    /// One of the project's levels.
    Named(LevelName),
    /// A level from any other folder travels inside the replay.
    Packed(PackedLevel),
    /// A pack's level is played only with its pack.
    #[serde(rename = "in_pack")]
    InPack(PackLink),
}

/// A level file, deflated and in Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PackedLevel(String);

impl PackedLevel {
    pub fn pack(level: &[u8]) -> Self {
        Self(packing::pack_bytes(level))
    }

    /// `None` if it is damaged or unpacks to more than a level may be.
    pub fn unpack(&self) -> Option<Vec<u8>> {
        packing::unpack_bytes(&self.0, MAX_LEVEL_BYTES as usize)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    pub level: ReplayLevel,
    pub setup: Setup,
    pub result: RunResult,
    pub inputs: Tape,
    /// `None` in a replay of format version 1.
    #[serde(default)]
    pub record: Option<Box<Record>>,
}

impl Replay {
    /// The level's title as it was, or else its name.
    pub fn title(&self) -> String {
        match (&self.record, &self.level) {
            (Some(record), _) => record.title.clone(),
            (None, ReplayLevel::Named(name)) => name.to_string(),
            (None, ReplayLevel::Packed(_)) => "A level of its own".into(),
            (None, ReplayLevel::InPack(link)) => link.pack.title.clone(),
        }
    }

    /// `Some` if its level is a pack's.
    pub fn pack(&self) -> Option<&PackLink> {
        match &self.level {
            ReplayLevel::InPack(link) => Some(link),
            _ => None,
        }
    }

    /// What its level's file was like. `None` unless that is one of the project's.
    pub fn level_mark(&self) -> Option<Mark> {
        let ReplayLevel::Named(name) = &self.level else {
            return None;
        };
        let id = self.record.as_ref().and_then(|it| it.level_id.clone());
        Some(Mark {
            file: name.path(),
            id: id.or_else(|| AssetId::of_name(&name.to_string())),
            digest: self.record.as_ref().map(|it| it.edition.level),
        })
    }

    /// Whether it was abandoned with nothing played: at once, or with no press at all. One move
    /// of a mode that is played in moves is enough.
    pub fn is_empty(&self) -> bool {
        let idle = [Input::default(), Input::default().with(Button::Restart)];
        let is_brief = self.result.ticks < FALSE_START;
        let is_nothing = |input: Input| idle.contains(&input) || is_brief && input.choice.is_none();
        self.result.outcome == Outcome::Timeout && self.inputs.inputs().all(is_nothing)
    }

    pub fn is_assisted(&self) -> bool {
        self.record.as_ref().is_some_and(|it| it.assisted)
    }

    pub fn splits(&self) -> &[Split] {
        self.record.as_ref().map_or(&[], |it| &it.log.splits)
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        self.record.as_ref().map_or(&[], |it| &it.log.checkpoints)
    }

    /// `None` unless it can be raced: it has a path, from the start of its level.
    pub fn ghost(&self) -> Option<&GhostPath> {
        let record = self.record.as_ref().filter(|it| it.contest.is_some())?;
        Some(&record.log.path).filter(|path| !path.is_empty())
    }
}
