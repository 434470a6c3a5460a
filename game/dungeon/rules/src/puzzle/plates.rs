//! Get four plates down at once. Each stays down for a while after it is left.

use super::walk::Walk;
use super::{Hall, Visitor};
use crate::Order;
use crate::layout::Mark;
use rules::grid::Cell;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};

/// What turns the length of a walk into a time.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The hero's, in tiles per second.
    pub run_speed: f32,
    /// Added to a flawless walk's time, as a share of it.
    pub spare_share: f32,
    /// Added after that, for setting off and turning.
    pub spare_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plate {
    pub cell: Cell,
    /// Until it rises.
    pub ticks_left: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plates {
    /// In the order of the shortest walk over them all.
    pub plates: Vec<Plate>,
    /// Of that walk, around all obstacles, in tiles.
    pub walk_length: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Pressed(Cell),
    Rose(Cell),
}

impl Plates {
    pub fn generate(order: &Order, hall: &Hall) -> Self {
        let cells: [Cell; 4] = hall.draw(Mark::Plate, &mut order.seed.stream("plates"));
        let obstacles = hall.obstacles(&[]);
        let walks = cells.map(|cell| Walk::to(&obstacles, cell));
        let length = |turns: [usize; 4]| -> Option<f32> {
            let leg = |leg: &[usize]| walks[leg[1]].length(cells[leg[0]]);
            turns.windows(2).map(leg).sum()
        };
        let (turns, walk_length) = (0..256)
            .map(|code| [code % 4, code / 4 % 4, code / 16 % 4, code / 64])
            .filter(|turns| (0..4).all(|index| turns.contains(&index)))
            .filter_map(|turns| Some((turns, length(turns)?)))
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .unwrap_or_default();
        let plate = |index: usize| Plate {
            cell: cells[index],
            ticks_left: 0,
        };
        Self {
            plates: turns.map(plate).to_vec(),
            walk_length,
        }
    }

    /// How long a plate stays down.
    pub fn hold_ticks(&self, pace: Pace) -> u32 {
        let flawless = self.walk_length / pace.run_speed.max(0.01);
        let spare = flawless * pace.spare_share.max(0.0) + pace.spare_seconds.max(0.0);
        ticks_in(flawless + spare).max(1)
    }

    pub fn is_solved(&self) -> bool {
        self.plates.iter().all(|plate| plate.ticks_left > 0)
    }

    pub fn finish(&mut self) {
        for plate in &mut self.plates {
            plate.ticks_left = u32::MAX;
        }
    }

    pub fn tick(&mut self, visitors: &[Visitor], pace: Pace) -> Vec<Event> {
        let mut events = Vec::new();
        if self.is_solved() {
            return events;
        }
        let hold = self.hold_ticks(pace);
        for Plate { cell, ticks_left } in &mut self.plates {
            if visitors.iter().any(|visitor| visitor.stands_on(*cell)) {
                events.extend((*ticks_left == 0).then_some(Event::Pressed(*cell)));
                *ticks_left = hold;
            } else {
                events.extend((*ticks_left == 1).then_some(Event::Rose(*cell)));
                *ticks_left = ticks_left.saturating_sub(1);
            }
        }
        events
    }
}
