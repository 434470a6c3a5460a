//! What every room of the dungeon has: its ground, doors and style, and the party that is in it.

mod arena;
mod bookmark;
mod card;
pub mod catalogue;
mod charter;
pub mod compass;
mod copying;
mod danger;
mod door;
mod drawing;
mod footing;
pub mod height;
mod hero;
mod journey;
mod lacking;
mod level;
mod masonry;
pub mod party;
pub mod perks;
mod room;
mod stance;
mod style;

pub use arena::{Arena, FOOT, Gait};
pub use bookmark::{bookmark, clock};
pub use card::{RoomCard, RoomMarker};
pub use charter::DungeonCharter;
pub use danger::Danger;
pub use door::{Door, DoorState};
pub use drawing::Drawing;
pub use footing::Footing;
pub use hero::{Action, DungeonHero};
pub use journey::{Journey, Progress};
pub use level::DungeonLevel;
pub use room::{Room, cell_at, middle_of};
pub use style::DungeonStyle;

pub fn register(scripts: &sim::declared::ScriptList) {
    scripts
        .add::<catalogue::Catalogue>("Dungeon Catalogue")
        .add::<DungeonCharter>("Dungeon Charter")
        .add::<Door>("Dungeon Door")
        .add::<Footing>("Dungeon Footing")
        .add_declared::<DungeonHero>("Dungeon Hero")
        .add::<Journey>("Dungeon Journey")
        .add_declared::<DungeonLevel>("Dungeon Level")
        .add::<RoomCard>("Dungeon Room Card")
        .add_declared::<RoomMarker>("Dungeon Room Marker")
        .add_declared::<DungeonStyle>("Dungeon Style");
}
