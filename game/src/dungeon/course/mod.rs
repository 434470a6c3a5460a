//! Jump courses.

use super::Room;
use crate::scripts::prelude::*;
use crate::sim::Run;
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::dungeon::{Floorplan, Order};

pub(super) fn register(_: &ScriptConstructorContainer) {}

pub(super) fn digest(_: &Graph) -> Vec<u32> {
    Vec::new()
}

pub(super) fn furnish(graph: &mut Graph, _: &mut Run, order: &Order) -> Result<Room, GameError> {
    let mut room = Room::build(graph, Floorplan::hall(order, 15, 11))?;
    room.open_exits(graph)?;
    Ok(room)
}
