//! Which rooms a run goes through, and who furnishes each.

use super::{DungeonLevel, Progress, Room, course, enter, journey, puzzle};
use crate::scripts::prelude::*;
use crate::sim::Run;
use rules::dungeon::{Order, Outing, PuzzleKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    /// Any other room of a whole dungeon.
    Hall,
    Course,
    Puzzle(PuzzleKind),
}

/// A stay in a room: all that it takes to build the room again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stay {
    pub contents: Contents,
    pub order: Order,
    /// Which of the room's doorways the party came in by. The entrance is 0.
    pub doorway: usize,
}

pub(super) fn begin(graph: &mut Graph, run: &mut Run) -> GameResult {
    let loadout = &run.setup().loadout.dungeon;
    let contents = match loadout.outing {
        Outing::Whole | Outing::Room(_) | Outing::Fight | Outing::Boss => {
            return journey::begin(graph, run);
        }
        Outing::Course => Contents::Course,
        Outing::Puzzle(kind) => Contents::Puzzle(kind),
    };
    let order = Order::by_itself(run.setup().seed, loadout.party);
    enter(
        graph,
        run,
        Stay {
            contents,
            order,
            doorway: 0,
        },
    )
}

/// A hero has gone out through one of the room's doorways.
pub(super) fn leave(graph: &mut Graph, run: &mut Run, doorway: usize) -> GameResult {
    match Progress::of(graph).cloned() {
        Some(progress) => journey::leave(graph, run, progress, doorway),
        None => DungeonLevel::clear(graph, run),
    }
}

pub(super) fn furnish(graph: &mut Graph, stay: &Stay) -> Result<Room, GameError> {
    match stay.contents {
        Contents::Hall => journey::furnish(graph, &stay.order),
        Contents::Course => course::furnish(graph, &stay.order),
        Contents::Puzzle(kind) => puzzle::furnish(graph, kind, &stay.order),
    }
}
