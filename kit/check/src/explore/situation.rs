//! How things stand in a run, roughly enough that the same can come again.

use super::gestures::Span;
use super::landmarks::{LandmarkId, Pickups};
use super::words::Fact;
use rules::grid::Cell;
use sim::space::{Vec2, tile_at};

/// Under this speed the hero counts as still, in tiles per second.
const STILL: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The hero is back at a checkpoint, and the run goes on.
    Died,
    Restarted,
    Lit(LandmarkId),
    Cleared,
    /// The run is over, and not cleared.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Nothing pulls it anywhere.
    Weightless,
    Ground,
    Air,
}

/// The little of a situation that tells whether one run still follows another.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub tick: u32,
    pub deaths: u32,
    pub place: Vec2,
    /// In tiles per second.
    pub velocity: Vec2,
    /// The sum of the places of all loose bodies.
    pub bodies: Vec2,
    /// How many things are not as they were at the start.
    pub changes: u16,
    pub event: Option<Event>,
}

/// Some ticks of a run, and how they ended.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub span: Span,
    pub sight: Sight,
}

/// Where the hero is, which way it is going and what it has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stance {
    pub tile: Cell,
    pub heading: (i8, i8),
    pub pickups: Pickups,
}

#[derive(Clone, Debug)]
pub struct Situation {
    pub sight: Sight,
    pub footing: Footing,
    /// Since the last checkpoint.
    pub recent_deaths: u32,
    pub pickups: Pickups,
    pub coins: u32,
    /// In order.
    pub facts: Vec<Fact>,
    /// The places of the loose bodies that lie on something.
    pub resting: Vec<Vec2>,
    pub body_count: usize,
    /// Since the situation before.
    pub met: Vec<LandmarkId>,
}

impl Situation {
    pub fn is_steady(&self) -> bool {
        self.footing != Footing::Air
    }

    pub fn is_over(&self) -> bool {
        matches!(self.sight.event, Some(Event::Cleared | Event::Lost))
    }

    pub fn stance(&self) -> Stance {
        let velocity = self.sight.velocity;
        let sign = |speed: f32| i8::from(speed > STILL) - i8::from(speed < -STILL);
        Stance {
            tile: tile_at(self.sight.place),
            heading: match self.footing {
                Footing::Weightless if velocity.y.abs() > velocity.x.abs() => (0, sign(velocity.y)),
                Footing::Weightless | Footing::Ground => (sign(velocity.x), 0),
                Footing::Air => (sign(velocity.x), if velocity.y > 0.0 { 1 } else { -1 }),
            },
            pickups: self.pickups,
        }
    }
}
