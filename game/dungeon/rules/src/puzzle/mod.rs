//! The four puzzles: a generator and a state machine for each.
//!
//! A generator puts a puzzle in its starting state on the markers of a layout that has no flaws.
//! The puzzle is then told, on every tick, where each [`Visitor`] is. Once solved, it stays so.
//! `finish` solves it outright, for a room that the party comes back to.

pub mod blocks;
pub mod braziers;
mod hall;
mod pen;
pub mod plates;
pub mod runes;
mod visitor;
pub mod walk;

pub use hall::Hall;
pub use visitor::Visitor;
