//! The daily dungeon: its plan, and what is in each room. All of it follows from one seed.

pub mod board;
pub mod boon;
pub mod bot_times;
pub mod challenge;
pub mod charter;
pub mod course;
pub mod fight;
mod health;
pub mod layout;
mod legs;
mod loadout;
pub mod look;
pub mod plan;
pub mod puzzle;
pub mod records;
mod room;
pub mod schedule;
mod shuttle;
mod stay;
mod trail;
mod waves;

pub use health::Health;
pub use legs::Legs;
pub use loadout::{Loadout, Outing};
pub use room::{Depth, Doorway, Floorplan, Height, Order, PuzzleKind, Side, Tile, beside};
pub use shuttle::{Shuttle, Spot};
pub use stay::{Contents, Stay};
pub use trail::{Bookmark, Split, Trail};
pub use waves::Wave;
