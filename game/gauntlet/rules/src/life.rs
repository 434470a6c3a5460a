//! One run: its hearts, its coins and how it ends.

use rules::course::Distance;
use rules::event::GameEvent;
use rules::run::Outcome;
use serde::{Deserialize, Serialize};

/// What a tick did to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Hurt,
    Died,
    Cleared,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Life {
    pub(super) hearts: u32,
    pub(super) full_hearts: u32,
    pub(super) coins: u64,
    pub(super) safe_ticks_left: u32,
    pub(super) furthest: Distance,
    pub(super) outcome: Option<Outcome>,
}

impl Life {
    pub fn new(hearts: u32) -> Self {
        let hearts = hearts.max(1);
        Self {
            hearts,
            full_hearts: hearts,
            ..Self::default()
        }
    }

    /// Applies all of one tick's events together, so that their order never matters: every coin
    /// counts, the goal beats any hit, and of several hits only the hardest lands. The hero is
    /// then safe for `safe_ticks`.
    pub fn live_tick(
        &mut self,
        events: &[GameEvent],
        distance: Distance,
        safe_ticks: u32,
    ) -> Option<Turn> {
        if self.outcome.is_some() {
            return None;
        }
        self.pass_tick(distance);
        coins_in(events).for_each(|value| self.earn(value));
        if events.contains(&GameEvent::GoalReached) {
            return Some(self.reach_goal());
        }
        let damage = hardest_hit(events);
        if damage == 0 || self.is_safe() {
            return None;
        }
        self.hearts = self.hearts.saturating_sub(damage);
        Some(self.after_hit(safe_ticks))
    }

    pub(super) fn pass_tick(&mut self, distance: Distance) {
        self.furthest = self.furthest.max(distance);
        self.safe_ticks_left = self.safe_ticks_left.saturating_sub(1);
    }

    pub(super) fn earn(&mut self, coins: u64) {
        self.coins = self.coins.saturating_add(coins);
    }

    pub(super) fn reach_goal(&mut self) -> Turn {
        (self.outcome, self.furthest) = (Some(Outcome::Cleared), Distance::GOAL);
        Turn::Cleared
    }

    pub(super) fn after_hit(&mut self, safe_ticks: u32) -> Turn {
        if self.hearts == 0 {
            self.outcome = Some(Outcome::Died);
            return Turn::Died;
        }
        self.stay_safe(safe_ticks);
        Turn::Hurt
    }

    pub(super) fn stay_safe(&mut self, ticks: u32) {
        self.safe_ticks_left = self.safe_ticks_left.max(ticks);
    }

    pub fn hearts(&self) -> u32 {
        self.hearts
    }

    pub fn full_hearts(&self) -> u32 {
        self.full_hearts
    }

    pub fn coins(&self) -> u64 {
        self.coins
    }

    pub fn furthest(&self) -> Distance {
        self.furthest
    }

    pub fn is_safe(&self) -> bool {
        self.safe_ticks_left > 0
    }

    /// `None` while the run goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}

pub(super) fn coins_in(events: &[GameEvent]) -> impl Iterator<Item = u64> {
    events.iter().filter_map(|event| match *event {
        GameEvent::CoinTaken { value } => Some(value.into()),
        _ => None,
    })
}

pub(super) fn hardest_hit(events: &[GameEvent]) -> u32 {
    let damage = events.iter().map(|event| match *event {
        GameEvent::Hit { damage } => damage,
        GameEvent::Destroyed => u32::MAX,
        _ => 0,
    });
    damage.max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HIT: GameEvent = GameEvent::Hit { damage: 1 };
    const COIN: GameEvent = GameEvent::CoinTaken { value: 2 };

    fn tick(life: &mut Life, events: &[GameEvent]) -> Option<Turn> {
        life.live_tick(events, Distance::default(), 48)
    }

    #[test]
    fn hits_land_no_closer_than_the_safe_time() {
        let mut life = Life::new(3);
        let hit_ticks: Vec<_> = (0..200)
            .filter(|_| tick(&mut life, &[HIT, HIT]).is_some())
            .collect();
        assert_eq!(hit_ticks, [0, 48, 96]);
    }

    #[test]
    fn hearts_stop_at_zero() {
        let mut life = Life::new(2);
        assert_eq!(
            tick(&mut life, &[GameEvent::Hit { damage: u32::MAX }]),
            Some(Turn::Died)
        );
        assert_eq!(life.hearts(), 0);
    }

    #[test]
    fn a_harmless_hit_gives_no_safe_time() {
        let mut life = Life::new(2);
        assert_eq!(tick(&mut life, &[GameEvent::Hit { damage: 0 }]), None);
        assert!(!life.is_safe());
    }

    #[test]
    fn the_goal_beats_a_deadly_hit_on_the_same_tick_in_either_order() {
        for events in [[HIT, GameEvent::GoalReached], [GameEvent::GoalReached, HIT]] {
            let mut life = Life::new(1);
            assert_eq!(tick(&mut life, &events), Some(Turn::Cleared));
            assert_eq!(tick(&mut life, &events), None);
            assert_eq!((life.outcome(), life.hearts()), (Some(Outcome::Cleared), 1));
        }
    }

    #[test]
    fn coins_count_on_the_last_tick_but_not_after_it() {
        let mut life = Life::new(1);
        tick(&mut life, &[HIT, COIN]);
        tick(&mut life, &[COIN, GameEvent::GoalReached]);
        assert_eq!((life.outcome(), life.coins()), (Some(Outcome::Died), 2));
    }
}
