//! Light a ring of stones. Touching one flips it and its two neighbours.

use super::visitor::Hands;
use super::{Hall, Visitor};
use crate::dungeon::{Depth, Order};
use crate::grid::Cell;
use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// How many glyphs the sheet has.
const GLYPHS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rune {
    pub cell: Cell,
    pub glyph: u8,
    pub is_lit: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Runes {
    /// Clockwise.
    pub ring: Vec<Rune>,
    hands: Hands,
}

/// The stones' steps from the middle, and how many touches the answer has. No ring is a multiple
/// of three long, so each has just one answer, and the touches that built it are the fewest.
#[rustfmt::skip]
fn ring_at(depth: Depth) -> (&'static [(i32, i32)], RangeInclusive<usize>) {
    match depth {
        Depth::Early => (&[(0, 3), (3, 1), (2, -2), (-2, -2), (-3, 1)], 2..=3),
        Depth::Middle => (&[(0, 3), (3, 2), (4, -1), (2, -3), (-2, -3), (-4, -1), (-3, 2)], 3..=4),
        Depth::Late => (&[(0, 3), (3, 2), (4, 0), (3, -2), (0, -3), (-3, -2), (-4, 0), (-3, 2)], 5..=6),
    }
}

impl Runes {
    pub fn generate(order: &Order) -> (Hall, Self) {
        let mut chance = order.seed.stream("runes");
        let hall = Hall::bare(order, 17, 13);
        let (steps, touches) = ring_at(order.depth);
        let rune = |&(dx, dy): &(i32, i32)| Rune {
            cell: hall.middle().step(dx, dy),
            glyph: chance.random_range(0..GLYPHS),
            is_lit: true,
        };
        let mut puzzle = Self {
            ring: steps.iter().map(rune).collect(),
            hands: Hands::default(),
        };
        let mut stones: Vec<_> = (0..steps.len()).collect();
        stones.shuffle(&mut chance);
        let touches = chance.random_range(*touches.start() as u32..=*touches.end() as u32);
        for &stone in &stones[..touches as usize] {
            puzzle.flip(stone);
        }
        (hall, puzzle)
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.ring.iter().map(|rune| rune.cell).collect()
    }

    pub fn is_solved(&self) -> bool {
        self.ring.iter().all(|rune| rune.is_lit)
    }

    pub fn finish(&mut self) {
        self.ring.iter_mut().for_each(|rune| rune.is_lit = true);
    }

    /// Gives the stones that were touched.
    pub fn tick(&mut self, visitors: &[Visitor]) -> Vec<Cell> {
        let mut flipped = Vec::new();
        for stone in self.hands.touch(visitors, &self.cells()) {
            if !self.is_solved() {
                self.flip(stone);
                flipped.push(self.ring[stone].cell);
            }
        }
        flipped
    }

    fn flip(&mut self, stone: usize) {
        let count = self.ring.len();
        for flipped in [stone + count - 1, stone, stone + 1] {
            self.ring[flipped % count].is_lit ^= true;
        }
    }
}
