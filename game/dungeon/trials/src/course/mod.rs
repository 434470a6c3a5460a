//! Jump courses in the scene. Spikes and flame jets are the shared Hazard and Pulse scripts.

mod boulder;
mod cracked_tile;
mod kit;
mod lever;
mod mover;

pub use boulder::Boulder;
pub use cracked_tile::CrackedTile;
pub use kit::CourseKit;
pub use lever::Lever;
pub use mover::Mover;

use dungeon_rules::course::{Course, Piece};
use dungeon_rules::{Height, Order, Shuttle, Spot};
use dungeon_stage::{DungeonHero, DungeonStyle, Footing, Room, middle_of};
use rules::grid::Cell;
use sim::declared::retime;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::mirror;

pub(super) fn register(scripts: &ScriptList) {
    scripts
        .add::<Boulder>("Dungeon Boulder")
        .add_declared::<CourseKit>("Dungeon Course Kit")
        .add::<CrackedTile>("Dungeon Cracked Tile")
        .add::<Lever>("Dungeon Lever")
        .add_declared::<Mover>("Dungeon Mover");
}

/// For the state hash. Everything else about a course follows from the clock.
pub fn digest(graph: &Graph) -> Vec<Option<u32>> {
    let levers = scripts::all::<Lever>(graph).map(|(_, lever)| lever.down_until());
    levers
        .chain(scripts::all::<CrackedTile>(graph).map(|(_, tile)| tile.cracked_at()))
        .collect()
}

pub fn furnish(graph: &mut Graph, order: &Order) -> Result<Room, GameError> {
    let kit_prefab = (*DungeonStyle::of(graph)?.course_kit).clone();
    let kit = scripts::of_prefab::<CourseKit>(&kit_prefab, "Course Kit")?;
    let tuning = kit.tuning(DungeonHero::legs_in(graph)?)?;
    let course =
        Course::lay_out(order, &tuning).map_err(|error| GameError::str(error.to_string()))?;

    let mut room = Room::build(graph, course.plan.clone())?;
    let (mut levers, mut last_phase) = (Vec::new(), None);
    for &piece in &course.pieces {
        match piece {
            Piece::Platform(shuttle) => put_footing(graph, &mut room, &kit.platform, shuttle)?,
            Piece::Lift(shuttle) => put_footing(graph, &mut room, &kit.lift, shuttle)?,
            Piece::CrackedTile { cell, floor, holds } => {
                let node = room.put_at(graph, &kit.cracked_tile, middle_of(cell), floor)?;
                let ([x, y], height) = (cell.centre(), floor.tiles());
                scripts::of_mut::<Footing>(graph, node)?.set_shuttle(Shuttle::parked(Spot {
                    x,
                    y,
                    height,
                }));
                scripts::of_mut::<CrackedTile>(graph, node)?.set_hold(holds);
            }
            Piece::Spikes { cell, phase } | Piece::FlameJet { cell, phase } => {
                let is_jet = matches!(piece, Piece::FlameJet { .. });
                let node = room.put(
                    graph,
                    if is_jet { &kit.flame_jet } else { &kit.spikes },
                    cell,
                )?;
                room.mark_dangerous(cell);
                // A band goes off with one sound.
                let is_silent = last_phase.replace(phase) == Some(phase);
                if !retime(&mut graph[node], phase, is_silent) {
                    return Err(GameError::str(
                        "Spikes and Flame Jet need prefabs with the Pulse script",
                    ));
                }
            }
            Piece::Boulder(shuttle) => put_boulder(graph, &mut room, &kit.boulder, shuttle)?,
            Piece::Lever { cell } => levers.push(room.put(graph, &kit.lever, cell)?),
            Piece::SprungLever {
                cell,
                holds,
                holds_alone,
            } => {
                let node = room.put(graph, &kit.sprung_lever, cell)?;
                scripts::of_mut::<Lever>(graph, node)?.set_spring(holds, holds_alone);
                levers.push(node);
            }
        }
    }
    let node = room.put_at(graph, &kit_prefab, Vec2::zeros(), Height(0))?;
    scripts::of_mut::<CourseKit>(graph, node)?.watch(course, levers);
    Ok(room)
}

fn put_footing(
    graph: &mut Graph,
    room: &mut Room,
    prefab: &Option<ModelResource>,
    shuttle: Shuttle,
) -> GameResult {
    let Spot { x, y, .. } = shuttle.stops[0];
    let node = room.put_at(graph, prefab, mirror(Vec2::new(x, y)), Height(0))?;
    scripts::of_mut::<Footing>(graph, node)?.set_shuttle(shuttle);
    Ok(())
}

fn put_boulder(
    graph: &mut Graph,
    room: &mut Room,
    prefab: &Option<ModelResource>,
    shuttle: Shuttle,
) -> GameResult {
    let [one, other] = shuttle.stops.map(|stop| Cell::containing([stop.x, stop.y]));
    for x in one.x.min(other.x) - 1..=one.x.max(other.x) + 1 {
        for y in one.y.min(other.y) - 1..=one.y.max(other.y) + 1 {
            room.mark_dangerous(Cell { x, y });
        }
    }
    let node = room.put(graph, prefab, one)?;
    scripts::of_mut::<Boulder>(graph, node)?.set_shuttle(shuttle);
    Ok(())
}
