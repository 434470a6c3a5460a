//! What the runs add up to.

use super::ladder::LadderFigures;
use super::trial::{Record, Setting};
use rules::perk::{PerkId, Rarity};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use words_rules::{Footing, Ladder, Library};

/// A perk wins alone if it wins more than this share of its runs with no other.
pub(super) const MOST_WINS_ALONE: f64 = 0.5;

#[derive(Clone, Debug, Serialize)]
pub struct RoundFigures {
    pub round: u64,
    pub target: u64,
    /// The shares of the ordinary runs that won it, and that did so without having lost a life.
    pub passed: f64,
    pub unscathed: f64,
    /// The share of the runs with no perks that won it.
    pub passed_bare: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct PerkFigures {
    pub id: PerkId,
    pub rarity: Rarity,
    /// How many more rounds a run wins with it than an ordinary run does.
    pub worth: f64,
    /// The standard error of that.
    pub error: f64,
    /// The share of those runs that were won.
    pub wins: f64,
    /// With no other perk: how many more rounds it wins than none, and the share of runs won.
    pub worth_alone: f64,
    pub wins_alone: f64,
    /// Over all runs: what the words that it was held for scored, against the same words with it
    /// silent, as a geometric mean. Only a modifier has one.
    pub lift: Option<f64>,
    /// Over all runs.
    pub rounds_held: u32,
    pub rounds_fired: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The ordinary ones, which the next four figures are of.
    pub runs: usize,
    pub wins: f64,
    pub mean_rounds_won: f64,
    pub mean_words: f64,
    pub mean_word_length: f64,
    pub rounds: Vec<RoundFigures>,
    pub runs_per_perk: usize,
    /// The most valuable first.
    pub perks: Vec<PerkFigures>,
    pub never_fire: Vec<PerkId>,
    pub win_alone: Vec<PerkId>,
    pub ladder: LadderFigures,
}

/// The records, by what their runs started with.
pub(super) struct Runs<'a>(pub BTreeMap<(Footing, Setting), Vec<&'a Record>>);

impl<'a> Runs<'a> {
    pub fn of(&self, footing: Footing, setting: &Setting) -> &[&'a Record] {
        (self.0.get(&(footing, setting.clone()))).map_or(&[], Vec::as_slice)
    }
}

pub(super) fn mean(runs: &[&Record], figure: impl Fn(&Record) -> f64) -> f64 {
    runs.iter().map(|run| figure(run)).sum::<f64>() / runs.len().max(1) as f64
}

pub(super) fn share(runs: &[&Record], counts: impl Fn(&Record) -> bool) -> f64 {
    mean(runs, |run| counts(run).into())
}

/// How many more rounds the first runs won than the others on average, and the standard error.
/// Runs on one seed part ways at the first choice, so comparing them in pairs would gain nothing.
pub(super) fn lead(runs: &[&Record], others: &[&Record]) -> (f64, f64) {
    let [(own, own_spread), (other, other_spread)] = [runs, others].map(|runs| {
        let rounds = mean(runs, |run| run.rounds_won as f64);
        let variance = mean(runs, |run| (run.rounds_won as f64 - rounds).powi(2));
        (rounds, variance / (runs.len().max(2) - 1) as f64)
    });
    (own - other, (own_spread + other_spread).sqrt())
}

impl Report {
    pub fn of(library: &Library, ladder: &Ladder, records: &[Record]) -> Self {
        let mut runs = Runs(BTreeMap::new());
        for record in records {
            runs.0
                .entry((record.trial.footing, record.trial.setting.clone()))
                .or_default()
                .push(record);
        }
        let runs_of = |setting| runs.of(Footing::default(), &setting);
        let usual = records
            .iter()
            .filter(|run| run.trial.footing == Footing::default());
        let (ordinary, bare) = (runs_of(Setting::Ordinary), runs_of(Setting::Bare));
        let of_perk = |id: &PerkId, rarity| {
            let with = runs_of(Setting::With(id.clone()));
            let alone = runs_of(Setting::Alone(id.clone()));
            let usage = usual.clone().filter_map(|run| run.usage.get(id));
            let words: u32 = usage.clone().map(|usage| usage.words).sum();
            let log_lift: f64 = usage.clone().map(|usage| usage.log_lift).sum();
            let (worth, error) = lead(with, ordinary);
            (!with.is_empty()).then(|| PerkFigures {
                id: id.clone(),
                rarity,
                worth,
                error,
                wins: share(with, |run| run.is_won),
                worth_alone: lead(alone, bare).0,
                wins_alone: share(alone, |run| run.is_won),
                lift: (words > 0).then(|| (log_lift / f64::from(words)).exp()),
                rounds_held: usage.clone().map(|usage| usage.held).sum(),
                rounds_fired: usage.map(|usage| usage.fired).sum(),
            })
        };
        let mut perks: Vec<_> = (library.perks.iter())
            .filter_map(|(id, entry)| of_perk(id, entry.asset.rarity))
            .collect();
        perks.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let those = |is_one: fn(&PerkFigures) -> bool| {
            perks
                .iter()
                .filter(|perk| is_one(perk))
                .map(|perk| perk.id.clone())
                .collect()
        };
        let rounds = (1..)
            .zip(&library.tuning.targets)
            .map(|(round, &target)| RoundFigures {
                round,
                target,
                passed: share(ordinary, |run| run.rounds_won >= round),
                unscathed: share(ordinary, |run| {
                    run.rounds_won >= round && run.misses.iter().all(|&missed| missed > round)
                }),
                passed_bare: share(bare, |run| run.rounds_won >= round),
            });
        let mean_words = mean(ordinary, |run| run.words as f64);
        Self {
            runs: ordinary.len(),
            wins: share(ordinary, |run| run.is_won),
            mean_rounds_won: mean(ordinary, |run| run.rounds_won as f64),
            mean_words,
            mean_word_length: mean(ordinary, |run| run.letters as f64) / mean_words.max(1.0),
            rounds: rounds.collect(),
            runs_per_perk: bare.len(),
            never_fire: those(|perk| perk.rounds_fired == 0),
            win_alone: those(|perk| perk.wins_alone > MOST_WINS_ALONE),
            ladder: LadderFigures::of(ladder, &runs),
            perks,
        }
    }

    /// Every perk fires, none wins alone, and no rung is out of order.
    pub fn holds(&self) -> bool {
        self.never_fire.is_empty() && self.win_alone.is_empty() && self.ladder.holds()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        writeln!(
            f,
            "A bot with human limits won {} of {} runs. On average it won {:.1} rounds, with {:.0} words of {:.1} letters.",
            percent(self.wins),
            self.runs,
            self.mean_rounds_won,
            self.mean_words,
            self.mean_word_length
        )?;
        writeln!(
            f,
            "\nround  target  passed  with no life lost  with no perks"
        )?;
        for round in &self.rounds {
            let [passed, unscathed, bare] =
                [round.passed, round.unscathed, round.passed_bare].map(percent);
            writeln!(
                f,
                "{:>5}{:>8}{passed:>8}{unscathed:>19}{bare:>15}",
                round.round, round.target
            )?;
        }
        writeln!(
            f,
            "\nWorth is in rounds gained, over {} seeds. Lift is what a modifier multiplies words by.\nFires is the share of its rounds in which a perk does.",
            self.runs_per_perk
        )?;
        writeln!(
            f,
            "{:<22}rarity        worth  wins  worth alone  wins alone   lift  fires",
            "perk"
        )?;
        for perk in &self.perks {
            let PerkFigures {
                id,
                worth,
                error,
                worth_alone,
                ..
            } = perk;
            // Adding zero drops the sign of a negative one.
            let [worth, worth_alone] =
                [worth, worth_alone].map(|it| (it * 10.0).round() / 10.0 + 0.0);
            let rarity = format!("{:?}", perk.rarity).to_lowercase();
            let lift = perk
                .lift
                .map_or(String::new(), |lift| format!("×{lift:.2}"));
            let fires = f64::from(perk.rounds_fired) / f64::from(perk.rounds_held.max(1));
            let [wins, wins_alone, fires] = [perk.wins, perk.wins_alone, fires].map(percent);
            writeln!(
                f,
                "{id:<22}{rarity:<9}{worth:>+5.1} ±{error:.1}{wins:>6}{worth_alone:>+13.1}{wins_alone:>12}{lift:>7}{fires:>7}"
            )?;
        }
        write!(f, "{}", self.ladder)?;
        for id in &self.never_fire {
            write!(f, "\n{id} never fires.")?;
        }
        for id in &self.win_alone {
            write!(
                f,
                "\n{id} wins alone: with no other perk, it wins most runs."
            )?;
        }
        if self.holds() {
            write!(f, "\nEvery perk fires, and none wins alone.")?;
        }
        Ok(())
    }
}
