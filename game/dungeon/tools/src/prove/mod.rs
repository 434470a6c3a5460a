//! Proofs by bots: of a level, of a room, and of many seeds' courses and dungeons.

mod clear_check;
pub mod courses;
pub mod dungeons;
mod gauge;
mod room;

pub(crate) use clear_check::BotsClearIt;
