//! Paths that run into a wall.

use super::warning::{Warning, WarningKind};
use crate::content::Content;
use fyrox::scene::node::Node;
use rules::grid::Cell;
use sim::declared::{Fact, facts_of, of_node};
use sim::space::{Vec2, mirror, place_of};
use sim::{Area, Terrain, colliders};

/// A path is tried at this many places to the tile.
const LOOKS_PER_TILE: f32 = 4.0;
/// How deep the middle of a thing that is not solid may be in a wall, in tiles. A saw is often half sunk.
const SINKING: f32 = 0.25;
/// How far a solid thing may overlap a wall, in tiles.
const GRAZING: f32 = 0.1;

pub fn into_walls(content: Content, terrain: &Terrain) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for node in content.nodes() {
        for (way, cure) in ways_of(node) {
            warnings.extend(first_wall(content, terrain, node, way).map(|wall| {
                let message = format!(
                    "Its path runs into a wall there. {cure}, or erase the wall. If it is meant to hide in the wall, start it there."
                );
                Warning::on(node, WarningKind::PathIntoWall, message)
                    .at(Some(terrain.to_world(wall.centre())))
            }));
        }
    }
    warnings
}

/// Each in world coordinates, with what to do about it.
fn ways_of(node: &Node) -> Vec<(Vec2, String)> {
    let mut ways = Vec::new();
    for (_, fact) in facts_of(node) {
        match fact {
            // A gate opens by sliding out of the way, and that is usually into a wall.
            Fact::Triggered { .. } => return Vec::new(),
            Fact::Travels(field, travel) => {
                ways.push((mirror(travel), format!("Shorten its {}", field.label())));
            }
            _ => {}
        }
    }
    if ways.is_empty() {
        ways.extend(of_node(node, |it| it.route()).map(|it| (it.way, "Shorten the path".into())));
    }
    ways
}

/// `None` for a thing that starts in a wall too, since that is meant to come out of it.
fn first_wall(content: Content, terrain: &Terrain, node: &Node, way: Vec2) -> Option<Cell> {
    let solids = colliders(content.graph, node.handle()).filter_map(Area::of_solid);
    let solids = Vec::from_iter(solids);
    let wall_after = |moved: Vec2| match solids.is_empty() {
        true => wall_around(terrain, place_of(node) + moved),
        false => {
            (solids.iter()).find_map(|it| wall_across(terrain, &it.moved(it.centre + moved, 0.0)))
        }
    };
    if !way.norm().is_normal() || wall_after(Vec2::zeros()).is_some() {
        return None;
    }
    // Any further, and it has left the level.
    let length = (way.norm()).min((terrain.walls.width() + terrain.walls.height()) as f32);
    let (way, looks) = (way.normalize() * length, (length * LOOKS_PER_TILE).ceil());
    (1..=looks as u32).find_map(|look| wall_after(way * (look as f32 / looks)))
}

/// The wall that a point is deep inside.
fn wall_around(terrain: &Terrain, place: Vec2) -> Option<Cell> {
    let cell_at = |place| Cell::containing(terrain.to_grid(place));
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let corners = corners.map(|(x, y)| cell_at(place + Vec2::new(x, y) * SINKING));
    (corners
        .iter()
        .all(|&it| terrain.walls.get(it) == Some(true)))
    .then(|| cell_at(place))
}

/// The nearest wall that a shape overlaps.
fn wall_across(terrain: &Terrain, area: &Area) -> Option<Cell> {
    let [a, b] = (area.corners()).map(|it| Cell::containing(terrain.to_grid(it)));
    let span = |a: i32, b: i32, size: i32| a.min(b).max(0)..=a.max(b).min(size - 1);
    let columns = span(a.x, b.x, terrain.walls.width());
    let rows = span(a.y, b.y, terrain.walls.height());
    let centre = |cell: Cell| terrain.to_world(cell.centre());
    let distance = |&cell: &Cell| (centre(cell) - area.centre).norm();
    rows.flat_map(|y| columns.clone().map(move |x| Cell { x, y }))
        .filter(|&cell| terrain.walls.is_wall(cell))
        .filter(|&cell| area.would_touch(area.centre, &Area::square(centre(cell), 0.5 - GRAZING)))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
