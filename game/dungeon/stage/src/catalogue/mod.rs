//! The rooms that dungeons are built from.

mod loading;
mod parts;
mod periods;
mod script;

pub use loading::{entries, room_files};
pub use parts::Rooms;
pub use periods::schedule_troubles;
pub use script::{Catalogue, Dawn, Pick, choose_style};
