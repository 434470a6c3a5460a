//! Height, which the 2D physics lacks, as collision groups and as an order of drawing.
//!
//! Group `n` is the slice of air from `n` to `n + 1` eighths of a tile above the lowest floor. A
//! collider is a member of the slices that it fills, so one with the default groups cannot be
//! jumped. The hero's height selects the slices that it meets.

use dungeon_rules::Height;
use fyrox::scene::collider::BitMask;
use fyrox::scene::dim2::collider::Collider;
use sim::scripts::prelude::*;
use std::ops::RangeInclusive;

const SLICES_PER_TILE: f32 = 8.0;

pub(crate) const PIT_DEPTH: f32 = 2.3;
/// Between the pit and the floors, so that what falls goes behind the nearer edge.
pub(crate) const FALLING_DEPTH: f32 = 2.2;
/// In front of the lowest floor and behind the ledges, which stand against it.
pub(crate) const BACK_WALL_DEPTH: f32 = 1.88;
pub(crate) const WALL_DEPTH: f32 = 0.3;
/// Over a doorway's floor, and behind its door and whoever walks through.
pub(crate) const DOORWAY_DEPTH: f32 = 0.28;
/// In front of everything, effects included.
pub(crate) const DARKNESS_DEPTH: f32 = -2.0;
/// The Z of things that stand upright. The renderer tells thousandths apart.
const UPRIGHT_DEPTHS: RangeInclusive<f32> = -0.151..=0.101;
const DEPTHS_PER_TILE: f32 = 3.0;

fn slice_at(height: f32) -> u32 {
    ((height * SLICES_PER_TILE) as u32).min(u32::BITS - 1)
}

/// The groups of something that reaches from the lowest floor up to `top`, in tiles.
pub fn groups_below(top: f32) -> BitMask {
    BitMask(!groups_above(top).0)
}

/// The groups that something meets whose underside is at `height`, in tiles.
pub fn groups_above(height: f32) -> BitMask {
    BitMask(u32::MAX << slice_at(height))
}

/// The Z of a floor's tiles.
pub(crate) fn depth_of_floor(height: f32) -> f32 {
    1.9005 - 0.3 * (height / Height::LEDGE).floor().clamp(0.0, 4.0)
}

/// Just behind a floor that is as high, which hides its front, and behind those nearer than it.
pub(crate) fn depth_of_footing(place: Vec2, top: f32) -> f32 {
    depth_of_floor(top) + 0.004 + place.y.floor().clamp(0.0, 250.0) / 1000.0
}

/// The Z of something that stands at `place`: the further up the room, the further behind.
pub fn depth_at(place: Vec2) -> f32 {
    -0.1495 + (place.y * DEPTHS_PER_TILE).floor().clamp(0.0, 249.0) / 1000.0
}

/// Sorts a node's upright pictures, which its prefab has at Z 0, as standing at `place`. Whatever
/// moves calls this as it goes.
pub fn sort_in_depth(graph: &mut Graph, node: Handle<Node>, place: Vec2) {
    for child in graph[node].children().to_vec() {
        let (child, depth) = (&mut graph[child], depth_at(place));
        let position = **child.local_transform().position();
        if child.cast::<Collider>().is_none()
            && UPRIGHT_DEPTHS.contains(&position.z)
            && position.z != depth
        {
            child
                .local_transform_mut()
                .set_position(position.xy().push(depth));
        }
    }
}

/// Lifts a fresh instance by `height` tiles: its pictures up the screen, and the tops of its
/// colliders into higher groups.
pub fn raise(graph: &mut Graph, node: Handle<Node>, height: f32) {
    for child in graph[node].children().to_vec() {
        let child = &mut graph[child];
        if let Some(collider) = child.cast_mut::<Collider>() {
            let mut groups = collider.collision_groups();
            groups.memberships.0 = !(!groups.memberships.0 << slice_at(height));
            collider.set_collision_groups(groups);
        } else {
            child
                .local_transform_mut()
                .offset(Vec2::new(0.0, height).push(0.0));
        }
    }
}

/// Shows a child at `height` tiles above its parent, and at Z `depth` if one is given.
pub fn hold_at(graph: &mut Graph, child: Handle<Node>, height: f32, depth: Option<f32>) {
    if let Ok(child) = graph.try_get_node_mut(child) {
        let now = **child.local_transform().position();
        let wanted = Vec2::new(now.x, height).push(depth.unwrap_or(now.z));
        if now != wanted {
            child.local_transform_mut().set_position(wanted);
        }
    }
}
