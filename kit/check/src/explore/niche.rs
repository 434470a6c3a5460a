//! The ways in which a situation can be new. A search keeps one situation for each niche.
//!
//! Whole situations are too many to try them all, so most niches pair the hero's tile with just one
//! other thing: the hero by the gate, and the plate down.

use super::habits::Habits;
use super::situation::Situation;
use super::words::Fact;
use fyrox::fxhash::hash64;
use rules::grid::Cell;
use sim::space::{Vec2, tile_at};

/// Near clockwork, a tile is new again for each of this many beats of so many ticks.
const BEATS: (u32, u32) = (16, 30);
/// Any situation is new again after each of this many ages of so many ticks.
pub const AGES: (u32, u32) = (12, 300);
/// No more facts of one situation get niches of their own.
const MOST_FACTS: usize = 24;
const MOST_BODIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    /// Where the hero stands.
    Ground,
    Air,
    /// Where it stands while one thing is changed.
    Change,
    /// Where it stands while a body lies in one place.
    Body,
    /// Where it stands while just these things are changed.
    Whole,
    /// When it stands there.
    Timing,
    /// How long the level has run, wherever it stands. Something may happen only late.
    Age,
}

impl Aspect {
    pub const COUNT: usize = 7;
}

/// The niches that differ only in the hero's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Family {
    pub aspect: Aspect,
    pub mark: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Niche {
    pub family: Family,
    pub tile: Cell,
    pub heading: (i8, i8),
}

/// What makes a family worth trying before others.
#[derive(Clone, Copy, Debug)]
pub enum Draw {
    Nothing,
    /// A body here, if that is near the aim.
    Body(Vec2),
    Changes(usize),
}

/// `given` are the facts of the situation that the search began in.
pub fn niches_of(situation: &Situation, given: &[Fact], habits: &Habits) -> Vec<(Niche, Draw)> {
    let (stance, mut niches) = (situation.stance(), Vec::new());
    let mut add = |aspect, mark, heading, draw| {
        let (family, tile) = (Family { aspect, mark }, stance.tile);
        let niche = Niche {
            family,
            tile,
            heading,
        };
        niches.push((niche, draw));
    };
    if !situation.is_steady() {
        add(Aspect::Air, stance.pickups.0, stance.heading, Draw::Nothing);
        return niches;
    }
    add(
        Aspect::Ground,
        stance.pickups.0,
        stance.heading,
        Draw::Nothing,
    );

    let lacks = |all: &[Fact], fact: &Fact| all.binary_search(fact).is_err();
    let new = situation.facts.iter().filter(|it| lacks(given, it));
    let undone = given.iter().filter(|it| lacks(&situation.facts, it));
    let changes: Vec<_> = new.map(|it| it.0).chain(undone.map(|it| !it.0)).collect();
    for &change in changes.iter().take(MOST_FACTS) {
        add(Aspect::Change, change, (0, 0), Draw::Nothing);
    }
    let mut resting = situation.resting.clone();
    resting.sort_by(|a, b| (b.y.total_cmp(&a.y)).then(a.x.total_cmp(&b.x)));
    for &body in &resting {
        add(
            Aspect::Body,
            hash64(&tile_at(body)),
            (0, 0),
            Draw::Body(body),
        );
    }
    // Only a script that may do anything can make something of the coins.
    let coins = situation.coins * u32::from(habits.has_unknowns);
    let bodies = situation.body_count.min(MOST_BODIES);
    if changes.len() + bodies > 1 || coins > 0 {
        let draw = Draw::Changes(changes.len() + coins as usize);
        add(
            Aspect::Whole,
            hash64(&(changes, bodies, coins)),
            (0, 0),
            draw,
        );
    }
    if habits.is_timed(situation.sight.place) {
        let beat = situation.sight.tick / BEATS.1 % BEATS.0;
        add(
            Aspect::Timing,
            stance.pickups.0,
            (beat as i8, 0),
            Draw::Nothing,
        );
    }
    if habits.has_unknowns || habits.is_timed(situation.sight.place) {
        let (aspect, mark) = (Aspect::Age, (situation.sight.tick / AGES.1 % AGES.0).into());
        let niche = Niche {
            family: Family { aspect, mark },
            tile: Cell::default(),
            heading: (0, 0),
        };
        niches.push((niche, Draw::Nothing));
    }
    niches
}
