//! One run's score and speed, and how it ends.

use rules::event::GameEvent;
use rules::run::Outcome;
use rules::tick::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// At a multiplier of 1.
    pub points_per_second: u32,
    /// The multiplier grows by this factor every `growth_ticks`.
    pub growth: f64,
    pub growth_ticks: u32,
    /// The multiplier at which it stops growing. It may be infinite.
    pub top: f64,
    /// From the hit to the end of the run.
    pub freeze_ticks: u32,
}

impl Pace {
    pub(crate) fn grown(self, multiplier: f64) -> f64 {
        (multiplier * self.growth).min(self.top).min(f64::MAX)
    }
}

/// What a tick brought that the player should see or hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Faster,
    Hit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Swim {
    multiplier: f64,
    ticks_at_this_speed: u32,
    /// Sixty to the point, so that whole seconds add up to whole points.
    point_ticks: f64,
    bonus_points: u64,
    /// The ticks that the freeze has left, once the turtle is hit.
    freeze: Option<u32>,
}

impl Default for Swim {
    fn default() -> Self {
        Self {
            multiplier: 1.0,
            ticks_at_this_speed: 0,
            point_ticks: 0.0,
            bonus_points: 0,
            freeze: None,
        }
    }
}

impl Swim {
    /// One that starts at this multiplier.
    pub fn at(multiplier: f64) -> Self {
        Self {
            multiplier,
            ..Self::default()
        }
    }

    pub(crate) fn about_to_grow(multiplier: f64, pace: Pace) -> Self {
        Self {
            ticks_at_this_speed: pace.growth_ticks.saturating_sub(1),
            ..Self::at(multiplier)
        }
    }

    /// The most that the multiplier will be in so many ticks.
    pub(crate) fn multiplier_after(&self, ticks: u32, pace: Pace) -> f64 {
        const MOST_STEPS: u32 = 1000;
        let steps = self.ticks_at_this_speed.saturating_add(ticks) / pace.growth_ticks.max(1);
        let last = match steps > MOST_STEPS && pace.growth > 1.0 {
            true => pace.top,
            false => (0..steps.min(MOST_STEPS)).fold(self.multiplier, |it, _| pace.grown(it)),
        };
        last.max(self.multiplier)
    }

    pub fn add_points(&mut self, points: u32) {
        self.bonus_points = self.bonus_points.saturating_add(points.into());
    }

    pub fn multiplier(&self) -> f64 {
        self.multiplier
    }

    pub fn score(&self) -> u64 {
        let swum = (self.point_ticks / f64::from(TICKS_PER_SECOND)) as u64;
        swum.saturating_add(self.bonus_points)
    }

    pub fn is_hit(&self) -> bool {
        self.freeze.is_some()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        (self.freeze == Some(0)).then_some(Outcome::Died)
    }

    /// `events` are in the order in which the turtle met them, so a bonus behind an obstacle is lost.
    pub fn live_tick(&mut self, events: &[GameEvent], pace: Pace) -> Option<Turn> {
        if let Some(left) = &mut self.freeze {
            *left = left.saturating_sub(1);
            return None;
        }
        for event in events {
            if let GameEvent::CoinTaken { value } = *event {
                self.add_points(value);
            } else if let GameEvent::Hit { damage: 1.. } = event {
                self.freeze = Some(pace.freeze_ticks);
                return Some(Turn::Hit);
            }
        }
        let earned = f64::from(pace.points_per_second) * self.multiplier;
        self.point_ticks = (self.point_ticks + earned).min(f64::MAX);
        self.ticks_at_this_speed += 1;
        if self.ticks_at_this_speed < pace.growth_ticks {
            return None;
        }
        self.ticks_at_this_speed = 0;
        let was_below_the_top = self.multiplier < pace.top;
        self.multiplier = pace.grown(self.multiplier);
        was_below_the_top.then_some(Turn::Faster)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACE: Pace = Pace {
        points_per_second: 10,
        growth: 1.1,
        growth_ticks: 360,
        top: f64::INFINITY,
        freeze_ticks: 48,
    };
    const BONUS: GameEvent = GameEvent::CoinTaken { value: 50 };

    fn after(ticks: u32) -> Swim {
        let mut swim = Swim::default();
        (0..ticks).for_each(|_| _ = swim.live_tick(&[], PACE));
        swim
    }

    #[test]
    fn the_first_six_seconds_give_sixty_points_and_then_the_speed_grows() {
        assert_eq!((after(359).score(), after(359).multiplier()), (59, 1.0));
        assert_eq!((after(360).score(), after(360).multiplier()), (60, 1.1));
    }

    #[test]
    fn a_bonus_counts_before_a_hit_but_not_behind_it() {
        let mut swim = Swim::default();
        let turn = swim.live_tick(&[BONUS, GameEvent::Hit { damage: 1 }, BONUS], PACE);
        swim.live_tick(&[BONUS], PACE);
        assert_eq!((turn, swim.score()), (Some(Turn::Hit), 50));
    }

    #[test]
    fn numbers_saturate_after_two_hours_and_stay_finite_after_a_day() {
        for hours in [2, 24] {
            let mut swim = after(hours * 3600 * TICKS_PER_SECOND);
            swim.live_tick(&[BONUS], PACE);
            assert_eq!(swim.score(), u64::MAX);
            assert!(swim.multiplier().is_finite() && swim.point_ticks.is_finite());
        }
    }
}
