//! Finds the fewest pushes. `docs/programmers/sokoban.md` gives the method in brief.

pub(crate) mod bits;
mod budget;
mod corral;
mod distances;
mod matching;
pub(crate) mod maze;
mod poses;
mod queue;
mod search;
mod symmetry;
pub(crate) mod table;
mod traps;

use crate::{Board, Moves};
use budget::Budget;
use distances::Distances;
use matching::Matching;
use maze::{Frame, Maze, Way};
use poses::Poses;
use search::{Finding, Search};
use std::time::Duration;
use symmetry::Symmetry;
use traps::Traps;

/// Traps are learnt once a search has seen this many positions, and four times what learning will.
const PATIENCE: usize = 2_000;
/// Allowed for the small tables that have an entry for each cell.
const BYTES_PER_CELL: usize = 512;

/// For one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// With none, the outcome is the same on every machine.
    pub time: Option<Duration>,
    pub bytes: usize,
}

impl Limits {
    pub const DEFAULT_MIB: u16 = 1024;
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: None,
            bytes: usize::from(Self::DEFAULT_MIB) << 20,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    /// The floor is over 255 by 256 squares, or as many in another shape.
    Size,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// With the fewest pushes.
    Solved(Moves),
    Unsolvable,
    /// Nothing is proven.
    Stopped(Limit),
}

pub fn solve(board: &Board, limits: Limits) -> Outcome {
    solve_with(board, limits, PATIENCE)
}

/// With no patience, every size of trap is learnt first, as tests need on small boards.
fn solve_with(board: &Board, limits: Limits, patience: usize) -> Outcome {
    let budget = &mut Budget::new(limits);
    if board.is_solved() {
        return Outcome::Solved(Moves::default());
    }
    let mut pieces = board.blocks().iter().chain(board.goals());
    if pieces.any(|&at| !board.is_floor(at) && board.has_block(at) != board.is_goal(at)) {
        return Outcome::Unsolvable;
    }
    let frame = Frame::of(board);
    let outcome = match frame.words() {
        1 => solve_in::<1>(board, frame, budget, patience),
        2 => solve_in::<2>(board, frame, budget, patience),
        3..=4 => solve_in::<4>(board, frame, budget, patience),
        5..=8 => solve_in::<8>(board, frame, budget, patience),
        9..=64 => solve_in::<64>(board, frame, budget, patience),
        65..=1024 => solve_in::<1024>(board, frame, budget, patience),
        _ => Err(Limit::Size),
    };
    outcome.unwrap_or_else(Outcome::Stopped)
}

fn solve_in<const N: usize>(
    board: &Board,
    frame: Frame,
    budget: &mut Budget,
    patience: usize,
) -> Result<Outcome, Limit> {
    budget.reserve(frame.cells() * BYTES_PER_CELL)?;
    let mut maze = Maze::<N>::new(board, frame);
    if !maze.wall_in_frozen() {
        return Ok(Outcome::Unsolvable);
    }
    let poses = Poses::new(&maze);
    let distances = [
        Distances::new(&maze, &poses, Way::Forward, budget)?,
        Distances::new(&maze, &poses, Way::Backward, budget)?,
    ];
    for way in Way::BOTH {
        distances[way as usize].bar_dead_cells(&mut maze, &poses, way, budget)?;
    }
    let (symmetry, mut traps) = (Symmetry::of(&maze), Traps::default());
    let pushes = loop {
        let matchings = distances
            .each_ref()
            .map(|distances| Matching::new(&poses, distances, maze.blocks.len(), frame.cells()));
        let allowance = match traps.next_cost(&maze) {
            Some(_) if patience == 0 => 0,
            Some(cost) => cost.saturating_mul(4).max(patience),
            None => usize::MAX,
        };
        // Starting again is cheap, since each size takes several times as long as the last.
        match Search::new(&maze, &symmetry, &traps, matchings, budget).run(allowance)? {
            Finding::Solved(pushes) => break pushes,
            Finding::Unsolvable => return Ok(Outcome::Unsolvable),
            Finding::Paused => traps.learn(&maze, budget)?,
        }
    };
    let count = pushes.len();
    let in_time = pushes
        .into_iter()
        .take_while(|_| budget.spend(frame.cells() * 20).is_ok());
    let moves = board.moves_for(in_time.map(|(cell, direction)| (frame.square(cell), direction)));
    moves
        .filter(|moves| moves.pushes() as usize == count)
        .map(Outcome::Solved)
        .ok_or(Limit::Time)
}

#[cfg(test)]
mod tests;
