//! Going back and forth by the clock, with a wait at each end.

use serde::{Deserialize, Serialize};

/// A place in a room, in tiles: rightwards, upwards on the floor, and above the lowest floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
    pub height: f32,
}

/// Times are in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shuttle {
    pub stops: [Spot; 2],
    pub wait: u32,
    pub travel: u32,
    /// How long before tick 0 it arrived at its first stop.
    pub head_start: u32,
}

impl Shuttle {
    pub fn parked(spot: Spot) -> Self {
        Self {
            stops: [spot; 2],
            ..Self::default()
        }
    }

    /// The stop that it arrived at last, and how long ago.
    fn leg(&self, tick: u32) -> (usize, u64) {
        let leg = (u64::from(self.wait) + u64::from(self.travel)).max(1);
        let time = u64::from(tick) + u64::from(self.head_start);
        ((time / leg % 2) as usize, time % leg)
    }

    /// How much longer it stays at a stop. Zero if it is not there.
    pub fn stays(&self, stop: usize, tick: u32) -> u32 {
        match self.leg(tick) {
            (at, since) if at == stop => u64::from(self.wait).saturating_sub(since) as u32,
            _ => 0,
        }
    }

    pub fn spot_at(&self, tick: u32) -> Spot {
        let (stop, since) = self.leg(tick);
        let (from, to) = (self.stops[stop], self.stops[1 - stop]);
        let share = since.saturating_sub(self.wait.into()) as f32 / self.travel.max(1) as f32;
        let between = |from: f32, to: f32| from + (to - from) * share;
        Spot {
            x: between(from.x, to.x),
            y: between(from.y, to.y),
            height: between(from.height, to.height),
        }
    }
}
