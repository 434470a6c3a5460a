//! Which rooms a dungeon has, and how they are joined.

mod draw;
mod layout;
mod rooms;
mod solver;

pub use draw::Deck;
pub use rooms::{Door, KeyId, Passage, Plan, Room, RoomId, RoomKind};
pub use solver::{Flaw, solve};
