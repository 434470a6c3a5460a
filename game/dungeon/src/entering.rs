//! Replacing the room, and who furnishes the new one.

use crate::hall;
use dungeon_rules::{Contents, Stay};
use dungeon_stage::{DungeonLevel, Progress, Room, party};
use dungeon_trials::{course, puzzle};
use sim::scripts::prelude::*;
use sim::{Leap, Run, wake_physics};

/// Replaces the room, and stands the party just inside a doorway. Not for use from a script's tick.
pub fn enter(graph: &mut Graph, run: &mut Run, stay: Stay) -> GameResult {
    let old = DungeonLevel::of(graph)?.room().node();
    if graph.is_valid_handle(old) {
        graph.remove_node(old);
    }
    let room = furnish(graph, &stay)?;
    let doorway = room.plan().doorways.get(stay.doorway).copied();
    let doorway = doorway.ok_or_else(|| GameError::str("the room has no such doorway"))?;
    run.set_bounds(room.bounds());
    run.note_leap(Leap::Restart);

    DungeonLevel::of_mut(graph)?.move_into(room, stay);
    if Progress::of(graph).is_some_and(|progress| progress.won.contains(&progress.room)) {
        DungeonLevel::open_exits(graph)?;
    }
    party::line_up(graph, run, doorway)?;
    graph.update_hierarchical_data();
    wake_physics(graph);
    Ok(())
}

fn furnish(graph: &mut Graph, stay: &Stay) -> Result<Room, GameError> {
    match stay.contents {
        Contents::Hall => hall::furnish(graph, &stay.order),
        Contents::Course => course::furnish(graph, &stay.order),
        Contents::Puzzle(kind) => puzzle::furnish(graph, kind, &stay.order),
    }
}
