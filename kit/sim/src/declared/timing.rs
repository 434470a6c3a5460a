//! Movements and beats that follow from the tick alone, so that a bot can foresee them.

use crate::space::Vec2;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use rules::tick::ticks_in;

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
}

impl Route {
    /// How far from its start it is once tick number `tick` has run, in world coordinates.
    pub fn offset_after(&self, tick: u32) -> Vec2 {
        let moving = u64::from(ticks_in(self.seconds).max(1));
        let leg = moving + u64::from(ticks_in(self.wait_seconds));
        let head_start = (self.phase.rem_euclid(1.0) * (2 * leg) as f32).round() as u64;
        let now = (u64::from(tick) + head_start) % (2 * leg);
        let done = (now % leg).min(moving) as f32 / moving as f32;
        let along = if now < leg { done } else { 1.0 - done };
        let along = if self.eased {
            along * along * (3.0 - 2.0 * along)
        } else {
            along
        };
        self.way * along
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
}

impl Beat {
    /// Its stage once tick number `tick` has run.
    pub fn stage_after(&self, tick: u32) -> Stage {
        let [safe, warning, armed] = [self.safe_seconds, self.warning_seconds, self.armed_seconds]
            .map(|seconds| u64::from(ticks_in(seconds)));
        let beat = (safe + warning + armed).max(1);
        let head_start = (self.phase.rem_euclid(1.0) * beat as f32).round() as u64;
        match (u64::from(tick) + head_start) % beat {
            now if now < safe => Stage::Safe,
            now if now < safe + warning => Stage::Warning,
            _ => Stage::Armed,
        }
    }
}
