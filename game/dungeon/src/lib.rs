//! The daily dungeon: rooms seen from above at an angle, and a hero that jumps.
//!
//! One [`Room`] is in the scene at a time, and this crate decides which. What is in it comes from
//! crates of their own, so that a change to one script builds few others again.

mod boons;
mod challenge;
mod entering;
mod flow;
mod hall;
mod journey;
mod mode;
mod presented;
mod recorded;
mod tracker;
mod widgets;

pub use dungeon_fight as fight;
pub use dungeon_rules::{Contents, Stay};
pub use dungeon_screens::{self as screens, sight};
pub use dungeon_stage::{
    Door, DoorState, Drawing, DungeonCharter, DungeonHero, DungeonLevel, DungeonStyle, Footing,
    Journey, Progress, Room, RoomCard, RoomMarker, bookmark, catalogue, cell_at, clock, middle_of,
    party,
};
pub use dungeon_trials::{Find, Fountain, course, puzzle};
pub use entering::enter;
pub use mode::Dungeon;
