//! A run as Gauntlet's perks see it, and all that they can do to it.

use crate::effect::Effect;
use crate::life::Life;
use rules::perk::{AssetError, Factor, Fired, MOST_POINTS, Numbers, SelfEffect, Subject, Value};
use rules::tick::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

/// A time among an asset's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(Factor);

impl Seconds {
    pub const fn of(seconds: f64) -> Self {
        Self(Factor::of(seconds))
    }

    fn ticks(self) -> u32 {
        few(self.0.apply(TICKS_PER_SECOND.into()))
    }
}

impl Value for Seconds {
    fn read(numbers: &mut Numbers, name: &'static str) -> Result<Self, AssetError> {
        Factor::read(numbers, name).map(Self)
    }
}

/// One of the hero's numbers that perks can bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knack {
    /// The width of the area in which it takes coins.
    CoinReach,
    /// The width of the area in which hazards hurt it.
    HitArea,
    /// How far away a hazard may pass and still be a near miss.
    NearMissGap,
    /// How long nothing can hurt it after a hit.
    SafeTime,
}

/// What each of the hero's numbers is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knacks([Factor; 4]);

impl Default for Knacks {
    fn default() -> Self {
        Self([Factor::ONE; 4])
    }
}

impl Knacks {
    pub fn of(self, knack: Knack) -> Factor {
        self.0[knack as usize]
    }
}

/// One thing that a perk did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    pub perk: Fired,
    pub effect: Effect,
}

/// What a perk's own deed can set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Echo {
    NearMiss,
    Blocked,
}

/// A deed that changes nothing is not recorded, so its perk stays silent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dash {
    pub(super) life: Life,
    pub(super) shields: u32,
    pub(super) knacks: Knacks,
    pub(super) ticks: u32,
    pub(super) coins_taken: u64,
    pub(super) near_misses: u64,
    pub(super) was_hurt: bool,
    pub(super) last_coin_tick: Option<u32>,
    pub(super) last_near_miss_tick: Option<u32>,
    #[serde(skip)]
    pub(super) pay: u64,
    #[serde(skip)]
    pub(super) damage: u32,
    #[serde(skip)]
    pub(super) smash: Option<Factor>,
    #[serde(skip)]
    pub(super) waiting: Vec<Echo>,
    #[serde(skip)]
    record: Vec<Effect>,
    #[serde(skip)]
    pub(super) pings: Vec<Ping>,
}

fn few(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

impl Dash {
    /// No more wait for their turn at one link of a chain.
    const WIDEST_CHAIN: usize = 32;

    pub(super) fn new(life: Life) -> Self {
        Self {
            life,
            ..Self::default()
        }
    }

    pub fn life(&self) -> &Life {
        &self.life
    }

    pub fn hearts(&self) -> u64 {
        self.life.hearts.into()
    }

    /// Each stops one hit, before any perk hears of it.
    pub fn shields(&self) -> u64 {
        self.shields.into()
    }

    pub fn knacks(&self) -> Knacks {
        self.knacks
    }

    /// With the one being taken. A gem is one.
    pub fn coins_taken(&self) -> u64 {
        self.coins_taken
    }

    /// With the one in hand.
    pub fn near_misses(&self) -> u64 {
        self.near_misses
    }

    /// Whether a heart has been lost on this run.
    pub fn was_hurt(&self) -> bool {
        self.was_hurt
    }

    /// Whether an earlier coin was taken no longer ago than this.
    pub fn took_a_coin_within(&self, time: Seconds) -> bool {
        self.is_within(self.last_coin_tick, time)
    }

    pub fn had_a_near_miss_within(&self, time: Seconds) -> bool {
        self.is_within(self.last_near_miss_tick, time)
    }

    fn is_within(&self, tick: Option<u32>, time: Seconds) -> bool {
        tick.is_some_and(|tick| self.ticks.saturating_sub(tick) <= time.ticks())
    }

    /// The coins that this trigger pays once every perk has had its turn. It starts as the coin's
    /// value for a coin, as the run's coins at its end, and otherwise as nothing.
    pub fn pay(&self) -> u64 {
        self.pay
    }

    pub fn add(&mut self, coins: u64) {
        let more = coins.min(MOST_POINTS.saturating_sub(self.pay));
        self.pay += more;
        self.record_if(more > 0, Effect::Coins(more as i64));
    }

    /// Rounds down.
    pub fn times(&mut self, factor: Factor) {
        let before = self.pay;
        self.pay = factor.apply(before);
        self.record_if(self.pay != before, Effect::Times(factor));
    }

    /// Takes coins that the run has earned, if it has that many.
    pub fn spend(&mut self, coins: u64) -> bool {
        let can = coins <= self.life.coins.min(MOST_POINTS);
        if can && coins > 0 {
            self.life.coins -= coins;
            self.record(Effect::Coins(-(coins as i64)));
        }
        can
    }

    /// The hearts that the hit in hand will take.
    pub fn damage(&self) -> u64 {
        self.damage.into()
    }

    /// Lets the hit in hand take no more than this many hearts. With none, it is blocked.
    pub fn soften_to(&mut self, hearts: u64) {
        if self.damage() > hearts {
            let saved = self.damage() - hearts;
            self.damage = few(hearts);
            self.record(match hearts {
                0 => Effect::Blocked,
                _ => Effect::Hearts(saved as i64),
            });
        }
    }

    /// Gives back lost hearts.
    pub fn heal(&mut self, hearts: u64) {
        let healed = few(hearts).min(self.life.full_hearts.saturating_sub(self.life.hearts));
        self.life.hearts += healed;
        self.record_if(healed > 0, Effect::Hearts(healed.into()));
    }

    /// Gives more hearts than the run began with.
    pub fn add_hearts(&mut self, hearts: u64) {
        self.life.full_hearts = self.life.full_hearts.saturating_add(few(hearts));
        self.heal(hearts);
    }

    pub fn add_shields(&mut self, shields: u64) {
        let more = few(shields).min(u32::MAX - self.shields);
        self.shields += more;
        self.record_if(more > 0, Effect::Shields(more.into()));
    }

    /// Nothing hurts the hero for this long from now.
    pub fn keep_safe(&mut self, time: Seconds) {
        if time.ticks() > self.life.safe_ticks_left {
            self.life.safe_ticks_left = time.ticks();
            self.record(Effect::Safe);
        }
    }

    /// Destroys the hazards within this many tiles of the hero.
    pub fn smash(&mut self, tiles: Factor) {
        if self.smash < Some(tiles) {
            self.smash = Some(tiles);
            self.record(Effect::Smash);
        }
    }

    /// They reach the perks once this trigger is done.
    pub fn count_as_near_misses(&mut self, count: u64) {
        let room = Self::WIDEST_CHAIN.saturating_sub(self.waiting.len());
        let count = room.min(few(count) as usize);
        self.waiting
            .extend(std::iter::repeat_n(Echo::NearMiss, count));
        self.record_if(count > 0, Effect::NearMisses(count as i64));
    }

    /// Lasts for one tick, so it belongs in `bend_hero`.
    pub fn bend(&mut self, knack: Knack, factor: Factor) {
        self.knacks.0[knack as usize] = self.knacks.of(knack).times(factor);
        self.record_if(factor != Factor::ONE, Effect::Rule);
    }

    fn record(&mut self, effect: Effect) {
        self.record.push(effect);
    }

    fn record_if(&mut self, has_changed: bool, effect: Effect) {
        self.record.extend(has_changed.then_some(effect));
    }
}

impl Subject for Dash {
    fn effects_so_far(&self) -> usize {
        self.record.len()
    }

    fn record_own(&mut self, effect: SelfEffect) {
        self.record(effect.into());
    }

    fn credit(&mut self, first: usize, perk: &Fired) {
        let pings = self.record.drain(first..).map(|effect| Ping {
            perk: perk.clone(),
            effect,
        });
        self.pings.extend(pings);
    }
}
