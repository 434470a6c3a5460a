//! Finding room for a hero that is put down somewhere else than at the level's start.

use super::{Area, Run, Terrain, hit_areas};
use crate::space::{TILE_PIXELS, Vec2, place_of};
use fyrox::core::pool::Handle;
use fyrox::plugin::error::GameError;
use fyrox::scene::{graph::Graph, node::Node};
use rules::grid::Cell;

/// A body that leans on a wall may be this far inside it, in tiles.
const GIVE: f32 = 2.0 / TILE_PIXELS;

/// `wanted` if the hero fits there, or else the middle of the nearest open tile.
pub fn room_near(
    graph: &Graph,
    run: &Run,
    hero: Handle<Node>,
    wanted: Vec2,
) -> Result<Vec2, GameError> {
    // The bounds take in any sky that the mode has added to the tiles.
    let corners = [
        run.bounds().min.add_scalar(0.5),
        run.bounds().max.add_scalar(-0.5),
    ];
    let terrain = Terrain::read_with_room(graph, &corners).map_err(GameError::str)?;
    let middle = |cell: Cell| terrain.to_world(cell.centre());

    let here = Cell::containing(terrain.to_grid(wanted));
    let is_in_the_way = |cell: Cell| {
        let (wall, shift) = (
            Area::square(middle(cell), 0.5 - GIVE),
            wanted - place_of(&graph[hero]),
        );
        terrain.walls.is_wall(cell)
            && hit_areas(graph, hero).any(|area| area.would_touch(area.centre + shift, &wall))
    };
    let mut around = Cell::AROUND.iter().map(|&(dx, dy)| here.step(dx, dy));
    if !terrain.walls.is_wall(here) && !around.any(is_in_the_way) {
        return Ok(wanted);
    }

    // From very far away, rounding would make all tiles equally near.
    let wanted = wanted.sup(&run.bounds().min).inf(&run.bounds().max);
    let open = terrain.walls.iter().filter(|(_, is_wall)| !is_wall);
    open.map(|(cell, _)| middle(cell))
        .min_by(|a, b| (a - wanted).norm().total_cmp(&(b - wanted).norm()))
        .ok_or_else(|| GameError::str("it has no open tile"))
}
