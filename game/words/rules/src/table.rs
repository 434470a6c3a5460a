//! All of a run that perks can see, and the ways in which they can change it. Every change is
//! recorded, and one that changes nothing is not.

use super::{Effect, Played, Round, RoundKind, Rules, Source, Step, Tile, Twist};
use rand::Rng;
use rules::perk::{Fired, MOST_POINTS, SelfEffect, Subject};
use rules::seed::{Seed, Stream};
use serde::{Deserialize, Serialize};

/// What a perk's own deed can set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trigger {
    TileAdded(Tile),
    TileDestroyed(Tile),
}

/// Counts over the whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub points: u64,
    pub upgrades_used: u64,
    pub modifiers_sold: u64,
    pub rerolls: u64,
    pub refreshes: u64,
    pub tiles_added: u64,
    pub tiles_destroyed: u64,
    pub lives_lost: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub(super) rules: Rules,
    pub(super) round: Round,
    pub(super) is_in_round: bool,
    pub(super) lives: u64,
    pub(super) coins: u64,
    pub(super) hand: Vec<Tile>,
    /// The next to be drawn is last.
    pub(super) bag: Vec<Tile>,
    pub(super) spent: Vec<Tile>,
    pub(super) next_tile: u32,
    pub(super) history: Vec<Played>,
    pub(super) tally: Tally,
    pub(super) free_picks: u64,
    pub(super) free_rerolls: u64,
    /// What is left of each upgrade that is held.
    pub(super) upgrade_uses: Vec<u64>,
    pub(super) shuffles: Stream,
    pub(super) luck: Stream,
    #[serde(skip)]
    pub(super) steps: Vec<Step>,
    #[serde(skip)]
    pub(super) waiting: Vec<Trigger>,
    /// The running score, while a word is scored.
    #[serde(skip)]
    pub(super) score: Option<u64>,
}

/// Changes a count within its limits, and gives by how much.
fn shift(count: &mut u64, by: i64, most: u64) -> i64 {
    let before = (*count).min(most);
    *count = before.saturating_add_signed(by).min(most);
    *count as i64 - before as i64
}

pub(super) fn signed(count: u64) -> i64 {
    count.min(MOST_POINTS) as i64
}

impl Table {
    pub(super) fn new(seed: Seed) -> Self {
        Self {
            rules: Rules::default(),
            round: Round::default(),
            is_in_round: false,
            lives: 1,
            coins: 0,
            hand: Vec::new(),
            bag: Vec::new(),
            spent: Vec::new(),
            next_tile: 0,
            history: Vec::new(),
            tally: Tally::default(),
            free_picks: 0,
            free_rerolls: 0,
            upgrade_uses: Vec::new(),
            shuffles: seed.stream("words bag"),
            luck: seed.stream("words luck"),
            steps: Vec::new(),
            waiting: Vec::new(),
            score: None,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Between rounds, the one that comes next.
    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn is_in_round(&self) -> bool {
        self.is_in_round
    }

    pub fn lives(&self) -> u64 {
        self.lives
    }

    pub fn coins(&self) -> u64 {
        self.coins
    }

    /// The run's words, oldest first, without one that is being scored.
    pub fn history(&self) -> &[Played] {
        &self.history
    }

    /// Those of this round.
    pub fn round_words(&self) -> &[Played] {
        &self.history[self.history.len().saturating_sub(self.round.words as usize)..]
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn free_picks(&self) -> u64 {
        self.free_picks
    }

    pub fn free_rerolls(&self) -> u64 {
        self.free_rerolls
    }

    /// What is left of each upgrade that is held.
    pub fn upgrade_uses(&self) -> &[u64] {
        &self.upgrade_uses
    }

    /// True one time in `odds`, and never if that is zero.
    pub fn one_in(&mut self, odds: u64) -> bool {
        odds > 0 && self.roll(odds) == 0
    }

    /// A number below `sides`, or zero.
    pub fn roll(&mut self, sides: u64) -> u64 {
        self.luck.random_range(0..sides.max(1))
    }

    pub fn pick<T: Copy>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.roll(among.len() as u64) as usize).copied()
    }

    /// Each change records itself, so a perk has no need to.
    pub fn record(&mut self, effect: Effect) {
        self.steps.push(Step {
            source: Source::Game,
            effect,
            score: self.score,
        });
    }

    fn note(&mut self, effect: fn(i64) -> Effect, change: i64) {
        if change != 0 {
            self.record(effect(change));
        }
    }

    pub fn gain_coins(&mut self, coins: u64) {
        let change = shift(&mut self.coins, signed(coins), Rules::MOST_COINS);
        self.note(Effect::Coins, change);
    }

    /// Takes nothing, and says so, if there are too few.
    pub fn pay(&mut self, coins: u64) -> bool {
        let can_pay = coins <= self.coins;
        if can_pay {
            self.coins -= coins;
            self.note(Effect::Coins, -signed(coins));
        }
        can_pay
    }

    pub fn gain_lives(&mut self, lives: u64) {
        let change = shift(&mut self.lives, signed(lives), Rules::MOST_TURNS);
        self.note(Effect::Lives, change);
    }

    /// For this round.
    pub fn gain_plays(&mut self, plays: u64) {
        let most = Rules::MOST_TURNS
            .saturating_sub(self.round.words)
            .max(self.round.plays);
        let change = shift(&mut self.round.plays, signed(plays), most);
        self.note(Effect::Plays, change);
    }

    /// For this round.
    pub fn gain_refreshes(&mut self, refreshes: u64) {
        let change = shift(
            &mut self.round.refreshes,
            signed(refreshes),
            Rules::MOST_TURNS,
        );
        self.note(Effect::Refreshes, change);
    }

    pub fn lose_refreshes(&mut self, refreshes: u64) {
        let change = shift(
            &mut self.round.refreshes,
            -signed(refreshes),
            Rules::MOST_TURNS,
        );
        self.note(Effect::Refreshes, change);
    }

    pub fn lower_target(&mut self, points: u64) {
        let change = shift(&mut self.round.target, -signed(points), MOST_POINTS);
        self.note(Effect::Target, change);
    }

    pub fn raise_target(&mut self, points: u64) {
        let change = shift(&mut self.round.target, signed(points), MOST_POINTS);
        self.note(Effect::Target, change);
    }

    /// Towards the target, apart from any word.
    pub fn gain_round_points(&mut self, points: u64) {
        let change = shift(&mut self.round.score, signed(points), MOST_POINTS);
        self.note(Effect::RoundPoints, change);
    }

    /// On this perk screen, or else on the next.
    pub fn gain_free_picks(&mut self, picks: u64) {
        let change = shift(&mut self.free_picks, signed(picks), Rules::MOST_TURNS);
        self.note(Effect::FreePicks, change);
    }

    /// On this perk screen, or else on the next.
    pub fn gain_free_rerolls(&mut self, rerolls: u64) {
        let change = shift(&mut self.free_rerolls, signed(rerolls), Rules::MOST_TURNS);
        self.note(Effect::FreeRerolls, change);
    }

    /// Of the held upgrade at this index.
    pub fn gain_upgrade_uses(&mut self, index: usize, uses: u64) {
        let held = self.upgrade_uses.get_mut(index);
        let change = held.map_or(0, |left| shift(left, signed(uses), Rules::MOST_TURNS));
        self.note(Effect::UpgradeUses, change);
    }

    /// Gives everything in the record from `first` on to one source.
    pub(super) fn blame(&mut self, first: usize, source: &Source) {
        self.steps[first..]
            .iter_mut()
            .for_each(|step| step.source = source.clone());
    }
}

impl Subject for Table {
    fn effects_so_far(&self) -> usize {
        self.steps.len()
    }

    fn record_own(&mut self, effect: SelfEffect) {
        self.record(effect.into());
    }

    fn credit(&mut self, first: usize, perk: &Fired) {
        self.blame(first, &Source::Modifier(perk.clone()));
    }

    fn is_muted(&self, slot: usize) -> bool {
        slot == 0
            && self.rules.has_twists
            && self.round.kind == RoundKind::Twist(Twist::FirstModifierOff)
            && self.is_in_round
    }
}
