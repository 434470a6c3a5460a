//! The parts of a run in a window.

pub mod levels;
pub mod perks;
pub mod playtest;
pub mod saved_files;
pub mod session;
pub mod stage;
