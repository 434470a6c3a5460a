//! What the hero's legs mean for the width of a gap, in whole tiles.

use super::shape::{NoCourse, Tuning};
use crate::{Height, Legs};
use rules::tick::TICK_SECONDS;

/// How early or late a jump may be, in seconds.
const LEEWAY: f32 = 0.1;
/// Moving by ticks is this much off the true curve at most, in seconds.
const ROUNDING: f32 = 2.0 * TICK_SECONDS;
/// Wider gaps would not fit on the screen.
const WIDEST: i32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Reach {
    legs: Legs,
    /// Too wide to walk over.
    pub narrowest: i32,
    /// Leaves the leeway on both sides of the best moment to jump.
    pub widest: i32,
    /// Too wide for the best jump on level ground.
    pub beyond: i32,
    pub climbs_ledges: bool,
}

impl Reach {
    pub fn of(tuning: &Tuning) -> Result<Self, NoCourse> {
        let legs = tuning.legs;
        if !legs.is_sound() {
            return Err(NoCourse::NothingFits);
        }
        let span = |seconds: f32| 2.0 * legs.radius + legs.run_speed * (seconds + legs.late_jump);
        let widest = (span(legs.air_time - 2.0 * LEEWAY - ROUNDING) as i32).min(WIDEST);
        let mut reach = Self {
            legs,
            narrowest: 0,
            widest: widest + i32::from(tuning.extra_gap),
            beyond: span(legs.time_to_land(-Legs::STEP_UP).unwrap_or(0.0)) as i32 + 1,
            climbs_ledges: legs.jump_height >= Height::LEDGE + 0.1,
        };
        reach.narrowest = reach.unwalkable(Height(0), Height(0));
        (reach.narrowest <= widest)
            .then_some(reach)
            .ok_or(NoCourse::JumpTooShort)
    }

    /// The narrowest gap that running off the higher of two floors does not get over.
    pub fn unwalkable(self, one: Height, other: Height) -> i32 {
        let drop = (one.tiles() - other.tiles()).abs() + Legs::STEP_UP;
        let seconds = self.legs.time_to_drop(drop) + ROUNDING;
        (2.0 * self.legs.radius + self.legs.run_speed * seconds) as i32 + 1
    }
}
