//! What stays when a run ends: Turtle Run's part of the save.

use crate::level::LevelKey;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What the save decides of a run. Shells are only looks, so they are no part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loadout {
    /// Mixed into the seed, so that a retry never meets the same obstacles again.
    pub earlier_runs: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shell {
    /// Its row in the turtle's sprite sheet, by which the save knows it.
    pub row: u32,
    pub price: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Worn,
    Owned,
    ForSale,
    TooDear,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedRun {
    pub level: LevelKey,
    pub coins: u64,
    /// `None` for a run that can set no record.
    pub score: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Run(FinishedRun),
    /// Put a shell on, buying it first if need be.
    Wear(Shell),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub wallet: u64,
    pub runs: u64,
    pub high_scores: BTreeMap<LevelKey, u64>,
    /// Shells, by row.
    pub owned: BTreeSet<u32>,
    pub worn: u32,
}

/// The coins for a score, rounded down.
pub fn payout(score: u64, percent: u32) -> u64 {
    u64::try_from(u128::from(score) * u128::from(percent) / 100).unwrap_or(u64::MAX)
}

impl Progress {
    pub fn loadout(&self) -> Loadout {
        Loadout {
            earlier_runs: self.runs,
        }
    }

    pub fn high_score(&self, level: &LevelKey) -> u64 {
        self.high_scores.get(level).copied().unwrap_or_default()
    }

    pub fn offer(&self, shell: Shell) -> Offer {
        if shell.row == self.worn {
            Offer::Worn
        } else if shell.price == 0 || self.owned.contains(&shell.row) {
            Offer::Owned
        } else if self.wallet >= shell.price.into() {
            Offer::ForSale
        } else {
            Offer::TooDear
        }
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Run(run) => self.bank_run(run),
            Change::Wear(shell) => self.wear(*shell),
        }
    }

    fn bank_run(&mut self, run: &FinishedRun) {
        self.wallet = self.wallet.saturating_add(run.coins);
        self.runs = self.runs.saturating_add(1);
        if let Some(score) = run.score {
            let best = self.high_scores.entry(run.level.clone()).or_default();
            *best = score.max(*best);
        }
    }

    fn wear(&mut self, shell: Shell) {
        match self.offer(shell) {
            Offer::TooDear => return,
            Offer::ForSale => {
                self.wallet -= u64::from(shell.price);
                self.owned.insert(shell.row);
            }
            Offer::Worn | Offer::Owned => {}
        }
        self.worn = shell.row;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_payout_rounds_down_and_never_overflows() {
        assert_eq!([9, 10, 959].map(|score| payout(score, 10)), [0, 1, 95]);
        assert_eq!(payout(u64::MAX, 10), u64::MAX / 10);
        assert_eq!(payout(u64::MAX, 200), u64::MAX);
    }

    #[test]
    fn a_shell_is_paid_for_once_and_a_refusal_takes_nothing() {
        let mut progress = Progress {
            wallet: 120,
            ..Progress::default()
        };
        let after = [(1, 50), (2, 100), (0, 0), (1, 50)].map(|(row, price)| {
            progress.apply(&Change::Wear(Shell { row, price }));
            (progress.worn, progress.wallet)
        });
        assert_eq!(after, [(1, 70), (1, 70), (0, 70), (1, 70)]);
    }

    #[test]
    fn a_worse_run_is_paid_and_keeps_the_high_score() {
        let level = LevelKey::of_path("a.rgs".as_ref());
        let mut progress = Progress {
            wallet: u64::MAX - 5,
            ..Progress::default()
        };
        for score in [40, 30] {
            progress.apply(&Change::Run(FinishedRun {
                level: level.clone(),
                coins: payout(score, 10),
                score: Some(score),
            }));
        }
        assert_eq!(
            (progress.wallet, progress.high_score(&level)),
            (u64::MAX, 40)
        );
    }
}
