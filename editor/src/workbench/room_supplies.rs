//! What the palette offers for one of the dungeon's rooms.

use super::supplies::{Prefab, loaded, pictures_of};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::TypeUuidProvider;
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;
use game::dungeon::fight::{Boss, Enemy};
use game::dungeon::{RoomMarker, sight::Cutaway};
use game::scripts::{Hazard, Patrol, Pulse, Sprite};
use rules::dungeon::layout::Mark;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tools::kit::Group;
use tools::reflect::{has, root_of};
use tools::rooms::{prefabs_in, starter::marker_file, style_files};

/// Any other script belongs to a door, a course or a puzzle, and works only if the game put it there.
fn stands_alone(root: &Node) -> bool {
    let scripts = [
        Cutaway::type_uuid(),
        Hazard::type_uuid(),
        Patrol::type_uuid(),
        Pulse::type_uuid(),
        RoomMarker::type_uuid(),
        Sprite::type_uuid(),
    ];
    root.scripts().all(|script| scripts.contains(&script.id()))
}

/// A style with no folder of its own borrows from all the others.
fn props_of(style: Option<&Path>) -> Vec<PathBuf> {
    let folder_of = |style: &Path| style.file_stem().map(prefabs_in).unwrap_or_default();
    let own = style.map(folder_of).filter(|own| !own.is_empty());
    own.unwrap_or_else(|| (style_files().iter().flat_map(|other| folder_of(other))).collect())
}

pub fn prefabs(
    style: Option<&Path>,
    resources: &ResourceManager,
    patience: Duration,
) -> Vec<Prefab> {
    let markers = Mark::ALL.map(|(mark, _)| marker_file(mark));
    let files = [&markers[..], &prefabs_in("enemies"), &props_of(style)].concat();
    let models = loaded(&files, resources, patience);
    let enemy_marker = loaded(&[marker_file(Mark::Enemy)], resources, patience).pop();
    let offer = |model: ModelResource| {
        let pictures = pictures_of(&model);
        let (name, group, is_enemy) = root_of(&model, |root| {
            // A boss is named by its style's fight kit.
            let is_enemy = has::<Enemy>(root) && !has::<Boss>(root);
            (is_enemy || stands_alone(root)).then(|| {
                (
                    root.name().trim_end_matches(" Marker").to_owned(),
                    Group::in_room(root),
                    is_enemy,
                )
            })
        })??;
        let (model, enemy) = match is_enemy {
            true => (enemy_marker.clone()?, Some(model)),
            false => (model, None),
        };
        Some(Prefab {
            model,
            name,
            group,
            pictures,
            emblem: Vec::new(),
            is_unique: false,
            is_block: false,
            enemy,
        })
    };
    let mut prefabs: Vec<_> = models.into_iter().filter_map(offer).collect();
    prefabs.sort_by_key(|prefab| prefab.group);
    prefabs
}
