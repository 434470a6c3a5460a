//! Puzzle rooms. Each kind is a prefab whose script puts out the pieces, tells the puzzle in
//! `dungeon_rules` where the heroes are, and shows its state.

mod block;
mod blocks;
mod braziers;
mod kit;
mod piece;
mod plates;
mod runes;
mod script;

pub use block::PuzzleBlock;
pub use blocks::BlockPuzzle;
pub use braziers::BrazierPuzzle;
pub use kit::PuzzleKit;
pub use piece::PuzzlePiece;
pub use plates::PlatePuzzle;
pub use runes::RunePuzzle;

use dungeon_rules::layout::Purpose;
use dungeon_rules::puzzle::Hall;
use dungeon_rules::{Order, PuzzleKind};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{DungeonLevel, DungeonStyle, Room};
use script::Puzzle;
use sim::scripts;
use sim::scripts::prelude::*;

pub(super) fn register(scripts: &ScriptList) {
    scripts
        .add::<BlockPuzzle>("Dungeon Block Puzzle")
        .add::<BrazierPuzzle>("Dungeon Brazier Puzzle")
        .add::<PlatePuzzle>("Dungeon Plate Puzzle")
        .add::<PuzzleBlock>("Dungeon Puzzle Block")
        .add_declared::<PuzzleKit>("Dungeon Puzzle Kit")
        .add::<PuzzlePiece>("Dungeon Puzzle Piece")
        .add::<RunePuzzle>("Dungeon Rune Puzzle");
}

pub fn furnish(graph: &mut Graph, kind: PuzzleKind, order: &Order) -> Result<Room, GameError> {
    let kit: PuzzleKit = scripts::of_prefab(&DungeonStyle::of(graph)?.puzzle_kit, "Puzzle Kit")?;
    match kind {
        PuzzleKind::Braziers => build::<BrazierPuzzle>(graph, kind, order, &kit, &kit.braziers),
        PuzzleKind::Plates => build::<PlatePuzzle>(graph, kind, order, &kit, &kit.plates),
        PuzzleKind::Runes => build::<RunePuzzle>(graph, kind, order, &kit, &kit.runes),
        PuzzleKind::Blocks => build::<BlockPuzzle>(graph, kind, order, &kit, &kit.blocks),
    }
}

fn build<T: Puzzle>(
    graph: &mut Graph,
    kind: PuzzleKind,
    order: &Order,
    kit: &PuzzleKit,
    prefab: &Option<ModelResource>,
) -> Result<Room, GameError> {
    let mut puzzle: T = scripts::of_prefab(prefab, "the puzzle kit")?;
    let pick = Catalogue::of(graph)?.pick(Purpose::Puzzle(kind), order)?;
    let hall = Hall::new(&pick.drawing.layout, order);
    let mut hall = hall.ok_or_else(|| pick.blame("it lacks a socket"))?;
    puzzle.generate(order, &mut hall, Catalogue::of(graph)?)?;
    let mut room = Room::assemble(graph, hall.floorplan, &pick)?;
    let node = room.put_at(graph, prefab, Vec2::zeros(), Default::default())?;
    for cell in hall.pillars {
        piece::put_solid(graph, &mut room, &kit.pillar, cell)?;
    }
    puzzle.put_pieces(graph, &mut room)?;
    *scripts::of_mut(graph, node)? = puzzle;
    Ok(room)
}

/// The script of the room's puzzle, if it is of kind `T`.
pub fn in_room<T: ScriptTrait>(graph: &Graph) -> Option<&T> {
    let room = graph.try_get_node(DungeonLevel::of(graph).ok()?.room().node());
    let mut children = room.ok()?.children().iter();
    children.find_map(|&child| graph[child].try_get_script())
}

/// One line that says what to do, while the room has a puzzle that is not solved.
pub fn hint(graph: &Graph) -> Option<&str> {
    let hint = (in_room::<BrazierPuzzle>(graph).map(|puzzle| &puzzle.hint))
        .or_else(|| in_room::<PlatePuzzle>(graph).map(|puzzle| &puzzle.hint))
        .or_else(|| in_room::<RunePuzzle>(graph).map(|puzzle| &puzzle.hint))
        .or_else(|| in_room::<BlockPuzzle>(graph).map(|puzzle| &puzzle.hint))?;
    (!DungeonLevel::of(graph).ok()?.room().is_solved()).then_some(hint.as_str())
}

pub fn digest(graph: &Graph) -> impl serde::Serialize {
    (
        in_room(graph).map(BrazierPuzzle::puzzle),
        in_room(graph).map(PlatePuzzle::puzzle),
        in_room(graph).map(RunePuzzle::puzzle),
        in_room(graph).map(BlockPuzzle::puzzle),
    )
}
