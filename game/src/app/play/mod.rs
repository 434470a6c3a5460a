//! The run on stage, and keeping it up to date as files are saved.

pub mod live;
pub mod memory;
pub mod news;
pub mod pace;
pub mod perks;
pub mod playtest;
pub mod session;
pub mod stage;
