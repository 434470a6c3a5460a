//! Things that stand where they should not, and holes in the terrain.

use super::paths;
use super::warning::{Warning, WarningKind};
use crate::content::{Content, has};
use crate::palette::{Ground, Group};
use fyrox::scene::{node::Node, tilemap::TileMap};
use pathfinding::prelude::bfs_reach;
use rules::grid::{Cell, WallGrid};
use sim::declared::{Fact, Role, facts_of, of_node};
use sim::scripts::Walls;
use sim::space::{Vec2, place_of};
use sim::{Terrain, hit_areas};
use std::collections::HashSet;

/// A moving hazard is tried at this many places to the tile, and at so many in all.
const LOOKS_PER_TILE: f32 = 4.0;
const MOST_LOOKS: f32 = 600.0;

pub fn find(content: Content, ground: Ground) -> Vec<Warning> {
    if ground == Ground::Piece {
        // Its mode has rules of its own for the rest, and for terrain that cannot be used.
        let paths = Terrain::read(content.graph).map(|it| paths::into_walls(content, &it));
        return paths.unwrap_or_default();
    }
    if !matches!(ground, Ground::Floor | Ground::Platforms) {
        return Vec::new();
    }
    let walls = (content.with::<Walls>())
        .find(|node| node.cast::<TileMap>().is_some())
        .unwrap_or(&content.graph[content.root]);
    let terrain = match Terrain::read(content.graph) {
        Ok(terrain) => terrain,
        Err(cause) => {
            let message = format!("The terrain cannot be used: {cause}.");
            return vec![Warning::on(walls, WarningKind::BadTerrain, message).at(None)];
        }
    };
    let mut warnings: Vec<_> = (content.nodes())
        .filter_map(|node| inside_wall(content, ground, &terrain, node))
        .collect();
    warnings.extend(paths::into_walls(content, &terrain));
    warnings.extend(hazards_on_checkpoints(content, ground));

    let start = content.heroes().next().map(place_of);
    let gaps = match (ground, start) {
        (Ground::Floor, Some(start)) => {
            ways_out(&terrain.walls, Cell::containing(terrain.to_grid(start)))
        }
        (Ground::Platforms, _) => holes_in_the_sides(&terrain.walls),
        _ => Vec::new(),
    };
    warnings.extend(first_of_each_stretch(gaps).map(|gap| {
        let message = "There is a gap in the outer wall. Paint a wall across it.";
        Warning::on(walls, WarningKind::GapInOuterWall, message)
            .at(Some(terrain.to_world(gap.centre())))
    }));
    warnings
}

fn inside_wall(
    content: Content,
    ground: Ground,
    terrain: &Terrain,
    node: &Node,
) -> Option<Warning> {
    let wall_at = |place: Vec2| terrain.walls.get(Cell::containing(terrain.to_grid(place)));
    let place = place_of(node);
    let must_be_open = match Group::of(node) {
        Group::Start | Group::Goal | Group::Checkpoints | Group::Coins | Group::Hints => true,
        Group::Machines => facts_of(node)
            .iter()
            .any(|(_, it)| matches!(it, Fact::Trigger(_) | Fact::Paired { .. })),
        // A saw may stick out of a wall, or come out of it.
        Group::Hazards if !has::<Walls>(node) && of_node(node, |it| it.route()).is_none() => {
            hit_areas(content.graph, node.handle()).all(|area| {
                let tips =
                    Cell::SIDES.map(|(x, y)| Vec2::new(x as f32, y as f32) * area.reach * 0.9);
                tips.iter()
                    .all(|tip| wall_at(area.centre + tip) != Some(false))
            })
        }
        _ => false,
    };
    let is_above_the_tiles = ground == Ground::Platforms && place.y > terrain.bounds().min.y;
    let message = match wall_at(place) {
        Some(true) => "It is inside a wall. Move it into the open, or erase the wall.",
        None if !is_above_the_tiles => {
            "It is outside the level. Move it in, or paint ground under it."
        }
        _ => return None,
    };
    must_be_open.then(|| Warning::on(node, WarningKind::InsideWall, message))
}

fn hazards_on_checkpoints(content: Content, ground: Ground) -> Vec<Warning> {
    let areas = |node: &Node| hit_areas(content.graph, node.handle());
    let Some(body) = content.heroes().flat_map(areas).next() else {
        return Vec::new();
    };
    let stops: Vec<_> = content
        .heroes()
        .chain(content.with_role(|it| matches!(it, Role::Checkpoint(_))))
        .collect();
    let mut warnings = Vec::new();
    for hazard in content.with_role(|it| matches!(it, Role::Hazard(_))) {
        let travel = of_node(hazard, |it| it.route()).map_or(Vec2::zeros(), |it| it.way);
        let looks = (travel.norm() * LOOKS_PER_TILE)
            .ceil()
            .clamp(1.0, MOST_LOOKS);
        let hit_areas: Vec<_> = areas(hazard).collect();
        let touches = |stop: &&&Node| {
            // A hero that has settled stands a little lower than it appears.
            let sinking = if ground == Ground::Platforms {
                body.reach / 4.0
            } else {
                0.0
            };
            let places = [0.0, sinking].map(|down| place_of(stop) - Vec2::y() * down);
            let mut way = (0..=looks as u32).map(|look| travel * (look as f32 / looks));
            way.any(|moved| {
                (hit_areas.iter()).any(|area| {
                    places
                        .iter()
                        .any(|place| body.would_touch(place - moved, area))
                })
            })
        };
        warnings.extend(stops.iter().filter(touches).map(|stop| {
            let name = stop.name();
            let message =
                format!("It would hit a hero that appears at \"{name}\". Move one of the two.");
            Warning::on(hazard, WarningKind::HazardOnCheckpoint, message)
        }));
    }
    warnings
}

fn around(cell: &Cell) -> impl Iterator<Item = Cell> + use<> {
    Cell::SIDES.map(|(x, y)| cell.step(x, y)).into_iter()
}

/// The cells at the level's edge that can be walked to.
fn ways_out(walls: &WallGrid, start: Cell) -> Vec<Cell> {
    if walls.is_wall(start) {
        return Vec::new();
    }
    let reached = bfs_reach(start, |cell| {
        around(cell).filter(|&next| !walls.is_wall(next))
    });
    reached
        .filter(|cell| around(cell).any(|next| walls.get(next).is_none()))
        .collect()
}

/// The sky and pits are open on purpose, so only a hole with wall above and below it counts.
fn holes_in_the_sides(walls: &WallGrid) -> Vec<Cell> {
    let mut holes = Vec::new();
    for x in [0, walls.width() - 1] {
        let mut solid = (0..walls.height()).filter(|&y| walls.is_wall(Cell { x, y }));
        if let (Some(low), Some(high)) = (solid.next(), solid.next_back()) {
            holes.extend(
                (low..high)
                    .map(|y| Cell { x, y })
                    .filter(|&cell| !walls.is_wall(cell)),
            );
        }
    }
    holes
}

fn first_of_each_stretch(mut cells: Vec<Cell>) -> impl Iterator<Item = Cell> {
    cells.sort_by_key(|cell| (cell.x, cell.y));
    let mut left: HashSet<_> = cells.iter().copied().collect();
    cells.into_iter().filter(move |first| {
        let is_new = left.contains(first);
        if is_new {
            let stretch = bfs_reach(*first, |cell| {
                around(cell).filter(|next| left.contains(next))
            });
            Vec::from_iter(stretch)
                .iter()
                .for_each(|cell| _ = left.remove(cell));
        }
        is_new
    })
}
