//! How hard each rung and each bag is.

use super::report::{MOST_WINS_ALONE, Runs, lead, mean, share};
use super::trial::Setting;
use rules::perk::PerkId;
use serde::Serialize;
use std::fmt;
use words_rules::{Footing, Ladder, Variant};

/// A rung is too easy if it gives so many standard errors more rounds than the one below.
const BEYOND_CHANCE: f64 = 3.0;

#[derive(Clone, Debug, Serialize)]
pub struct VariantFigures {
    pub name: String,
    /// The share of its ordinary runs that were won.
    pub wins: f64,
    pub mean_rounds_won: f64,
    /// How many more rounds that is than on the rung below, or with the first bag, and the
    /// standard error.
    pub step: f64,
    pub error: f64,
    /// The perks that win alone with this bag, if it is a bag other than the first.
    pub win_alone: Vec<PerkId>,
}

/// Each rung is played with the first bag, and each bag on the first rung.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LadderFigures {
    pub rungs: Vec<VariantFigures>,
    pub bags: Vec<VariantFigures>,
    /// The rungs that are clearly easier than the one below.
    pub out_of_order: Vec<String>,
}

impl LadderFigures {
    pub(super) fn of(ladder: &Ladder, runs: &Runs) -> Self {
        let on = |rung, bag| runs.of(Footing { rung, bag }, &Setting::Ordinary);
        let figures = |variant: &Variant, rung: usize, bag| {
            let own = on(rung, bag);
            let (step, error) = lead(own, on(rung.saturating_sub(1), 0));
            let win_alone = runs.0.iter().filter_map(|((footing, setting), runs)| {
                let wins = bag > 0 && footing.bag == bag && matches!(setting, Setting::Alone(_));
                let wins = wins && share(runs, |run| run.is_won) > MOST_WINS_ALONE;
                setting.perk().filter(|_| wins).cloned()
            });
            VariantFigures {
                name: variant.label.name.clone(),
                wins: share(own, |run| run.is_won),
                mean_rounds_won: mean(own, |run| run.rounds_won as f64),
                step,
                error,
                win_alone: win_alone.collect(),
            }
        };
        let rungs = ladder.rungs.iter().enumerate();
        let rungs = Vec::from_iter(rungs.map(|(rung, it)| figures(it, rung, 0)));
        let bags = ladder.bags.iter().enumerate();
        let easier = rungs.iter().filter(|it| it.step > BEYOND_CHANCE * it.error);
        Self {
            out_of_order: easier.map(|it| it.name.clone()).collect(),
            bags: bags.map(|(bag, it)| figures(it, 0, bag)).collect(),
            rungs,
        }
    }

    pub fn holds(&self) -> bool {
        self.out_of_order.is_empty() && self.bags.iter().all(|bag| bag.win_alone.is_empty())
    }

    pub fn rises_at_each_step(&self) -> bool {
        self.rungs.iter().skip(1).all(|rung| rung.step < 0.0)
    }
}

impl fmt::Display for LadderFigures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, against, all) in [
            ("rung", "the rung below", &self.rungs),
            ("bag", "the first bag", &self.bags),
        ] {
            let Some((first, others)) = all.split_first().filter(|it| !it.1.is_empty()) else {
                continue;
            };
            let row = |it: &VariantFigures| {
                format!(
                    "{:<22}{:>4.0}%{:>12.1}",
                    it.name,
                    100.0 * it.wins,
                    it.mean_rounds_won
                )
            };
            writeln!(f, "\n{heading:<22} wins  rounds won  against {against}")?;
            writeln!(f, "{}", row(first))?;
            for other in others {
                writeln!(f, "{}{:>+6.1} ±{:.1}", row(other), other.step, other.error)?;
            }
        }
        for rung in self.rungs.iter().skip(1).filter(|it| it.step >= 0.0) {
            match self.out_of_order.contains(&rung.name) {
                true => writeln!(f, "{} is easier than the rung below.", rung.name)?,
                false => writeln!(f, "These runs do not show {} to be harder.", rung.name)?,
            }
        }
        if self.rungs.len() > 1 && self.rises_at_each_step() {
            writeln!(f, "\nEach rung is harder than the one below.")?;
        }
        for bag in &self.bags {
            for id in &bag.win_alone {
                writeln!(f, "{id} wins alone with {}.", bag.name)?;
            }
        }
        Ok(())
    }
}
