//! The limits of a modelled player.

use super::sight::Sight;
use dungeon::fight::{Danger, turned};
use rand::Rng;
use rules::seed::{Seed, Stream};
use sim::space::Vec2;
use std::collections::VecDeque;

/// How many ticks late it sees everything.
const LAG: usize = 15;
/// It notices an attack up to so many ticks later still, and some not at all.
const DAWDLE: u32 = 10;
const OVERLOOKED: f64 = 0.05;
/// By up to so many ticks and tiles, it misjudges an attack.
const MISTIMING: i32 = 5;
const MISPLACING: f32 = 0.25;
/// Its aim is off by up to this share of a full turn, before the keys round it to an eighth.
const MISAIMING: f32 = 0.07;
/// It leaves up to so many ticks more than it must between two attacks.
const FUMBLE: u32 = 14;
/// After this share of its attacks it stops to take stock, for so many ticks.
const HESITANT: f64 = 0.2;
const HESITATION: std::ops::Range<u32> = 30..90;

pub struct Human {
    chance: Stream,
    salt: u64,
    memory: VecDeque<Sight>,
}

impl Human {
    pub fn new(mut chance: Stream) -> Self {
        Self {
            salt: chance.random(),
            chance,
            memory: VecDeque::new(),
        }
    }

    pub fn remember(&mut self, sight: Sight) {
        self.memory.push_back(sight);
        if self.memory.len() > LAG {
            self.memory.pop_front();
        }
    }

    /// The fight as it believes it to be on tick `now`.
    pub fn believe(&self, now: u32) -> Sight {
        let mut sight = self.memory.front().cloned().unwrap_or_default();
        sight
            .dangers
            .retain_mut(|danger| self.misjudge(danger, now));
        sight
    }

    /// Says whether it has noticed an attack. It makes the same mistake at every look.
    fn misjudge(&self, danger: &mut Danger, now: u32) -> bool {
        let mut chance = Seed(self.salt ^ u64::from(danger.announced)).stream("attack");
        let late = chance.random_range(-MISTIMING..=MISTIMING);
        danger.from = danger.from.saturating_add_signed(late);
        // It gives a blow a moment to be over.
        danger.until = danger.until.saturating_add_signed(late + MISTIMING);
        danger.place += Vec2::from_fn(|_, _| chance.random_range(-MISPLACING..MISPLACING));
        let noticed_on = danger.announced + LAG as u32 + chance.random_range(0..=DAWDLE);
        now >= noticed_on && !chance.random_bool(OVERLOOKED)
    }

    pub fn aim(&mut self, way: Vec2) -> Vec2 {
        let way = turned(way, self.chance.random_range(-MISAIMING..MISAIMING));
        let keys = (0..8).map(|eighth| turned(Vec2::x(), eighth as f32 / 8.0));
        keys.max_by(|a, b| a.dot(&way).total_cmp(&b.dot(&way)))
            .unwrap_or(way)
    }

    /// Ticks to wait after an attack, on top of the weapon's own.
    pub fn pause(&mut self) -> u32 {
        if self.chance.random_bool(HESITANT) {
            self.chance.random_range(HESITATION)
        } else {
            self.chance.random_range(0..=FUMBLE)
        }
    }
}
