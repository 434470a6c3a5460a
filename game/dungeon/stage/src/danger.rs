use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use sim::space::Vec2;

/// Where and when an attack hurts. All of it is settled when it is announced, so what the floor
/// shows is what will happen. Lengths are in tiles, and speeds in tiles per second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Danger {
    pub place: Vec2,
    pub velocity: Vec2,
    /// Of a disc, or half the thickness of a ring.
    pub radius: f32,
    /// How fast a ring widens. Zero for a disc.
    pub spread: f32,
    /// Feet this far above the floor are clear of it.
    pub top: f32,
    /// The tick on which it was first shown.
    pub announced: u32,
    /// It hurts from this tick on.
    pub from: u32,
    /// The tick on which it no longer hurts.
    pub until: u32,
}

impl Danger {
    pub fn hurts_on(&self, tick: u32) -> bool {
        (self.from..self.until).contains(&tick)
    }

    fn age(&self, tick: u32) -> f32 {
        tick.min(self.until).saturating_sub(self.from) as f32 * TICK_SECONDS
    }

    pub fn middle_on(&self, tick: u32) -> Vec2 {
        self.place + self.velocity * self.age(tick)
    }

    /// How far a place is outside it. Negative inside.
    pub fn gap(&self, place: Vec2, tick: u32) -> f32 {
        ((place - self.middle_on(tick)).norm() - self.spread * self.age(tick)).abs() - self.radius
    }
}
