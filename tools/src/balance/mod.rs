//! How the modes treat bots that have a person's limits.

pub mod dungeon;
pub mod gauntlet;
pub mod plot;
pub mod words;

pub use gauntlet::{Career, MOST_RUNS, Report, career};
