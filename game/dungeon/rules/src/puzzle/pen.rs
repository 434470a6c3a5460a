//! A library board with a gate cut into its wall.

use crate::Side;
use crate::room::beside;
use pathfinding::prelude::bfs_reach;
use rules::grid::Cell;
use sokoban::{Puzzle, Square};

/// A straight passage from the path outside to where the board's player could walk without a push.
///
/// It meets the floor at one cell only, so it joins nothing that the board keeps apart. A lone
/// hero can be in it only while that cell is empty, so it gives no new place to push from either.
/// The board's fewest pushes therefore still hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gate {
    pub side: Side,
    pub cells: Vec<Cell>,
    pub porch: Cell,
}

/// The floor's bounding rectangle has its lower left cell at (0, 0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pen {
    pub floor: Vec<Cell>,
    pub sockets: Vec<Cell>,
    pub blocks: Vec<Cell>,
    pub gate: Gate,
    pub pushes: u32,
}

impl Pen {
    /// `None` if its player starts where no gate can reach.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let board = &puzzle.board;
        let floor: Vec<_> = board.squares().filter(|&at| board.is_floor(at)).collect();
        let left = floor.iter().map(|square| square.x).min()?;
        let bottom = floor.iter().map(|square| square.y).max()?;
        let place = |square: &Square| Cell {
            x: square.x - left,
            y: bottom - square.y,
        };
        let all = |squares: &[Square]| squares.iter().map(place).collect::<Vec<_>>();
        let (floor, blocks) = (all(&floor), all(board.blocks()));
        let gate = (walkable(&floor, &blocks, place(&board.player())).into_iter())
            .flat_map(|inside| Side::ALL.map(|side| Gate::dug(&floor, inside, side)))
            .flatten()
            .min_by_key(|gate| gate.cells.len())?;
        Some(Self {
            floor,
            sockets: all(board.goals()),
            blocks,
            gate,
            pushes: puzzle.pushes,
        })
    }

    pub fn size(&self) -> (i32, i32) {
        size_of(&self.floor)
    }
}

impl Gate {
    fn dug(floor: &[Cell], inside: Cell, side: Side) -> Option<Self> {
        let ((dx, dy), (width, height)) = (side.step(), size_of(floor));
        let is_within =
            |cell: &Cell| (-1..=width).contains(&cell.x) && (-1..=height).contains(&cell.y);
        let line = (1..).map(|steps| inside.step(dx * steps, dy * steps));
        let cells: Vec<_> = line.take_while(is_within).collect();
        let meets_floor = |cell: &Cell| {
            let abreast = [*cell, cell.step(dy, dx), cell.step(-dy, -dx)];
            abreast.iter().any(|cell| floor.contains(cell))
        };
        let porch = cells.last()?.step(dx, dy);
        (!cells.iter().any(meets_floor)).then_some(Self { side, cells, porch })
    }
}

fn size_of(floor: &[Cell]) -> (i32, i32) {
    (floor.iter()).fold((0, 0), |(x, y), cell| {
        (x.max(cell.x + 1), y.max(cell.y + 1))
    })
}

/// Nearest first.
fn walkable(floor: &[Cell], blocks: &[Cell], from: Cell) -> Vec<Cell> {
    let is_open = |cell: &Cell| floor.contains(cell) && !blocks.contains(cell);
    bfs_reach(from, |&cell| beside(cell).into_iter().filter(is_open)).collect()
}
