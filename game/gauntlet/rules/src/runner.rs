//! A life and its perks: which triggers a tick sets off, and in what order.

use super::dash::Echo;
use super::life::hardest_hit;
use super::{Dash, Knack, Knacks, Life, Perk, Ping, Turn};
use rules::course::Distance;
use rules::event::GameEvent;
use rules::perk::{Catalogue, Factor, Fired, Me, Owned, fire};
use rules::run::Outcome;
use serde::{Deserialize, Serialize};
use std::mem::take;

/// A chain of triggers stops after so many links.
const LONGEST_CHAIN: usize = 3;

/// What the level reports of one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Happenings<'a> {
    pub events: &'a [GameEvent],
    pub near_misses: u32,
    pub distance: Distance,
    /// How long a hit keeps the hero safe, before perks.
    pub safe_ticks: u32,
}

/// What the level has to show or do after a tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aftermath {
    pub turn: Option<Turn>,
    /// Whether a shield or a perk stopped a hit.
    pub blocked: bool,
    /// The hazards within this many tiles of the hero are destroyed.
    pub smash: Option<Factor>,
    /// In the order in which they happened.
    pub pings: Vec<Ping>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Runner {
    perks: Vec<Owned>,
    dash: Dash,
    /// These have pinged for bending the hero, and do so again only after a pause.
    benders: Vec<Fired>,
}

type Call<'a> = &'a dyn Fn(&(dyn Perk + 'static), &mut Me, &mut Dash);

impl Runner {
    /// The perks hear of the start on the first tick.
    pub fn new(hearts: u32, perks: Vec<Owned>) -> Self {
        Self {
            perks,
            dash: Dash::new(Life::new(hearts)),
            benders: Vec::new(),
        }
    }

    pub fn life(&self) -> &Life {
        &self.dash.life
    }

    pub fn dash(&self) -> &Dash {
        &self.dash
    }

    /// In the player's order.
    pub fn perks(&self) -> &[Owned] {
        &self.perks
    }

    /// Puts a perk last, in place of the last one if there is no room. It starts its run at once.
    pub fn lend(&mut self, catalogue: &Catalogue, perk: Owned, slots: usize) {
        if self.perks.iter().any(|owned| owned.id == perk.id) {
            return;
        }
        self.perks.truncate(slots.saturating_sub(1));
        let slot = self.perks.len();
        self.perks.push(perk);
        if self.dash.ticks > 0 && self.life().outcome.is_none() {
            self.fire(catalogue, 0, &|perk, me, dash| {
                if me.slot() == slot {
                    perk.run_started(me, dash);
                }
            });
        }
    }

    /// Pays with the run's coins. It gives back a lost heart, or else adds one.
    pub fn buy_heart(&mut self, price: u64) {
        let life = &mut self.dash.life;
        life.coins = life.coins.saturating_sub(price);
        life.hearts = life.hearts.saturating_add(1);
        life.full_hearts = life.full_hearts.max(life.hearts);
    }

    /// As [`Life::live_tick`]. The perks hear of coins first, the least valuable first, and then of
    /// near misses, of the way made, of a hit and of the end.
    pub fn live_tick(&mut self, catalogue: &Catalogue, tick: Happenings) -> Aftermath {
        if self.life().outcome.is_some() {
            return Aftermath::default();
        }
        let way_made = self.life().furthest.percent();
        self.dash.life.pass_tick(tick.distance);
        self.dash.ticks = self.dash.ticks.saturating_add(1);
        if self.dash.ticks == 1 {
            self.fire(catalogue, 0, &|perk, me, dash| perk.run_started(me, dash));
        }
        self.bend_hero(catalogue);
        self.take_coins(catalogue, tick.events);
        for _ in 0..tick.near_misses {
            self.dash.waiting.push(Echo::NearMiss);
            self.follow_chain(catalogue);
        }
        for percent in way_made + 1..=self.life().furthest.percent() {
            self.fire(catalogue, 0, &|perk, me, dash| {
                perk.got_further(me, dash, percent.into());
            });
        }

        let mut aftermath = Aftermath::default();
        if tick.events.contains(&GameEvent::GoalReached) {
            aftermath.turn = Some(self.dash.life.reach_goal());
        } else if hardest_hit(tick.events) > 0 && !self.life().is_safe() {
            aftermath.turn = self.take_hit(catalogue, tick);
            aftermath.blocked = aftermath.turn.is_none();
        }
        if let Some(outcome) = self.life().outcome {
            self.end(catalogue, outcome);
        }
        Aftermath {
            smash: self.dash.smash.take(),
            pings: take(&mut self.dash.pings),
            ..aftermath
        }
    }

    /// The run as it is banked. One that still goes on is being given up, which ends it too.
    #[must_use]
    pub fn settled(&self, catalogue: &Catalogue) -> Self {
        let mut settled = self.clone();
        if self.life().outcome.is_none() {
            settled.end(catalogue, Outcome::Timeout);
        }
        settled
    }

    /// The perks whose counts outlast the run.
    pub fn keepsakes(&self, catalogue: &Catalogue) -> Vec<Owned> {
        let keeps = |perk: &&Owned| {
            let script = catalogue
                .get(&perk.id)
                .and_then(|it| it.script.get::<dyn Perk>());
            script.is_some_and(Perk::outlasts_the_run)
        };
        self.perks.iter().filter(keeps).cloned().collect()
    }

    fn bend_hero(&mut self, catalogue: &Catalogue) {
        let earlier = take(&mut self.dash.pings);
        self.dash.knacks = Knacks::default();
        self.fire(catalogue, 0, &|perk, me, dash| perk.bend_hero(me, dash));
        let pings = std::mem::replace(&mut self.dash.pings, earlier);
        let benders = pings.iter().map(|ping| ping.perk.clone()).collect();
        let known = std::mem::replace(&mut self.benders, benders);
        let new = pings.into_iter().filter(|ping| !known.contains(&ping.perk));
        self.dash.pings.extend(new);
    }

    fn take_coins(&mut self, catalogue: &Catalogue, events: &[GameEvent]) {
        let mut values: Vec<_> = super::life::coins_in(events).collect();
        values.sort_unstable();
        for value in values {
            self.dash.coins_taken = self.dash.coins_taken.saturating_add(1);
            self.fire(catalogue, value, &|perk, me, dash| {
                perk.coin_taken(me, dash)
            });
            self.dash.last_coin_tick = Some(self.dash.ticks);
        }
    }

    /// `None` if it is blocked.
    fn take_hit(&mut self, catalogue: &Catalogue, tick: Happenings) -> Option<Turn> {
        let safe_time = self.dash.knacks.of(Knack::SafeTime);
        let safe_ticks = u32::try_from(safe_time.apply(tick.safe_ticks.into())).unwrap_or(u32::MAX);
        self.dash.damage = hardest_hit(tick.events);
        // What kills outright cannot be blocked.
        if !tick.events.contains(&GameEvent::Destroyed) {
            if self.dash.shields > 0 {
                (self.dash.shields, self.dash.damage) = (self.dash.shields - 1, 0);
            } else {
                self.fire(catalogue, 0, &|perk, me, dash| perk.hit(me, dash));
            }
        }
        let damage = take(&mut self.dash.damage);
        if damage == 0 {
            self.dash.life.stay_safe(safe_ticks);
            self.dash.waiting.push(Echo::Blocked);
            self.follow_chain(catalogue);
            return None;
        }
        self.dash.life.hearts = self.life().hearts.saturating_sub(damage);
        self.dash.was_hurt = true;
        self.fire(catalogue, 0, &|perk, me, dash| perk.hurt(me, dash));
        Some(self.dash.life.after_hit(safe_ticks))
    }

    fn end(&mut self, catalogue: &Catalogue, outcome: Outcome) {
        let coins = take(&mut self.dash.life.coins);
        self.fire(catalogue, coins, &|perk, me, dash| {
            perk.run_ended(me, dash, outcome);
        });
        if outcome == Outcome::Died {
            self.dash.life.hearts = 0;
        }
    }

    fn fire(&mut self, catalogue: &Catalogue, pay: u64, trigger: Call) {
        self.pay_out(catalogue, pay, trigger);
        self.follow_chain(catalogue);
    }

    fn pay_out(&mut self, catalogue: &Catalogue, pay: u64, trigger: Call) {
        self.dash.pay = pay;
        fire(catalogue, &mut self.perks, &mut self.dash, trigger);
        self.dash.life.earn(take(&mut self.dash.pay));
    }

    fn follow_chain(&mut self, catalogue: &Catalogue) {
        for _ in 0..LONGEST_CHAIN {
            for echo in take(&mut self.dash.waiting) {
                match echo {
                    Echo::NearMiss => {
                        self.dash.near_misses = self.dash.near_misses.saturating_add(1);
                        self.pay_out(catalogue, 0, &|perk, me, dash| perk.near_miss(me, dash));
                        self.dash.last_near_miss_tick = Some(self.dash.ticks);
                    }
                    Echo::Blocked => {
                        self.pay_out(catalogue, 0, &|perk, me, dash| perk.blocked(me, dash));
                    }
                }
            }
        }
        self.dash.waiting.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::super::bench::Track;
    use super::*;

    /// Sets itself off as often as it can.
    struct Boaster;

    impl Perk for Boaster {
        fn near_miss(&self, _: &mut Me, dash: &mut Dash) {
            dash.add(u64::MAX);
            dash.times(Factor::of(10_000.0));
            dash.add_shields(u64::MAX);
            dash.add_hearts(u64::MAX);
            dash.count_as_near_misses(u64::MAX);
        }
    }

    #[test]
    fn a_chain_ends_and_nothing_overflows() {
        let mut track = Track::with(Boaster).and(Boaster);
        track.near_miss();
        // One, and then two links of 32.
        assert_eq!(track.near_misses(), 65);
        track.wait(1.0);
        assert!(track.is_silent());
        (0..300).for_each(|_| _ = track.near_miss());
        assert_eq!(track.life().coins(), u64::MAX);
        assert_eq!([track.hearts(), track.shields()], [u64::from(u32::MAX); 2]);
    }

    struct Shielded;

    impl Perk for Shielded {
        fn run_started(&self, _: &mut Me, dash: &mut Dash) {
            dash.add_shields(2);
        }
    }

    #[test]
    fn a_shield_stops_one_hit_of_any_size_but_not_what_kills_outright() {
        let mut track = Track::with(Shielded);
        assert_eq!((track.hit(9), track.shields()), (0, 1));
        assert!(track.aftermath.blocked && track.life().is_safe());
        track.wait(1.0);
        track.tick(&[GameEvent::Destroyed], 0);
        assert_eq!(track.life().outcome(), Some(Outcome::Died));
    }

    #[test]
    fn a_perk_lent_in_the_middle_of_a_run_starts_once_and_makes_room() {
        let mut track = Track::with(Shielded).and(Boaster).and(Shielded);
        track.wait(1.0);
        let last = track.runner.perks.pop().unwrap();
        for _ in 0..2 {
            track.runner.lend(&track.catalogue, last.clone(), 2);
        }
        assert_eq!(
            (track.shields(), &track.runner.perks[1..]),
            (6, &[last][..])
        );
    }
}
