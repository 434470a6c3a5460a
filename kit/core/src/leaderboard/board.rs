//! Which board a run is on.

use crate::day::Day;
use crate::party::{Difficulty, PartySize};
use crate::replay::{Contest, Replay};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BoardId {
    pub day: Day,
    pub difficulty: Difficulty,
    pub players: PartySize,
    #[serde(default, skip_serializing_if = "RankedBy::is_time")]
    pub by: RankedBy,
}

/// What makes a run the better one. Between equals, it is the earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RankedBy {
    /// The fastest clear.
    #[default]
    Time,
    /// The highest score of an endless run, in metres. A day has one such board.
    Depth,
}

impl RankedBy {
    pub fn is_time(&self) -> bool {
        *self == Self::Time
    }
}

/// What a mode whose runs are ranked says about them.
pub trait Ranked: Sync {
    /// No two modes give the same answer.
    fn by(&self) -> RankedBy {
        RankedBy::Time
    }

    /// By what the replay claims. An error is why it belongs on no board, as a clause.
    fn board_of(&self, replay: &Replay) -> Result<BoardId, String>;

    /// What a board's runs have in common in the player's own library.
    fn contest(&self, board: BoardId) -> Option<Contest>;
}

impl BoardId {
    /// What stands in a route in place of a difficulty.
    pub const DEPTH: &str = "depth";

    pub fn of_depth(day: Day) -> Self {
        Self {
            day,
            difficulty: Difficulty::default(),
            players: PartySize::ALONE,
            by: RankedBy::Depth,
        }
    }

    /// One for each run of it.
    pub fn file_name(self, replay: &Replay) -> String {
        let board = self.route().replace('/', "_");
        format!("{board}_{}.replay", replay.result.state_hash)
    }

    /// As in a route: `2026-12-25/normal/1`, or `2026-12-25/depth/1`.
    pub fn route(self) -> String {
        let kind = match self.by {
            RankedBy::Time => self.difficulty.name(),
            RankedBy::Depth => Self::DEPTH,
        };
        format!("{}/{kind}/{}", self.day, self.players.get())
    }
}
