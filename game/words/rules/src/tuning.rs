//! The designer's numbers.

use super::{Endless, Rules};
use rules::perk::{Factor, MOST_POINTS};

/// Endless targets grow by at least this, and so reach the most that there is within these rounds.
const LEAST_GROWTH: Factor = Factor::of(1.1);
const GROWING_ROUNDS: u64 = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub rules: Rules,
    pub lives: u64,
    pub coins: u64,
    pub modifier_slots: usize,
    pub upgrade_slots: usize,
    /// One for each round.
    pub targets: Vec<u64>,
    /// The numbers, from 1, of the rounds with a twist, and of those that a bonus round follows.
    pub twist_rounds: Vec<u64>,
    pub bonus_rounds: Vec<u64>,
    /// The bag at the start: a tile for each letter, and a wild one for each question mark.
    pub bag: String,
    /// How many of its tiles are made special at random.
    pub special_tiles: u64,
    /// With these, no round is the last.
    pub endless: Option<Endless>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            lives: 3,
            coins: 2,
            modifier_slots: 5,
            upgrade_slots: 3,
            targets: vec![40, 60, 90, 130, 200, 300, 420, 600, 850, 1200, 1700, 2400],
            twist_rounds: vec![3, 5, 7, 9, 11, 12],
            bonus_rounds: vec![4, 8],
            bag: "aaaaaabbccdddeeeeeeeeeffgghhiiiiiijklllmmnnnnooooooppqrrrrrsssstttttuuuvwxyyz?"
                .into(),
            special_tiles: 4,
            endless: None,
        }
    }
}

impl Tuning {
    /// How a round is played, and its number among the endless ones, if it is one.
    fn past_the_last(&self, number: u64) -> Option<(Endless, u64)> {
        let past = number.checked_sub(self.targets.len() as u64);
        self.endless.zip(past.filter(|&past| past > 0))
    }

    pub(super) fn has_round(&self, number: u64) -> bool {
        self.endless.is_some() || number <= self.targets.len() as u64
    }

    /// Before any rule multiplies it.
    pub(super) fn target(&self, number: u64) -> u64 {
        let Some((endless, past)) = self.past_the_last(number) else {
            let target = self.targets.get((number as usize).saturating_sub(1));
            return target.copied().unwrap_or(0);
        };
        let grown = |target: u64, _| {
            let exact = endless
                .growth
                .max(LEAST_GROWTH)
                .apply(target)
                .max(target + 1);
            // Two figures and then zeros, as a designer would write it.
            let unit = 10_u64.pow(exact.ilog10().saturating_sub(1));
            exact.next_multiple_of(unit).min(MOST_POINTS)
        };
        (0..past.min(GROWING_ROUNDS)).fold(self.targets.last().copied().unwrap_or(0), grown)
    }

    /// If the round has a twist, how many come before it.
    pub(super) fn twist_turn(&self, number: u64) -> Option<u64> {
        match self.past_the_last(number) {
            Some((Endless { twist_every, .. }, past)) => (past.is_multiple_of(twist_every))
                .then(|| self.twist_rounds.len() as u64 + past / twist_every - 1),
            None => Some(self.twist_rounds.iter().position(|&it| it == number)? as u64),
        }
    }

    pub(super) fn has_bonus_after(&self, number: u64) -> bool {
        match self.past_the_last(number) {
            Some((endless, past)) => past.is_multiple_of(endless.bonus_every),
            None => self.bonus_rounds.contains(&number) && self.has_round(number.saturating_add(1)),
        }
    }
}
