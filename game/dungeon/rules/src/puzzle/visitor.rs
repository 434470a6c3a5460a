//! A hero, as a puzzle sees one.

use crate::Side;
use rules::grid::Cell;
use serde::{Deserialize, Serialize};

/// How near to a piece counts as touching it, in tiles.
const TOUCH: f32 = 0.05;
/// How far onto a plate or a button a foot must be, in tiles.
const RIM: f32 = 0.1;
/// How far to step back before a piece can be touched afresh, in tiles.
const LET_GO: f32 = 0.15;
/// How much of a full stride must go into a piece. Brushing past one does nothing.
const INTENT: f32 = 0.35;

/// Places are in tiles from the room's lower left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visitor {
    pub place: [f32; 2],
    /// Its footprint is the square around its round body.
    pub radius: f32,
    /// Where its player steers; no longer than one.
    pub heading: [f32; 2],
    /// Nothing in a puzzle answers to a hero in the air.
    pub is_on_ground: bool,
}

impl Visitor {
    pub fn cell(&self) -> Cell {
        Cell::containing(self.place)
    }

    /// Between its footprint and a cell, in tiles. Negative where they overlap.
    pub fn gap_to(&self, cell: Cell) -> f32 {
        let centre = cell.centre();
        let gap = |axis: usize| (centre[axis] - self.place[axis]).abs() - self.radius;
        gap(0).max(gap(1)) - 0.5
    }

    pub fn stands_on(&self, cell: Cell) -> bool {
        self.is_on_ground && self.gap_to(cell) < -RIM
    }

    /// The way in which it is walking into the side of a solid piece.
    pub fn walks_into(&self, piece: Cell) -> Option<Side> {
        let is_that_way = |side: &Side| {
            let (dx, dy) = side.step();
            self.cell().step(dx, dy) == piece
                && self.heading[0] * dx as f32 + self.heading[1] * dy as f32 >= INTENT
        };
        let touches = self.is_on_ground && self.gap_to(piece) <= TOUCH;
        Side::ALL.into_iter().find(is_that_way).filter(|_| touches)
    }
}

/// The piece that each visitor has walked into and not yet stepped back from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hands(Vec<Option<usize>>);

impl Hands {
    /// The pieces that are touched afresh, each once however many touch it.
    pub fn touch(&mut self, visitors: &[Visitor], pieces: &[Cell]) -> Vec<usize> {
        self.0.resize(visitors.len(), None);
        let mut touched = Vec::new();
        for (held, visitor) in self.0.iter_mut().zip(visitors) {
            let is_near = |&piece: &Cell| visitor.gap_to(piece) <= LET_GO;
            if held.is_none_or(|held| !pieces.get(held).is_some_and(is_near)) {
                *held = (pieces.iter()).position(|&piece| visitor.walks_into(piece).is_some());
                touched.extend(held.filter(|piece| !touched.contains(piece)));
            }
        }
        touched
    }
}
