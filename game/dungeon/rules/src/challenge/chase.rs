//! A key that has to be caught several times in a row, each before it loses patience.

use super::{Seeker, Turn, on_arc};
use crate::puzzle::walk::Walk;
use rand::seq::IndexedRandom;
use rules::grid::{Cell, WallGrid};
use rules::seed::Seed;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};

/// How near a hero must come, in tiles.
const REACH: f32 = 0.9;
/// How high it flies, in tiles.
const RISE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChaseTerms {
    pub catches: u32,
    /// The longest walk from one perch to the next, in tiles. The shortest is half of that.
    pub hop: f32,
    pub flight_seconds: f32,
    /// Beyond the shortest walk to each perch.
    pub spare_seconds: f32,
    /// The heroes', in tiles per second.
    pub run_speed: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chase {
    /// Each with the ticks that it waits there. On the first it waits for ever.
    perches: Vec<(Cell, u32)>,
    flight: u32,
    caught: usize,
    came_from: Cell,
    /// Since it took off.
    age: u32,
}

impl Chase {
    /// Every perch can be walked to from `home` around the `obstacles`.
    pub fn new(seed: Seed, obstacles: &WallGrid, home: Cell, terms: ChaseTerms) -> Self {
        let (mut chance, mut perches) = (seed.stream("chase"), vec![(home, u32::MAX)]);
        for last in 0..terms.catches.clamp(1, 30) as usize - 1 {
            let walk = Walk::to(obstacles, perches[last].0);
            let ways = obstacles.iter().map(|(cell, _)| cell);
            let ways = ways.filter_map(|cell| Some((cell, walk.length(cell)?)));
            let ways = ways.filter(|(_, tiles)| (terms.hop / 2.0..=terms.hop).contains(tiles));
            let Some(&(cell, tiles)) = Vec::from_iter(ways).choose(&mut chance) else {
                break;
            };
            perches.push((
                cell,
                ticks_in(tiles / terms.run_speed + terms.spare_seconds),
            ));
        }
        let flight = ticks_in(terms.flight_seconds).max(1);
        Self {
            perches,
            flight,
            caught: 0,
            came_from: home,
            age: flight,
        }
    }

    /// Where it is, or is flying to.
    pub fn perch(&self) -> Cell {
        self.perches[self.caught].0
    }

    pub fn key_at(&self) -> [f32; 2] {
        let share = self.age as f32 / self.flight as f32;
        on_arc(self.came_from, self.perch(), share, RISE)
    }

    /// How many catches have been made, and how many it takes.
    pub fn score(&self) -> (usize, usize) {
        (self.caught, self.perches.len())
    }

    /// The share of its time that is left, once the chase is on.
    pub fn patience(&self) -> Option<f32> {
        let whole = self.perches[self.caught].1.max(1);
        (self.caught > 0).then(|| 1.0 - self.age as f32 / whole as f32)
    }

    pub fn tick(&mut self, seekers: &[Seeker]) -> Option<Turn> {
        self.age = self.age.saturating_add(1);
        let (perch, wait) = self.perches[self.caught];
        let is_near = seekers.iter().any(|it| it.distance_to(perch) <= REACH);
        let (turn, caught) = match self.caught + 1 {
            _ if self.age < self.flight => return None,
            all if is_near && all == self.perches.len() => return Some(Turn::Won),
            next if is_near => (Turn::Gained, next),
            _ if self.age > wait => (Turn::Lost, 0),
            _ => return None,
        };
        (self.caught, self.came_from, self.age) = (caught, perch, 0);
        Some(turn)
    }
}
