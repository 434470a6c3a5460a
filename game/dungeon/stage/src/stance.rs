//! What a round body has under it.

use crate::footing::Footing;
use crate::level::DungeonLevel;
use crate::room::{cell_at, middle_of};
use dungeon_rules::Legs;
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ground {
    /// In tiles.
    pub height: f32,
    /// `None` for the room's floor.
    pub footing: Option<Handle<Node>>,
}

/// Whether a circle overlaps an upright square.
pub(crate) fn overlaps(place: Vec2, radius: f32, middle: Vec2, size: f32) -> bool {
    let outside = (place - middle).map(|apart| (apart.abs() - size / 2.0).max(0.0));
    outside.norm_squared() < radius * radius
}

/// The highest thing under any part of a body that its feet can get onto. `None` over a pit.
pub(crate) fn ground_under(
    graph: &Graph,
    tick: u32,
    (place, radius): (Vec2, f32),
    feet: f32,
) -> Result<Option<Ground>, GameError> {
    let room = DungeonLevel::of(graph)?.room();
    let (here, reach) = (cell_at(place), radius.ceil() as i32);
    let floors = (-reach..=reach)
        .flat_map(|dx| (-reach..=reach).map(move |dy| here.step(dx, dy)))
        .filter(|&cell| overlaps(place, radius, middle_of(cell), 1.0))
        .filter_map(|cell| room.plan().floor_at(cell))
        .map(|floor| Ground {
            height: floor.tiles(),
            footing: None,
        });
    let footings = room.footings().iter().filter_map(|&node| {
        let footing = scripts::of::<Footing>(graph, node).ok()?;
        let (middle, height) = footing.top_at(tick);
        (footing.is_there(tick) && overlaps(place, radius, middle, *footing.size)).then_some(
            Ground {
                height,
                footing: Some(node),
            },
        )
    });
    // Of equals the last wins, so a foot on the floor keeps a platform from dragging it off.
    Ok(footings
        .chain(floors)
        .filter(|ground| ground.height <= feet + Legs::STEP_UP)
        .max_by(|a, b| a.height.total_cmp(&b.height)))
}
