//! What the palette offers for one of the dungeon's rooms.

use check::content::{has, root_of};
use check::palette::Group;
use dungeon::RoomMarker;
use dungeon::fight::{Boss, Enemy};
use dungeon::sight::Cutaway;
use dungeon_rules::layout::Mark;
use dungeon_tools::rooms::starter::marker_file;
use dungeon_tools::rooms::{prefabs_in, style_files};
use fyrox::core::TypeUuidProvider;
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;
use sim::declared::{Declared, Role, declared};
use sim::scripts::Sprite;
use std::path::{Path, PathBuf};
use workshop::level::prefab::{Marker, Prefab, Shelf};

/// Any other script belongs to a door, a course or a puzzle, and works only if the game put it there.
fn stands_alone(root: &Node) -> bool {
    let own = [
        Cutaway::type_uuid(),
        RoomMarker::type_uuid(),
        Sprite::type_uuid(),
    ];
    let is_trap = |it: &dyn Declared| {
        matches!(it.role(), Some(Role::Hazard(_))) || it.route().is_some() || it.beat().is_some()
    };
    root.scripts()
        .all(|script| own.contains(&script.id()) || declared(script).is_some_and(is_trap))
}

/// A style with no folder of its own borrows from all the others.
fn props_of(style: Option<&Path>) -> Vec<PathBuf> {
    let folder_of = |style: &Path| style.file_stem().map(prefabs_in).unwrap_or_default();
    let own = style.map(folder_of).filter(|own| !own.is_empty());
    own.unwrap_or_else(|| (style_files().iter().flat_map(|other| folder_of(other))).collect())
}

fn enemy_marker(shelf: Shelf) -> Option<Marker> {
    let script = RoomMarker::default();
    Some(Marker {
        model: shelf.load(&[marker_file(Mark::Enemy)]).pop()?,
        script: RoomMarker::type_uuid(),
        field: sim::field!(script.enemy),
        advice: "Click the floor or an enemy marker, and this enemy will come there. Esc puts the tool away.",
    })
}

pub fn prefabs(style: Option<&Path>, shelf: Shelf) -> Vec<Prefab> {
    let markers = Mark::ALL.map(|(mark, _)| marker_file(mark));
    let models = shelf.load(&[&markers[..], &prefabs_in("enemies"), &props_of(style)].concat());
    let marker = enemy_marker(shelf);
    let offer = |model: ModelResource| {
        let (name, group, is_enemy) = root_of(&model, |root| {
            // A boss is named by its style's fight kit.
            let is_enemy = has::<Enemy>(root) && !has::<Boss>(root);
            let name = root.name().trim_end_matches(" Marker").to_owned();
            (is_enemy || stands_alone(root)).then(|| (name, Group::in_piece(root), is_enemy))
        })??;
        let prefab = Prefab::new(model, name, group);
        Some(if is_enemy {
            prefab.placed_as(marker.clone()?)
        } else {
            prefab
        })
    };
    models.into_iter().filter_map(offer).collect()
}
