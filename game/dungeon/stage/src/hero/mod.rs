//! The hero, of which each player gets a copy.

mod looks;
mod moves;
mod script;
mod tick;
mod wounds;

pub use script::{Action, DungeonHero};
pub use wounds::Blow;
