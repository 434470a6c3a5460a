//! The rules of the dungeon's rooms, each put on the node that breaks it.

use super::{Kind, Warning};
use crate::reflect::{Content, field, field_of_prefab, has};
use crate::rooms::{Census, looks};
use fyrox::engine::Engine;
use fyrox::resource::model::ModelResource;
use game::dungeon::{Drawing, DungeonStyle, RoomMarker};
use rules::dungeon::layout::{self, Flaw, Mark};
use std::path::Path;

pub fn flaws(content: Content) -> Vec<Warning> {
    let root = &content.graph[content.root];
    let drawing = match Drawing::read(content.graph, content.root) {
        Ok(drawing) => drawing,
        Err(cause) => {
            let message = format!("The room cannot be used: {cause}.");
            let mut nodes = content.nodes().skip(1);
            return vec![
                match nodes.find(|node| cause.contains(&format!("\"{}\"", node.name()))) {
                    Some(named) => Warning::on(named, Kind::BadRoom, message),
                    None => Warning::on(root, Kind::BadTerrain, message).at(None),
                },
            ];
        }
    };
    let markers = || drawing.layout.markers.iter().zip(&drawing.markers);
    let blame = |Flaw { cell, advice }| {
        // Of two on a tile, it is the one that the advice names, and the later of two alike.
        let marker = (markers().filter(|((_, at), _)| Some(*at) == cell))
            .max_by_key(|((mark, _), _)| str::contains(&advice, mark.name()))
            .map(|(_, &marker)| marker);
        let ground = cell.and(looks::tile_map(content, looks::WALLS));
        let node = marker.or(ground).map_or(root, |node| &content.graph[node]);
        Warning::on(node, Kind::BadRoom, advice).at(cell.map(|cell| drawing.place_of(cell)))
    };
    let mut warnings: Vec<_> = drawing.layout.flaws().into_iter().map(blame).collect();
    for (&(mark, _), &marker) in markers() {
        let marker = &content.graph[marker];
        let enemy = field::<RoomMarker, Option<ModelResource>>(marker, "enemy").flatten();
        if enemy.is_some() && mark != Mark::Enemy {
            let message = "Only an enemy marker can name an Enemy. Empty that field; the boss is named by the style's fight kit.";
            warnings.push(Warning::on(marker, Kind::BadRoom, message));
        }
    }
    warnings
}

/// What shows only when a style is seen beside all the rooms. It gives none for another scene.
pub fn of_style(
    content: Content,
    file: &Path,
    census: &mut Census,
    engine: &Engine,
) -> Vec<Warning> {
    let root = &content.graph[content.root];
    if !has::<DungeonStyle>(root) {
        return Vec::new();
    }
    census.renew(engine);
    let warn = |kind, message: String| Warning::on(root, kind, message).at(None);
    let is_this = |style: &str| Path::new(style) == file;
    let entries = census.entries();
    let gaps = layout::gaps(&entries).into_iter();
    let mut warnings: Vec<_> = (gaps.filter(|gap| is_this(&gap.style)))
        .map(|gap| warn(Kind::MissingRoom, gap.to_string()))
        .collect();
    if !entries.iter().any(|entry| is_this(&entry.style)) {
        let message = "No room has this style, so no dungeon does. With New level, make it a room of each kind.";
        warnings.push(warn(Kind::MissingRoom, message.into()));
    }
    let name = field::<DungeonStyle, String>(root, "name");
    let namesake = census.rooms().find(|(entry, style)| {
        !is_this(&entry.style) && field_of_prefab::<DungeonStyle, String>(style, "name") == name
    });
    warnings.extend(namesake.map(|(entry, _)| {
        let message = format!(
            "{} has the same Name, so the two would share their rewards. Give the newer one another.",
            entry.style
        );
        warn(Kind::SparePart, message)
    }));
    warnings
}
