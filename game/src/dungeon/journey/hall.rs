//! The rooms that are neither a course nor a puzzle.

use super::{Find, Journey, Progress};
use crate::dungeon::{Door, DoorState, Room};
use crate::scripts::{self, prelude::*};
use rand::seq::IndexedRandom;
use rules::dungeon::plan::RoomKind;
use rules::dungeon::{Floorplan, Order, Tile};
use rules::grid::Cell;

/// Pillars, each mirrored into all four quarters, in tiles from a corner of the floor. All keep
/// clear of the lines between the doors.
const PILLARS: [&[(i32, i32)]; 4] = [
    &[(3, 3)],
    &[(1, 1), (2, 1), (1, 2)],
    &[(2, 3), (4, 3)],
    &[(1, 1), (4, 3)],
];

pub fn furnish(graph: &mut Graph, order: &Order) -> Result<Room, GameError> {
    let journey = Journey::of(graph)?.clone();
    let progress = Progress::of(graph).cloned().unwrap_or_default();
    let here = progress
        .here()
        .ok_or_else(|| GameError::str("a hall needs a plan"))?;
    // An odd size has a middle for the doors.
    let (width, depth) = (
        journey.hall_width.clamp(11, 27) as u8 | 1,
        journey.hall_depth.clamp(9, 13) as u8 | 1,
    );
    let mut plan = Floorplan::hall(order, width, depth);
    let (right, top) = (plan.tiles.width() - 1, plan.tiles.height() - 1);
    for &(x, y) in PILLARS
        .choose(&mut order.seed.stream("pillars"))
        .copied()
        .unwrap_or_default()
    {
        for (x, y) in [(x, y), (right - x, y), (x, top - y), (right - x, top - y)] {
            plan.tiles.set(Cell { x, y }, Tile::Wall);
        }
    }

    let (mut room, middle) = (
        Room::build(graph, plan)?,
        Cell {
            x: right / 2,
            y: top / 2,
        },
    );
    match here.kind {
        RoomKind::Side => {
            let find = room.put(
                graph,
                if here.key.is_some() {
                    &journey.key
                } else {
                    &journey.treasure
                },
                middle,
            )?;
            if progress.emptied.contains(&here.id) {
                scripts::of_mut::<Find>(graph, find)?.mark_taken();
            }
        }
        RoomKind::Rest => {
            room.put(graph, &journey.fountain, middle)?;
            for (dx, dy) in Cell::AROUND.into_iter().chain([(0, 0)]) {
                room.mark_dangerous(middle.step(dx, dy));
            }
        }
        _ => {}
    }
    for (&door, passage) in room.doors().iter().zip(progress.passages()) {
        let state = match passage {
            _ if progress.lock_on(passage).is_some() => DoorState::Locked,
            Some(passage) if passage.is_usable => DoorState::Open,
            _ => DoorState::Shut,
        };
        scripts::of_mut::<Door>(graph, door)?.set_state(state);
    }
    room.open_exits(graph)?;
    Ok(room)
}
