//! What scripts report to the mode.

use crate::grid::Cell;

/// Something that happened in a level. The mode's rules decide what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEvent {
    CoinTaken {
        value: u32,
    },
    Hit {
        damage: u32,
    },
    /// A hit that leaves nothing behind.
    Destroyed,
    CheckpointReached {
        tile: Cell,
    },
    GoalReached,
    /// A hero is in a puzzle's way, and is to be stood on this cell of the room.
    CarriedOut {
        hero: usize,
        to: Cell,
    },
    /// What a room asks for is done, so its exits open.
    RoomSolved,
}
