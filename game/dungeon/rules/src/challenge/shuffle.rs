//! Three chests that swap places, with the key in one.

use super::{Seeker, Turn, on_arc};
use crate::puzzle::walk::Walk;
use rand::Rng;
use rules::grid::{Cell, WallGrid};
use rules::seed::Seed;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};

/// From one chest to the next, in tiles.
const APART: i32 = 3;
/// How near a hero must be to strike one, in tiles.
const REACH: f32 = 1.8;
/// How far above its chest the key is shown, and how wide two chests pass, in tiles.
const RISE: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShuffleTerms {
    pub rounds: u32,
    pub swaps: u32,
    /// How long the key is shown before a round.
    pub show_seconds: f32,
    /// Of one swap in the first round.
    pub swap_seconds: f32,
    /// How much faster each later round is, as a share.
    pub haste: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    /// With the place of the chest that was last struck.
    Showing(Option<usize>),
    /// With how many swaps are done.
    Swapping(u32),
    Guessing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shuffle {
    seed: Seed,
    terms: ShuffleTerms,
    spots: [Cell; 3],
    key: usize,
    phase: Phase,
    age: u32,
    found: u32,
    guesses: u32,
}

impl Shuffle {
    /// The chests stand in the row that is nearest to `home`. `None` if the room has none.
    pub fn new(seed: Seed, obstacles: &WallGrid, home: Cell, terms: ShuffleTerms) -> Option<Self> {
        let walk = Walk::to(obstacles, home);
        let rows =
            (obstacles.iter()).map(|(cell, _)| [-APART, 0, APART].map(|dx| cell.step(dx, 0)));
        let spots = rows
            .filter(|row| row.iter().all(|&cell| walk.reaches(cell)))
            .min_by_key(|[_, middle, _]| (middle.x - home.x).abs() + (middle.y - home.y).abs())?;
        Some(Self {
            seed,
            terms,
            spots,
            key: 1,
            phase: Phase::Showing(None),
            age: 0,
            found: 0,
            guesses: 0,
        })
    }

    /// The places of the two chests of a swap.
    fn pair(&self, swap: u32) -> [usize; 2] {
        let mut chance = (self.seed).stream(&format!("swap {} {swap}", self.guesses));
        [[0, 1], [1, 2], [2, 0]][chance.random_range(0..3u32) as usize]
    }

    fn swap_ticks(&self) -> u32 {
        let pace = 1.0 + self.terms.haste.max(0.0) * self.found as f32;
        ticks_in(self.terms.swap_seconds / pace).max(1)
    }

    /// How many rounds have been won, and how many it takes.
    pub fn score(&self) -> (usize, usize) {
        (self.found as usize, self.terms.rounds.max(1) as usize)
    }

    pub fn middle(&self) -> Cell {
        self.spots[1]
    }

    /// The chest to strike, for one who has not lost track, once they all stand still.
    pub fn answer(&self) -> Option<Cell> {
        (self.phase == Phase::Guessing).then_some(self.spots[self.key])
    }

    /// `None` while it is hidden.
    pub fn key_at(&self) -> Option<[f32; 2]> {
        let [x, y] = self.spots[self.key].centre();
        matches!(self.phase, Phase::Showing(_)).then_some([x, y + RISE])
    }

    /// Where each is, and whether it is open.
    pub fn chests(&self) -> [([f32; 2], bool); 3] {
        let mut chests = self.spots.map(|spot| (spot.centre(), false));
        match self.phase {
            Phase::Showing(struck) => {
                (chests[self.key].1, chests[struck.unwrap_or(self.key)].1) = (true, true);
            }
            Phase::Swapping(swap) => {
                let ([a, b], share) = (self.pair(swap), self.age as f32 / self.swap_ticks() as f32);
                chests[a].0 = on_arc(self.spots[a], self.spots[b], share, RISE);
                chests[b].0 = on_arc(self.spots[b], self.spots[a], share, -RISE);
            }
            Phase::Guessing => {}
        }
        chests
    }

    pub fn tick(&mut self, seekers: &[Seeker]) -> Option<Turn> {
        self.age = self.age.saturating_add(1);
        let is_watched = |it: &Seeker| it.distance_to(self.spots[1]) <= 2.0 * APART as f32;
        let next = match self.phase {
            // The first round waits for someone to come and look.
            Phase::Showing(None) if !seekers.iter().any(is_watched) => self.phase,
            Phase::Showing(_) if self.age >= ticks_in(self.terms.show_seconds) => {
                Phase::Swapping(0)
            }
            Phase::Swapping(swap) if self.age >= self.swap_ticks() => {
                let [a, b] = self.pair(swap);
                if self.key == a || self.key == b {
                    self.key = a + b - self.key;
                }
                match swap + 1 {
                    done if done < self.terms.swaps => Phase::Swapping(done),
                    _ => Phase::Guessing,
                }
            }
            Phase::Guessing => return self.guess(seekers),
            Phase::Showing(_) | Phase::Swapping(_) => return None,
        };
        (self.phase, self.age) = (next, 0);
        None
    }

    /// A wrong one costs a round that was won.
    fn guess(&mut self, seekers: &[Seeker]) -> Option<Turn> {
        let struck = (seekers.iter().filter(|it| it.is_striking)).find_map(|seeker| {
            let distance = |&place: &usize| seeker.distance_to(self.spots[place]);
            let nearest = (0..3).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            nearest.filter(|place| distance(place) <= REACH)
        })?;
        (self.phase, self.age) = (Phase::Showing(Some(struck)), 0);
        self.guesses = self.guesses.wrapping_add(1);
        if struck != self.key {
            self.found = self.found.saturating_sub(1);
            return Some(Turn::Lost);
        }
        self.found += 1;
        Some(match self.found >= self.terms.rounds {
            true => Turn::Won,
            false => Turn::Gained,
        })
    }
}
