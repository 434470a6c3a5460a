//! The rules of the dungeon's rooms, each put on the node that breaks it.

use crate::rooms::{Census, looks};
use check::content::Content;
use check::warnings::{Survey, Warning, WarningKind};
use dungeon::{Drawing, DungeonStyle, RoomMarker};
use dungeon_rules::layout;
use dungeon_rules::layout::{Flaw, Mark};
use sim::assets::Assets;
use sim::declared::{copy_of, copy_of_prefab};
use std::path::Path;

const BAD_ROOM: WarningKind = WarningKind::Own("bad_room");
const MISSING_ROOM: WarningKind = WarningKind::Own("missing_room");

pub fn flaws(content: Content) -> Vec<Warning> {
    let root = &content.graph[content.root];
    let drawing = match Drawing::read(content.graph, content.root) {
        Ok(drawing) => drawing,
        Err(cause) => {
            let message = format!("The room cannot be used: {cause}.");
            let mut nodes = content.nodes().skip(1);
            return vec![
                match nodes.find(|node| cause.contains(&format!("\"{}\"", node.name()))) {
                    Some(named) => Warning::on(named, BAD_ROOM, message),
                    None => Warning::on(root, WarningKind::BadTerrain, message).at(None),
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
        Warning::on(node, BAD_ROOM, advice).at(cell.map(|cell| drawing.place_of(cell)))
    };
    let mut warnings: Vec<_> = drawing.layout.flaws().into_iter().map(blame).collect();
    for (&(mark, _), &marker) in markers() {
        let marker = &content.graph[marker];
        let enemy = copy_of::<RoomMarker>(marker).and_then(|it| it.enemy.take());
        if enemy.is_some() && mark != Mark::Enemy {
            let message = "Only an enemy marker can name an Enemy. Empty that field; the boss is named by the style's fight kit.";
            warnings.push(Warning::on(marker, BAD_ROOM, message));
        }
    }
    warnings
}

/// What shows only when a style is seen beside all the rooms. It gives none for another scene.
impl Survey for Census {
    fn of_file(&mut self, content: Content, file: &Path, assets: &Assets) -> Vec<Warning> {
        let root = &content.graph[content.root];
        let Some(own) = copy_of::<DungeonStyle>(root) else {
            return Vec::new();
        };
        self.renew(assets);
        let warn = |kind, message: String| Warning::on(root, kind, message).at(None);
        let is_this = |style: &str| Path::new(style) == file;
        let entries = self.entries();
        let gaps = layout::gaps(&entries).into_iter();
        let mut warnings: Vec<_> = (gaps.filter(|gap| is_this(&gap.style)))
            .map(|gap| warn(MISSING_ROOM, gap.to_string()))
            .collect();
        if !entries.iter().any(|entry| is_this(&entry.style)) {
            let message = "No room has this style, so no dungeon does. With New level, make it a room of each kind.";
            warnings.push(warn(MISSING_ROOM, message.into()));
        }
        let namesake = self.rooms().find(|(entry, style)| {
            !is_this(&entry.style)
                && copy_of_prefab::<DungeonStyle>(style).is_some_and(|it| *it.name == *own.name)
        });
        warnings.extend(namesake.map(|(entry, _)| {
        let message = format!(
            "{} has the same Name, so the two would share their rewards. Give the newer one another.",
            entry.style
        );
        warn(WarningKind::SparePart, message)
    }));
        warnings
    }
}
