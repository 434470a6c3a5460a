//! Block puzzles: their files, a solver for the fewest pushes, and the dungeon's library.

mod board;
mod collection;
mod geometry;
pub mod library;
mod moves;
pub mod report;
mod solver;

pub use board::{Board, BoardError};
pub use collection::{MAX_FILE_BYTES, read_boards};
pub use geometry::{Direction, Orientation, Square};
pub use library::{Grade, Library, LibraryError, Puzzle};
pub use moves::{Move, Moves};
pub use solver::{Limit, Limits, Outcome, solve};
