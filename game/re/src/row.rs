//! Tiles side by side that share one collider, because bodies catch on the seams between small ones.

use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::{dim2::rigidbody::RigidBody, rigidbody::RigidBodyType};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{TILE_PIXELS, place_of};

/// The nodes with script `T`, in rows that run along world X. Tiles join only if they are as the
/// prefab has them: still, upright, one tile wide and with no other script.
pub(super) fn rows_of<T: ScriptTrait>(
    graph: &Graph,
    solid: impl Fn(&T) -> Handle<Node>,
) -> Vec<Vec<Handle<Node>>> {
    let pixels = |tiles: f32| (tiles * TILE_PIXELS).round() as i64;
    let tile = |(handle, script): (Handle<Node>, &T)| {
        let (node, solid) = (&graph[handle], graph.try_get_of_type(solid(script)).ok()?);
        let ColliderShape::Cuboid(cuboid) = Collider::shape(solid) else {
            return None;
        };
        let is_plain = node.cast::<RigidBody>()?.body_type() == RigidBodyType::Static
            && node.script_count() == 1
            && (node.side_vector().xy() - Vec2::x()).norm() < 1e-3
            && cuboid.half_extents.x == 0.5
            && solid.local_transform().position().x == 0.0;
        let line = [solid.global_position().y, cuboid.half_extents.y].map(pixels);
        let along = pixels(place_of(node).x);
        is_plain.then_some(((node.parent().index(), line), along, handle))
    };
    let mut tiles: Vec<_> = scripts::all::<T>(graph).filter_map(tile).collect();
    tiles.sort_by_key(|&(line, along, _)| (line, along));
    let rows = tiles.chunk_by(|a, b| a.0 == b.0 && b.1.checked_sub(a.1) == Some(pixels(1.0)));
    rows.map(|row| row.iter().map(|&(.., node)| node).collect())
        .collect()
}

/// Makes a tile's collider cover so many tiles of its row, or switches it off for none.
pub(super) fn stretch(graph: &mut Graph, solid: Handle<Node>, tiles: usize) {
    switch(graph, solid, tiles > 0);
    let half = tiles as f32 / 2.0;
    if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(solid)
        && let ColliderShape::Cuboid(cuboid) = collider.shape().clone()
        && tiles > 0
    {
        if cuboid.half_extents.x != half {
            collider.set_shape(ColliderShape::cuboid(half, cuboid.half_extents.y));
        }
        let mut place = **collider.local_transform().position();
        if std::mem::replace(&mut place.x, half - 0.5) != place.x {
            collider.local_transform_mut().set_position(place);
        }
    }
}

pub(super) fn switch(graph: &mut Graph, solid: Handle<Node>, is_on: bool) {
    if let Ok(solid) = graph.try_get_node_mut(solid)
        && solid.is_enabled() != is_on
    {
        solid.set_enabled(is_on);
    }
}
