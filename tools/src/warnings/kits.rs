//! Empty fields of the dungeon's styles and kits, and fields that hold the wrong kind of prefab.

use super::{Kind, Warning};
use crate::reflect::{field_of, prefab_has};
use fyrox::core::reflect::Reflect;
use fyrox::core::{TypeUuidProvider, Uuid};
use fyrox::resource::{model::ModelResource, texture::TextureResource};
use fyrox::scene::{node::Node, sound::SoundBufferResource, tilemap::tileset::TileSetResource};
use fyrox::script::Script;
use game::dungeon::course::CourseKit;
use game::dungeon::fight::{Enemy, FightKit, Heart, Threat, attacks::Summon};
use game::dungeon::puzzle::{BlockPuzzle, BrazierPuzzle, PlatePuzzle, PuzzleKit, RunePuzzle};
use game::dungeon::{Door, DungeonStyle, Fountain, RoomMarker};

type Id = fn() -> Uuid;

/// Every file and word that these name is needed, but for their effects.
const KITS: [Id; 5] = [
    DungeonStyle::type_uuid,
    CourseKit::type_uuid,
    PuzzleKit::type_uuid,
    FightKit::type_uuid,
    Summon::type_uuid,
];

/// A script's field, and the script that a prefab in it must have on its root.
struct Slot(Id, &'static str, Id, &'static str);

const fn slot<Owner: TypeUuidProvider, Wanted: TypeUuidProvider>(
    field: &'static str,
    wanted: &'static str,
) -> Slot {
    Slot(Owner::type_uuid, field, Wanted::type_uuid, wanted)
}

const SLOTS: [Slot; 15] = [
    slot::<DungeonStyle, Door>("door", "a door"),
    slot::<DungeonStyle, Door>("low_door", "a door"),
    slot::<DungeonStyle, Fountain>("fountain", "a fountain"),
    slot::<DungeonStyle, CourseKit>("course_kit", "a course kit"),
    slot::<DungeonStyle, PuzzleKit>("puzzle_kit", "a puzzle kit"),
    slot::<DungeonStyle, FightKit>("fight_kit", "a fight kit"),
    slot::<PuzzleKit, BrazierPuzzle>("braziers", "a brazier puzzle"),
    slot::<PuzzleKit, PlatePuzzle>("plates", "a plate puzzle"),
    slot::<PuzzleKit, RunePuzzle>("runes", "a rune puzzle"),
    slot::<PuzzleKit, BlockPuzzle>("blocks", "a block puzzle"),
    slot::<FightKit, Enemy>("enemies", "an enemy"),
    slot::<FightKit, Enemy>("boss", "an enemy"),
    slot::<FightKit, Heart>("heart", "a heart"),
    slot::<Summon, Enemy>("enemy", "an enemy"),
    slot::<RoomMarker, Enemy>("enemy", "an enemy"),
];

/// Any script with this field is an attack that hurts, so a new one needs no list changed here.
pub const THREAT: &str = "threat";

/// What to do about it, if a field is empty.
fn remedy(value: &dyn Reflect) -> Option<&'static str> {
    let mut remedy = None;
    value.as_any(&mut |value| {
        let list = value.downcast_ref::<Vec<Option<ModelResource>>>();
        let names_no_file = matches!(value.downcast_ref(), Some(None::<ModelResource>))
            || matches!(value.downcast_ref(), Some(None::<TileSetResource>))
            || matches!(value.downcast_ref(), Some(None::<TextureResource>))
            || matches!(value.downcast_ref(), Some(None::<SoundBufferResource>))
            || list.is_some_and(|list| list.iter().all(Option::is_none));
        if names_no_file {
            remedy = Some("Drag a file into it from the Asset Browser.");
        } else if (value.downcast_ref::<String>()).is_some_and(|text| text.trim().is_empty()) {
            remedy = Some("Type one in.");
        }
    });
    remedy
}

fn holds_another_kind(script: &Script, field: &str, wanted: Uuid) -> bool {
    let one = field_of::<Option<ModelResource>>(script, field);
    let many = field_of::<Vec<Option<ModelResource>>>(script, field).unwrap_or_default();
    (one.into_iter().chain(many).flatten()).any(|prefab| prefab_has(&prefab, wanted) == Some(false))
}

pub fn find(node: &Node) -> Vec<Warning> {
    let mut messages = Vec::new();
    for script in node.scripts() {
        let is_kit = KITS.iter().any(|kit| kit() == script.id());
        script.fields_ref(&mut |fields| {
            for field in fields {
                let (name, shown) = (field.name, field.display_name);
                if (name == THREAT || is_kit && !name.ends_with("_effect"))
                    && let Some(remedy) = remedy(field.value.field_value_as_reflect())
                {
                    messages.push(format!("Its {shown} is empty. {remedy}"));
                }
                let listed = (SLOTS.iter()).find(|slot| slot.1 == name && slot.0() == script.id());
                let wanted = (listed.map(|slot| (slot.2(), slot.3)))
                    .or((name == THREAT).then(|| (Threat::type_uuid(), "a threat")));
                if let Some((wanted, what)) = wanted
                    && holds_another_kind(script, name, wanted)
                {
                    messages.push(format!(
                        "A prefab in its {shown} is not {what}. Drag in {what} from the Asset Browser."
                    ));
                }
            }
        });
    }
    let warn = |message| Warning::on(node, Kind::MissingResource, message);
    messages.into_iter().map(warn).collect()
}
