//! How long a modelled player stands and thinks on coming into a room. These are guesses, and not
//! measurements of people.

use super::puzzle;
use dungeon::fight::FightKit;
use dungeon::{Contents, DungeonLevel};
use dungeon_rules::PuzzleKind;
use fyrox::scene::graph::Graph;

const LOOK_AROUND: f32 = 4.0;
const READ_A_PUZZLE: f32 = 10.0;
pub const READ_THE_BOONS: f32 = 6.0;

pub fn seconds(graph: &Graph, level: &DungeonLevel) -> f32 {
    let for_each_move = match level.stay().map(|stay| stay.contents) {
        // A fight leaves no time for it.
        Some(Contents::Hall) if FightKit::find(graph).is_some() => return 0.0,
        Some(Contents::Puzzle(PuzzleKind::Braziers | PuzzleKind::Plates)) => 3.0,
        Some(Contents::Puzzle(PuzzleKind::Runes)) => 12.0,
        Some(Contents::Puzzle(PuzzleKind::Blocks)) => 4.0,
        _ => return LOOK_AROUND,
    };
    let moves = puzzle::plan(graph).map_or(0, |errands| errands.len());
    READ_A_PUZZLE + for_each_move * moves as f32
}
