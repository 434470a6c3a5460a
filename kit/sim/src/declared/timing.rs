//! Movements and beats that follow from the tick alone, so that a bot can foresee them.

use crate::space::Vec2;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use serde::{Deserialize, Serialize};

/// How fast a route or a beat runs, as the ticks that one of its seconds takes. Things of one pace
/// keep step with each other for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pace(u64);

impl Default for Pace {
    fn default() -> Self {
        Self(SECOND)
    }
}

const SECOND: u64 = TICKS_PER_SECOND as u64;

impl Pace {
    /// The nearest to so many times the usual one, and no slower than that.
    pub fn times(factor: f32) -> Self {
        Self(ticks_in(1.0 / factor.max(1.0)).max(1).into())
    }

    pub fn factor(self) -> f32 {
        SECOND as f32 / self.0 as f32
    }

    /// After how many ticks something repeats that takes `ticks` at the usual pace.
    fn period(self, ticks: u64) -> u64 {
        let mut rounds = (1..=SECOND).map(|round| round * ticks * self.0);
        rounds.find(|it| it.is_multiple_of(SECOND)).unwrap_or(0) / SECOND
    }

    /// How much of such a round is done, in parts of which one of its own ticks has `self.0`.
    fn clock(self, tick: u32, phase: f32, round: u64) -> u64 {
        let head_start = (phase.rem_euclid(1.0) * round as f32).round() as u64;
        (u64::from(tick) * SECOND + head_start * self.0) % (round * self.0)
    }
}

/// There and back, for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    /// From its start to its other end, in world coordinates.
    pub way: Vec2,
    /// How long one way takes, in seconds.
    pub seconds: f32,
    /// How long it waits at each end, in seconds.
    pub wait_seconds: f32,
    /// How much of a round trip is done when the level starts, from 0 to 1.
    pub phase: f32,
    /// Whether it slows down at the ends.
    pub eased: bool,
    pub pace: Pace,
}

impl Route {
    /// How far from its start it is once tick number `tick` has run, in world coordinates.
    pub fn offset_after(&self, tick: u32) -> Vec2 {
        let moving = u64::from(ticks_in(self.seconds).max(1));
        let leg = moving + u64::from(ticks_in(self.wait_seconds));
        let now = self.pace.clock(tick, self.phase, 2 * leg);
        let (moving, leg) = (moving * self.pace.0, leg * self.pace.0);
        let done = (now % leg).min(moving) as f32 / moving as f32;
        let along = if now < leg { done } else { 1.0 - done };
        let along = if self.eased {
            along * along * (3.0 - 2.0 * along)
        } else {
            along
        };
        self.way * along
    }

    /// The ticks after which it repeats.
    pub fn period(&self) -> u64 {
        let [moving, waiting] = [self.seconds, self.wait_seconds]
            .map(ticks_in)
            .map(u64::from);
        self.pace.period(2 * (moving.max(1) + waiting))
    }

    /// How far tick number `tick` moves it, in world coordinates.
    pub fn step_on(&self, tick: u32) -> Vec2 {
        self.offset_after(tick) - self.offset_after(tick.saturating_sub(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Safe,
    Warning,
    Armed,
}

/// A hit area that is on and off by turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// How long each stage lasts, in seconds.
    pub safe_seconds: f32,
    pub warning_seconds: f32,
    pub armed_seconds: f32,
    /// How much of a beat is done when the level starts, from 0 to 1.
    pub phase: f32,
    /// The collider that is on only while it is armed.
    pub hit_area: Handle<Node>,
    pub pace: Pace,
}

impl Beat {
    fn stages(&self) -> [u64; 3] {
        [self.safe_seconds, self.warning_seconds, self.armed_seconds]
            .map(|seconds| u64::from(ticks_in(seconds)))
    }

    /// The ticks after which it repeats.
    pub fn period(&self) -> u64 {
        self.pace.period(self.stages().iter().sum::<u64>().max(1))
    }

    /// Its stage once tick number `tick` has run.
    pub fn stage_after(&self, tick: u32) -> Stage {
        let [safe, warning, armed] = self.stages();
        let beat = (safe + warning + armed).max(1);
        match self.pace.clock(tick, self.phase, beat) / self.pace.0 {
            now if now < safe => Stage::Safe,
            now if now < safe + warning => Stage::Warning,
            _ => Stage::Armed,
        }
    }
}
