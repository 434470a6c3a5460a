//! A party in one room.

use crate::room::{Order, PuzzleKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    /// Any other room of a whole dungeon.
    Hall,
    Course,
    Puzzle(PuzzleKind),
}

/// A stay in a room: all that it takes to build the room again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stay {
    pub contents: Contents,
    pub order: Order,
    /// Which of the room's doorways the party came in by. The entrance is 0.
    pub doorway: usize,
}
