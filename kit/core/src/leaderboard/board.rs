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
}

/// What the mode whose runs are ranked says about them.
pub trait Ranked: Sync {
    /// By what the replay claims. An error is why it belongs on no board, as a clause.
    fn board_of(&self, replay: &Replay) -> Result<BoardId, String>;

    /// What a board's runs have in common in the player's own library.
    fn contest(&self, board: BoardId) -> Option<Contest>;
}

impl BoardId {
    /// One for each run of it.
    pub fn file_name(self, replay: &Replay) -> String {
        let board = self.route().replace('/', "_");
        format!("{board}_{}.replay", replay.result.state_hash)
    }

    /// As in a route: `2026-12-25/normal/1`.
    pub fn route(self) -> String {
        let (difficulty, players) = (self.difficulty.name(), self.players.get());
        format!("{}/{difficulty}/{players}", self.day)
    }
}
