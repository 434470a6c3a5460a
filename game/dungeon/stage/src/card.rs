//! What a room's prefab says of itself: its card and its markers.

use dungeon_rules::layout::Purpose;
use dungeon_rules::{Depth, PuzzleKind};
use sim::scripts::prelude::*;

/// On a prefab's root, makes it a room of the dungeon. Save it under data/rooms, and the
/// generator will use it for every kind of room that is ticked. Daily dungeons have it from the day
/// that it is scheduled for.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e8b6d14-72c9-4f05-a1d3-6b90c4e70002")]
#[visit(optional)]
pub struct RoomCard {
    /// A prefab with the Dungeon Style script.
    pub style: InheritableVariable<Option<ModelResource>>,
    /// It can be the first room.
    pub start: InheritableVariable<bool>,
    /// It can hold a fight. It needs four enemy markers or more.
    pub fight: InheritableVariable<bool>,
    /// It can be a quiet room. The fountain stands on a find marker.
    pub rest: InheritableVariable<bool>,
    /// It can be a side room. The key or the treasure lies on a find marker.
    pub side: InheritableVariable<bool>,
    /// It can be the last room. It needs a boss marker, and two enemy markers or more.
    pub boss: InheritableVariable<bool>,
    /// It can hold the brazier puzzle. It needs a mural marker, and four brazier markers or more.
    pub braziers: InheritableVariable<bool>,
    /// It can hold the timed plates. It needs four plate markers or more.
    pub plates: InheritableVariable<bool>,
    /// It can hold the rune ring. It needs a ring of rune markers: 5 early, 7 in the middle, 8 late.
    pub runes: InheritableVariable<bool>,
    /// It can hold the block puzzle. It needs a pen marker.
    pub blocks: InheritableVariable<bool>,
    /// It can come near the start of a dungeon.
    pub early: InheritableVariable<bool>,
    /// It can come in the middle of a dungeon.
    pub middle: InheritableVariable<bool>,
    /// It can come at the end of a dungeon.
    pub late: InheritableVariable<bool>,
}

impl Default for RoomCard {
    fn default() -> Self {
        Self {
            style: None.into(),
            start: false.into(),
            fight: false.into(),
            rest: false.into(),
            side: false.into(),
            boss: false.into(),
            braziers: false.into(),
            plates: false.into(),
            runes: false.into(),
            blocks: false.into(),
            early: true.into(),
            middle: true.into(),
            late: true.into(),
        }
    }
}

impl RoomCard {
    /// The box that is ticked for a kind of room.
    pub fn box_for(&self, purpose: Purpose) -> (Field, bool) {
        match purpose {
            Purpose::Start => (field!(self.start), *self.start),
            Purpose::Fight => (field!(self.fight), *self.fight),
            Purpose::Rest => (field!(self.rest), *self.rest),
            Purpose::Side => (field!(self.side), *self.side),
            Purpose::Boss => (field!(self.boss), *self.boss),
            Purpose::Puzzle(PuzzleKind::Braziers) => (field!(self.braziers), *self.braziers),
            Purpose::Puzzle(PuzzleKind::Plates) => (field!(self.plates), *self.plates),
            Purpose::Puzzle(PuzzleKind::Runes) => (field!(self.runes), *self.runes),
            Purpose::Puzzle(PuzzleKind::Blocks) => (field!(self.blocks), *self.blocks),
        }
    }

    pub fn purposes(&self) -> Vec<Purpose> {
        let purposes = Purpose::ALL.into_iter().map(|(purpose, _)| purpose);
        purposes.filter(|&it| self.box_for(it).1).collect()
    }

    pub fn depths(&self) -> Vec<Depth> {
        let is_ticked = |depth: &Depth| [*self.early, *self.middle, *self.late][*depth as usize];
        Depth::ALL.into_iter().filter(is_ticked).collect()
    }
}

impl ScriptTrait for RoomCard {}

/// Tells the generator what may go on a room's tile. It is not seen in the game.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e8b6d14-72c9-4f05-a1d3-6b90c4e70003")]
#[visit(optional)]
pub struct RoomMarker {
    /// One of socket, enemy, boss, find, brazier, mural, plate, rune and pen.
    pub kind: InheritableVariable<String>,
    /// On an enemy marker, the prefab of the enemy that comes here. If this is empty, the fight
    /// picks one of the style's.
    pub enemy: InheritableVariable<Option<ModelResource>>,
}

impl ScriptTrait for RoomMarker {}

impl Declared for RoomMarker {
    fn role(&self) -> Option<Role> {
        Some(Role::Marker)
    }
}
