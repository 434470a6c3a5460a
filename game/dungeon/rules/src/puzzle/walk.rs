//! The shortest ways on foot, in the eight directions that keys give.

use pathfinding::prelude::dijkstra_reach;
use rules::grid::{Cell, Grid, WallGrid};

/// 99/70 is the square root of two, rounded up. Whole numbers compare alike on every machine.
const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;

/// The way from every cell to one goal. A diagonal step never clips a corner.
pub struct Walk {
    /// What is left of the way, and the next cell on it.
    ways: Grid<Option<(u32, Cell)>>,
}

impl Walk {
    pub fn to(obstacles: &WallGrid, goal: Cell) -> Self {
        let steps = |cell: Cell| {
            Cell::AROUND.into_iter().filter_map(move |(dx, dy)| {
                let swept = [cell.step(dx, 0), cell.step(0, dy), cell.step(dx, dy)];
                let length = if dx * dy == 0 { STRAIGHT } else { DIAGONAL };
                (!swept.into_iter().any(|cell| obstacles.is_wall(cell)))
                    .then_some((cell.step(dx, dy), length))
            })
        };
        let mut ways: Grid<Option<(u32, Cell)>> = obstacles.map(|_| None);
        if obstacles.is_wall(goal) {
            return Self { ways };
        }
        for found in dijkstra_reach(&goal, |&cell| steps(cell)) {
            // Of equally short ways, every replay depends on the leftmost, and then the lowest.
            let is_shortest = |&(next, length): &(Cell, u32)| matches!(ways.get(next), Some(Some((left, _))) if left + length == found.total_cost);
            let next = steps(found.node).filter(is_shortest).map(|(next, _)| next);
            let next = next.min_by_key(|cell| (cell.x, cell.y)).unwrap_or(goal);
            ways.set(found.node, Some((found.total_cost, next)));
        }
        Self { ways }
    }

    pub fn reaches(&self, from: Cell) -> bool {
        self.next(from).is_some()
    }

    /// In tiles.
    pub fn length(&self, from: Cell) -> Option<f32> {
        let (left, _) = self.ways.get(from)??;
        Some(left as f32 / STRAIGHT as f32)
    }

    /// The goal's next cell is itself.
    pub fn next(&self, from: Cell) -> Option<Cell> {
        Some(self.ways.get(from)??.1)
    }
}
