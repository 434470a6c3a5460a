//! Light a ring of stones. Touching one flips it and its two neighbours.

use super::visitor::Hands;
use super::{Hall, Visitor};
use crate::layout::{Mark, ring_of};
use crate::{Depth, Order};
use rand::{Rng, seq::SliceRandom};
use rules::grid::Cell;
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

/// The fewest stones in a ring.
pub fn stones_at(depth: Depth) -> usize {
    [5, 7, 8][depth as usize]
}

/// How many touches the answer has. No ring is a multiple of three long, so each has just one
/// answer, and the touches that built it are the fewest.
fn touches_at(depth: Depth) -> RangeInclusive<u32> {
    match depth {
        Depth::Early => 2..=3,
        Depth::Middle => 3..=4,
        Depth::Late => 5..=6,
    }
}

impl Runes {
    pub fn generate(order: &Order, hall: &Hall) -> Self {
        let mut chance = order.seed.stream("runes");
        let rune = |cell| Rune {
            cell,
            glyph: chance.random_range(0..GLYPHS),
            is_lit: true,
        };
        let cells = ring_of(hall.marked(Mark::Rune));
        let mut stones: Vec<_> = (0..cells.len()).collect();
        let mut puzzle = Self {
            ring: cells.into_iter().map(rune).collect(),
            hands: Hands::default(),
        };
        stones.shuffle(&mut chance);
        stones.truncate(chance.random_range(touches_at(order.depth)) as usize);
        stones.into_iter().for_each(|stone| puzzle.flip(stone));
        puzzle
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
