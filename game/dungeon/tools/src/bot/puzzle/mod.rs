//! Solves a room's puzzle from whatever state it is in, and leaves. It sees what a player sees.

mod blocks;
mod errand;

pub use errand::Errand;

use super::walk;
use check::bot::Bot;
use dungeon::puzzle::{BlockPuzzle, BrazierPuzzle, PlatePuzzle, RunePuzzle, in_room};
use dungeon::{DungeonLevel, cell_at, middle_of};
use dungeon_rules::Side;
use dungeon_rules::puzzle::runes::Runes;
use dungeon_rules::puzzle::walk::Walk;
use fyrox::scene::graph::Graph;
use rules::grid::{Cell, WallGrid};
use rules::input::{Button, Input};
use std::collections::VecDeque;

/// Leaves by the room's doorway number `exit`. The entrance is 0.
pub fn bot(exit: usize) -> Bot {
    let mut errands = Errands::default();
    Box::new(move |graph| {
        let Ok(room) = DungeonLevel::of(graph).map(DungeonLevel::room) else {
            return Input::default();
        };
        let input = if room.is_solved() {
            let doorway = room.plan().doorways.get(exit);
            doorway.and_then(|doorway| go_to(graph, doorway.cell))
        } else {
            errands.input(graph).or_else(|| {
                errands = Errands::new(plan(graph)?);
                errands.input(graph)
            })
        };
        input.unwrap_or_default()
    })
}

/// What is left to do to solve the room's puzzle. `None` if it has none.
pub fn plan(graph: &Graph) -> Option<Vec<Errand>> {
    if let Some(puzzle) = in_room(graph).map(BrazierPuzzle::puzzle) {
        let unlit = puzzle
            .mural
            .iter()
            .filter(|&&colour| !puzzle.is_lit(colour));
        let brazier = |colour| puzzle.braziers.iter().find(|one| one.colour == colour);
        unlit
            .map(|&colour| Some(Errand::Touch(brazier(colour)?.cell)))
            .collect()
    } else if let Some(puzzle) = in_room(graph).map(PlatePuzzle::puzzle) {
        let plates = puzzle.plates.iter();
        Some(plates.map(|plate| Errand::GoTo(plate.cell)).collect())
    } else if let Some(puzzle) = in_room(graph).map(RunePuzzle::puzzle) {
        plan_runes(puzzle)
    } else {
        let puzzle = in_room(graph).map(BlockPuzzle::puzzle)?;
        blocks::plan(puzzle, &fixed_obstacles(graph)?, here(graph)?)
    }
}

/// Tries every set of stones. The order of the touches makes no difference.
fn plan_runes(puzzle: &Runes) -> Option<Vec<Errand>> {
    let count = puzzle.ring.len();
    let has = |set: u32, stone: usize| set >> (stone % count) & 1 == 1;
    let set = (0..1 << count).find(|&set| {
        (puzzle.ring.iter().enumerate()).all(|(stone, rune)| {
            rune.is_lit ^ has(set, stone + count - 1) ^ has(set, stone) ^ has(set, stone + 1)
        })
    })?;
    let stones = (0..count).filter(|&stone| has(set, stone));
    Some((stones.map(|stone| Errand::Touch(puzzle.ring[stone].cell))).collect())
}

/// Errands being run, one after another.
#[derive(Default)]
pub struct Errands {
    left: VecDeque<Errand>,
    /// The cell from which the first is done, once the hero has got there.
    stance: Option<Cell>,
    ticks_there: u32,
}

impl Errands {
    /// How long it walks into a brazier or a rune. The slowest hero gets there in half of it.
    const TOUCH_TICKS: u32 = 10;

    pub fn new(errands: impl IntoIterator<Item = Errand>) -> Self {
        Self {
            left: errands.into_iter().collect(),
            ..Self::default()
        }
    }

    /// `None` once all are done. One that cannot be reached is skipped.
    pub fn input(&mut self, graph: &Graph) -> Option<Input> {
        loop {
            let errand = *self.left.front()?;
            if let Some(input) = self.run(graph, errand) {
                return Some(input);
            }
            self.left.pop_front();
            (self.stance, self.ticks_there) = (None, 0);
        }
    }

    fn run(&mut self, graph: &Graph, errand: Errand) -> Option<Input> {
        let (piece, sides) = match errand {
            Errand::GoTo(cell) => return go_to(graph, cell),
            Errand::Reset => {
                self.ticks_there += 1;
                let presses = [Input::default(), Input::default().with(Button::Restart)];
                // And a tick in which to see where that has left it.
                return (self.ticks_there <= 3).then(|| presses[(self.ticks_there == 2) as usize]);
            }
            Errand::Touch(piece) => (piece, Side::ALL.to_vec()),
            Errand::Push(block, way) => (block, vec![way.opposite()]),
        };
        if self.stance.is_none() {
            let walk = Walk::to(&obstacles(graph)?, here(graph)?);
            let stances = sides
                .iter()
                .map(|side| piece.step(side.step().0, side.step().1));
            let (_, nearest) = (stances.filter_map(|cell| Some((walk.length(cell)?, cell))))
                .min_by(|one, other| one.0.total_cmp(&other.0))?;
            if let Some(input) = go_to(graph, nearest) {
                return Some(input);
            }
            self.stance = Some(nearest);
        }
        self.ticks_there += 1;
        let goes_on = match in_room(graph).map(BlockPuzzle::puzzle) {
            Some(puzzle) => puzzle.blocks.contains(&piece),
            None => self.ticks_there <= Self::TOUCH_TICKS,
        };
        let stance = self.stance?;
        goes_on.then(|| Input::toward(piece.x - stance.x, piece.y - stance.y))
    }
}

fn here(graph: &Graph) -> Option<Cell> {
    walk::place(graph).map(cell_at)
}

/// By the shortest walk. `None` once it is there, or if there is no way.
pub(super) fn go_to(graph: &Graph, goal: Cell) -> Option<Input> {
    let (mut obstacles, here) = (obstacles(graph)?, here(graph)?);
    if let Some(puzzle) = in_room(graph).map(BlockPuzzle::puzzle) {
        obstacles.set(puzzle.button, ![here, goal].contains(&puzzle.button));
    }
    walk::toward(graph, middle_of(Walk::to(&obstacles, goal).next(here)?))
}

/// All but the blocks.
fn fixed_obstacles(graph: &Graph) -> Option<WallGrid> {
    Some(DungeonLevel::of(graph).ok()?.room().obstacles())
}

fn obstacles(graph: &Graph) -> Option<WallGrid> {
    let mut obstacles = fixed_obstacles(graph)?;
    let puzzle = in_room(graph).map(BlockPuzzle::puzzle);
    if let Some(puzzle) = puzzle.filter(|puzzle| !puzzle.is_solved()) {
        (puzzle.blocks.iter()).for_each(|&block| obstacles.set(block, true));
    }
    Some(obstacles)
}
