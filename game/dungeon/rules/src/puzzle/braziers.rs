//! Light four braziers in the order that a mural shows.

use super::visitor::Hands;
use super::{Hall, Visitor};
use crate::Order;
use crate::layout::Mark;
use rand::seq::SliceRandom;
use rules::grid::Cell;
use serde::{Deserialize, Serialize};

/// Each has a symbol of its own. The number is its row in the sheets, from 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brazier {
    pub cell: Cell,
    pub colour: Colour,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Braziers {
    /// From left to right.
    pub mural: Vec<Colour>,
    /// The middle of the wall, five tiles long, that the mural is on.
    pub mural_cell: Cell,
    pub braziers: Vec<Brazier>,
    /// How many of the mural's colours burn.
    lit: usize,
    hands: Hands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Lit(Cell),
    /// This one was out of turn, and all are out.
    Wrong(Cell),
}

impl Braziers {
    pub fn generate(order: &Order, hall: &Hall) -> Self {
        let mut chance = order.seed.stream("braziers");
        let mut mural = [0, 1, 2, 3].map(Colour);
        mural.shuffle(&mut chance);

        let [mural_cell] = hall.draw(Mark::Mural, &mut chance);
        let cells: [Cell; 4] = hall.draw(Mark::Brazier, &mut chance);
        let mut braziers: Vec<_> = (mural.into_iter().zip(cells))
            .map(|(colour, cell)| Brazier { cell, colour })
            .collect();
        braziers.sort_by_key(|brazier| (brazier.cell.x, brazier.cell.y));
        Self {
            mural: mural.to_vec(),
            mural_cell,
            braziers,
            ..Self::default()
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.braziers.iter().map(|brazier| brazier.cell).collect()
    }

    pub fn is_lit(&self, colour: Colour) -> bool {
        self.mural.iter().take(self.lit).any(|&lit| lit == colour)
    }

    pub fn is_solved(&self) -> bool {
        self.lit >= self.mural.len()
    }

    pub fn finish(&mut self) {
        self.lit = self.mural.len();
    }

    pub fn tick(&mut self, visitors: &[Visitor]) -> Vec<Event> {
        let touched = self.hands.touch(visitors, &self.cells());
        let mut touched: Vec<_> = touched.iter().map(|&one| self.braziers[one]).collect();
        // Friends who touch theirs on the same tick are taken to be in turn.
        touched.sort_by_key(|one| self.mural.iter().position(|&colour| colour == one.colour));
        let mut events = Vec::new();
        for Brazier { cell, colour } in touched {
            if self.mural.get(self.lit) == Some(&colour) {
                self.lit += 1;
                events.push(Event::Lit(cell));
            } else if !self.is_lit(colour) {
                self.lit = 0;
                events.push(Event::Wrong(cell));
                break;
            }
        }
        events
    }
}
