//! The shortest ways on foot, in the eight directions that keys give.

use crate::grid::{Cell, Grid, WallGrid};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
        let mut ways = obstacles.map(|_| None);
        let mut frontier = BinaryHeap::from([Reverse((0, (goal.x, goal.y), (goal.x, goal.y)))]);
        while let Some(Reverse((left, (x, y), next))) = frontier.pop() {
            let cell = Cell { x, y };
            if ways.get(cell) != Some(None) || obstacles.is_wall(cell) {
                continue;
            }
            let next = Cell {
                x: next.0,
                y: next.1,
            };
            ways.set(cell, Some((left, next)));
            for (dx, dy) in Cell::AROUND {
                let swept = [cell.step(dx, 0), cell.step(0, dy), cell.step(dx, dy)];
                if !swept.into_iter().any(|cell| obstacles.is_wall(cell)) {
                    let step = if dx * dy == 0 { STRAIGHT } else { DIAGONAL };
                    frontier.push(Reverse((left + step, (x + dx, y + dy), (x, y))));
                }
            }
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
