//! What a dungeon's level and its rooms are made of.

use check::palette::{Ground, Palette, Part};
use dungeon::{DungeonHero, DungeonLevel, Journey, RoomCard};

pub const LEVEL: Palette = Palette::of::<DungeonLevel>("dungeon", "Dungeon", Ground::Assembled)
    .with_parts(&[
        Part::one::<DungeonHero>("hero", "dungeon/hero"),
        Part::one::<Journey>("journey node", "dungeon/journey"),
        Part::CAMERA,
    ]);

/// [`crate::rooms`] knows its parts.
pub const ROOM: Palette =
    Palette::of::<RoomCard>("dungeon", "Room", Ground::Piece).with_template("room");
