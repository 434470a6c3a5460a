//! Units and directions. One world unit is one tile.
//!
//! In Fyrox's 2D view +X points left. Scripts work in those world coordinates, and whatever a
//! person writes as "rightwards" (input, Inspector fields, tile cells) passes through [`mirror`].

use fyrox::core::algebra::{Point3, Vector2};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node, tilemap::TileDefinitionHandle};
use rules::autotile::SHEET_COLUMNS;
use rules::grid::Cell;

pub type Vec2 = Vector2<f32>;

/// Art pixels to the tile.
pub const TILE_PIXELS: f32 = 16.0;

/// The picture's size in art pixels.
pub const CANVAS_PIXELS: Vec2 = Vec2::new(480.0, 270.0);

/// Half of what the camera sees, in tiles.
pub fn half_view() -> Vec2 {
    CANVAS_PIXELS / (2.0 * TILE_PIXELS)
}

/// Turns rightwards-and-upwards into world coordinates, and back.
pub fn mirror(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.x, vector.y)
}

/// The nearest place on the grid of art pixels.
pub fn snap(place: Vec2) -> Vec2 {
    place.map(|tiles| (tiles * TILE_PIXELS).round() / TILE_PIXELS)
}

/// Where a node was when this tick began. Moves show only on the next tick, so the order in which
/// scripts run never matters.
pub fn place_of(node: &Node) -> Vec2 {
    node.global_position().xy()
}

/// Puts a node at a place in the world, keeping its depth.
pub fn move_to(graph: &mut Graph, node: Handle<Node>, place: Vec2) {
    let Ok(moved) = graph.try_get_node(node) else {
        return;
    };
    let to_parent = graph
        .try_get_node(moved.parent())
        .ok()
        .and_then(|parent| parent.global_transform().try_inverse());
    let world = Point3::new(place.x, place.y, moved.global_position().z);
    let local = to_parent
        .map_or(world, |to_parent| to_parent.transform_point(&world))
        .coords;
    if **moved.local_transform().position() != local {
        graph[node].local_transform_mut().set_position(local);
    }
}

/// The tile whose centre is nearest, counted rightwards and upwards from the origin. It is the cell
/// that the editor shows at the cursor, and the one that a message gives for a place.
pub fn tile_at(place: Vec2) -> Cell {
    Cell::containing(mirror(place).add_scalar(0.5).into())
}

/// The tile for a picture of a sheet on a tile set's first page, counted in reading order.
pub fn tile_of(picture: u8) -> TileDefinitionHandle {
    TileDefinitionHandle::new(
        0,
        0,
        (picture % SHEET_COLUMNS).into(),
        -1 - i16::from(picture / SHEET_COLUMNS),
    )
}
