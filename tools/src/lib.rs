//! Headless runs, bots and sketches. They stay outside the reloaded library, so that it builds fast.

pub mod balance;
pub mod bot;
pub mod check;
pub mod dungeon_map;
pub mod headless;
pub mod job;
pub mod jump_arc;
pub mod kit;
pub mod naming;
pub mod new_level;
pub mod prove;
pub mod reflect;
pub mod rooms;
mod sheet;
pub mod sketch;
pub mod verify;
pub mod warnings;
