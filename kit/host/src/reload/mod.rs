//! The game as a plugin that follows its source files.
//!
//! The engine's own reloader misses most rebuilds on Linux. This one builds the library itself,
//! loads each build under a new name, and never unloads one: the engine may still hold closures and
//! vtables from it.

mod game;
mod library;
mod renames;

pub use game::{PerkJudge, ReloadableGame};
pub use renames::{carry_values, note_fields};
