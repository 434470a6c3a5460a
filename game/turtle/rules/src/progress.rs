//! What stays when a run ends: Turtle Run's part of the save.

use crate::goals::{Feats, GoalBook};
use crate::shell::{Shell, ShellId};
use rules::level::LevelKey;
use rules::loadout::LoadoutPart;
use rules::run::Aid;
use rules::save::{SavePart, add_field};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// What the save decides of a run. Shells are only looks, so they are no part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TurtleLoadout {
    /// Mixed into the seed, so that a retry never meets the same obstacles again.
    pub earlier_runs: u64,
}

impl LoadoutPart for TurtleLoadout {
    const KEY: &'static str = "turtle";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Worn,
    Owned,
    ForSale,
    TooDear,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinishedRun {
    pub level: LevelKey,
    pub coins: u64,
    /// `None` for a run that can set no record.
    pub score: Option<u64>,
    pub aid: Aid,
    pub feats: Feats,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurtleChange {
    Run(FinishedRun),
    /// Put a shell on, buying it first if need be.
    Wear(Shell),
    /// Gives these shells' ids to what the save knows only by their rows.
    Identify(Vec<Shell>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurtleProgress {
    pub wallet: u64,
    pub runs: u64,
    pub high_scores: BTreeMap<LevelKey, u64>,
    pub assisted_high_scores: BTreeMap<LevelKey, u64>,
    pub owned: BTreeSet<ShellId>,
    pub worn: ShellId,
    pub goals: GoalBook,
}

/// The coins for a score, rounded down.
pub fn payout(score: u64, percent: u32) -> u64 {
    u64::try_from(u128::from(score) * u128::from(percent) / 100).unwrap_or(u64::MAX)
}

impl TurtleProgress {
    pub fn loadout(&self) -> TurtleLoadout {
        TurtleLoadout {
            earlier_runs: self.runs,
        }
    }

    /// `None` until the level has been tried.
    pub fn record(&self, level: &LevelKey, aid: Aid) -> Option<u64> {
        let scores = aid.pick(&self.high_scores, &self.assisted_high_scores);
        scores.get(level).copied()
    }

    pub fn high_score(&self, level: &LevelKey, aid: Aid) -> u64 {
        self.record(level, aid).unwrap_or_default()
    }

    pub fn offer(&self, shell: &Shell) -> Offer {
        if shell.is(&self.worn) {
            Offer::Worn
        } else if shell.price == 0 || self.owned.iter().any(|id| shell.is(id)) {
            Offer::Owned
        } else if self.wallet >= shell.price.into() {
            Offer::ForSale
        } else {
            Offer::TooDear
        }
    }

    /// Whether [`TurtleChange::Identify`] would do anything.
    pub fn knows_by_row(&self, shell: &Shell) -> bool {
        let row = shell.by_row();
        self.worn == row || self.owned.contains(&row)
    }

    fn bank_run(&mut self, run: &FinishedRun) {
        let coins = run.coins.saturating_add(self.goals.note(&run.feats));
        self.wallet = self.wallet.saturating_add(coins);
        self.runs = self.runs.saturating_add(1);
        if let Some(score) = run.score {
            let scores = (run.aid).pick(&mut self.high_scores, &mut self.assisted_high_scores);
            let best = scores.entry(run.level.clone()).or_default();
            *best = score.max(*best);
        }
    }

    fn wear(&mut self, shell: &Shell) {
        match self.offer(shell) {
            Offer::TooDear => return,
            Offer::ForSale => {
                self.wallet -= u64::from(shell.price);
                self.owned.insert(shell.id());
            }
            Offer::Worn | Offer::Owned => {}
        }
        self.worn = shell.id();
    }

    fn identify(&mut self, shell: &Shell) {
        if self.owned.remove(&shell.by_row()) {
            self.owned.insert(shell.id());
        }
        if self.worn == shell.by_row() {
            self.worn = shell.id();
        }
    }
}

impl SavePart for TurtleProgress {
    const KEY: &'static str = "turtle";
    const VERSION: u64 = 4;
    const REQUIRED_SINCE: Option<u64> = Some(1);

    type Change = TurtleChange;

    fn apply(&mut self, change: &TurtleChange) {
        match change {
            TurtleChange::Run(run) => self.bank_run(run),
            TurtleChange::Wear(shell) => self.wear(shell),
            TurtleChange::Identify(shells) => {
                // A newer shell may be in a row that one of the shipped ones has left.
                let mut shells = Vec::from_iter(shells);
                shells.sort_by_key(|shell| shell.first_row().is_none());
                shells.into_iter().for_each(|shell| self.identify(shell));
            }
        }
    }

    /// Version 3 keeps assisted runs' records apart, and version 4 has goals.
    fn migrate(_version: u64, part: &mut Value) -> Option<()> {
        add_field(part, "assisted_high_scores", json!({}))?;
        add_field(part, "goals", json!({"open": [], "met": {}}))
    }

    fn levels(&self) -> Vec<LevelKey> {
        self.high_scores.keys().cloned().collect()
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

    fn shell(row: u32, price: u32) -> Shell {
        Shell {
            node: format!("node {row}"),
            row,
            price,
        }
    }

    #[test]
    fn a_shell_that_was_known_by_its_row_keeps_its_owner_in_another() {
        let mut progress = TurtleProgress {
            owned: [ShellId::Row(8)].into(),
            worn: ShellId::Row(8),
            ..TurtleProgress::default()
        };
        let (mut own, mut other) = (shell(8, 50), shell(9, 50));
        assert!(progress.knows_by_row(&own) && !progress.knows_by_row(&other));
        progress.apply(&TurtleChange::Identify(vec![own.clone(), other.clone()]));
        (own.row, other.row) = (9, 8);
        let offers = [&own, &other].map(|shell| progress.offer(shell));
        assert_eq!(offers, [Offer::Worn, Offer::TooDear]);
    }

    #[test]
    fn a_shell_is_paid_for_once_and_a_refusal_takes_nothing() {
        let mut progress = TurtleProgress {
            wallet: 120,
            ..TurtleProgress::default()
        };
        let shells = [(0, 0), (1, 50), (2, 100)].map(|(row, price)| shell(row, price));
        let after = [1, 2, 0, 1].map(|row: usize| {
            progress.apply(&TurtleChange::Wear(shells[row].clone()));
            let worn = shells.iter().position(|it| it.is(&progress.worn));
            (worn.unwrap(), progress.wallet)
        });
        assert_eq!(after, [(1, 70), (1, 70), (0, 70), (1, 70)]);
    }

    #[test]
    fn a_worse_run_is_paid_and_keeps_the_high_score() {
        let level = LevelKey::of_path("a.rgs".as_ref());
        let mut progress = TurtleProgress {
            wallet: u64::MAX - 5,
            ..TurtleProgress::default()
        };
        for score in [40, 30] {
            progress.apply(&TurtleChange::Run(FinishedRun {
                level: level.clone(),
                coins: payout(score, 10),
                score: Some(score),
                aid: Aid::Unaided,
                feats: Feats::default(),
            }));
        }
        assert_eq!(
            (progress.wallet, progress.high_score(&level, Aid::Unaided)),
            (u64::MAX, 40)
        );
    }
}
