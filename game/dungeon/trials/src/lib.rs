//! What is in the rooms that have no fight: jump courses, puzzles, finds and fountains.

pub mod course;
mod find;
mod fountain;
pub mod puzzle;

pub use find::{Find, Guise};
pub use fountain::Fountain;

pub fn register(scripts: &sim::declared::ScriptList) {
    scripts
        .add_all(course::register)
        .add_all(puzzle::register)
        .add::<Find>("Dungeon Find")
        .add::<Fountain>("Dungeon Fountain");
}
