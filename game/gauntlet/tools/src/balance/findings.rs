//! What many campaigns show, and what is wrong with it.

use super::{Campaign, PerkTrial, Report, Score, Trial};
use rules::course::Distance;
use rules::perk::PerkId;
use serde::Serialize;

/// With fewer newcomers, a rare perk or a bad run would be taken for a fault.
pub const FEWEST_TO_JUDGE: usize = 10;

/// A run's mean may fall below the one before by this many standard errors, which is luck. Some
/// thirty runs are compared, so two would raise false alarms.
const LUCK: f64 = 3.0;

#[derive(Clone, Debug, Serialize)]
pub struct LevelReport {
    pub level: String,
    #[serde(flatten)]
    pub report: Report,
}

/// What a perk adds to a run, on average. Distances are in percent of the level.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Worth {
    pub id: PerkId,
    /// In how many of the trials.
    pub fired: usize,
    pub distance_alone: f64,
    pub coins_alone: f64,
    pub distance_in_company: f64,
    pub coins_in_company: f64,
    /// Of the runs that fell with no perk, how many it cleared alone.
    pub rescues: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "problem", rename_all = "snake_case")]
pub enum Problem {
    NeverFires {
        perk: PerkId,
    },
    /// It clears most of the runs that fall without it.
    WinsAlone {
        perk: PerkId,
    },
    /// This run, counted from 1, gets less far than the one before.
    Setback {
        level: String,
        run: usize,
    },
    /// The later half of the runs gets no further than the earlier half.
    NoProgress {
        level: String,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// The level that was asked for.
    #[serde(flatten)]
    pub first: LevelReport,
    pub later_levels: Vec<LevelReport>,
    /// How many of the trials' runs fell with no perk.
    pub falls: usize,
    pub perks: Vec<Worth>,
    pub problems: Vec<Problem>,
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

fn has_fallen(trial: &Trial) -> bool {
    trial.plain.distance < Distance::GOAL
}

impl Worth {
    fn of(id: &PerkId, campaigns: &[Campaign]) -> Self {
        let trials = || {
            let trials = campaigns.iter().map(|campaign| &campaign.trial);
            trials.filter_map(|trial| Some((trial, trial.perks.get(id)?)))
        };
        let gain = |pair: fn(&Trial, &PerkTrial) -> [Score; 2], figure: fn(Score) -> f64| {
            let pairs = trials().map(|(trial, perk)| pair(trial, perk).map(figure));
            (mean(pairs.map(|[with, without]| with - without)) * 10.0).round() / 10.0 + 0.0
        };
        let alone = |trial: &Trial, perk: &PerkTrial| [perk.alone, trial.plain];
        let in_company = |_: &Trial, perk: &PerkTrial| [perk.in_company, perk.company_only];
        let distance = |score: Score| f64::from(score.distance.fraction()) * 100.0;
        let coins = |score: Score| score.coins as f64;
        Self {
            id: id.clone(),
            fired: trials().filter(|(_, perk)| perk.fired).count(),
            distance_alone: gain(alone, distance),
            coins_alone: gain(alone, coins),
            distance_in_company: gain(in_company, distance),
            coins_in_company: gain(in_company, coins),
            rescues: trials()
                .filter(|(trial, perk)| has_fallen(trial) && perk.alone.distance >= Distance::GOAL)
                .count(),
        }
    }
}

impl LevelReport {
    fn problems(&self) -> Vec<Problem> {
        let (careers, means) = (&self.report.careers, &self.report.mean_percent_by_run);
        let is_setback = |&run: &usize| {
            let gains = careers.iter().map(|career| {
                f64::from(career.percent_on(run)) - f64::from(career.percent_on(run - 1))
            });
            let gain = mean(gains.clone());
            let variance = mean(gains.map(|one| (one - gain).powi(2)));
            gain < -LUCK * (variance / (careers.len() - 1) as f64).sqrt()
        };
        let setbacks = (1..means.len())
            .filter(is_setback)
            .map(|run| Problem::Setback {
                level: self.level.clone(),
                run: run + 1,
            });
        let (earlier, later) = means.split_at(means.len() / 2);
        let [earlier, later] = [earlier, later].map(|half| mean(half.iter().map(|&it| it.into())));
        let is_stuck = (later <= earlier).then(|| Problem::NoProgress {
            level: self.level.clone(),
        });
        setbacks.chain(is_stuck).collect()
    }
}

impl Findings {
    /// The campaigns are all of the same levels.
    pub fn of(campaigns: &[Campaign]) -> Self {
        let level = |index: usize| {
            let careers = campaigns.iter().filter_map(|it| it.careers.get(index));
            LevelReport {
                level: careers
                    .clone()
                    .next()
                    .map(|it| it.0.clone())
                    .unwrap_or_default(),
                report: Report::of(careers.map(|(_, career)| career.clone()).collect()),
            }
        };
        let sample = campaigns.first();
        let perks = sample.iter().flat_map(|it| it.trial.perks.keys());
        let mut findings = Self {
            first: level(0),
            later_levels: (1..sample.map_or(0, |it| it.careers.len()))
                .map(level)
                .collect(),
            falls: campaigns.iter().filter(|it| has_fallen(&it.trial)).count(),
            perks: perks.map(|id| Worth::of(id, campaigns)).collect(),
            problems: Vec::new(),
        };
        if campaigns.len() >= FEWEST_TO_JUDGE {
            findings.problems = findings.judge();
        }
        findings
    }

    pub fn levels(&self) -> impl Iterator<Item = &LevelReport> {
        [&self.first].into_iter().chain(&self.later_levels)
    }

    fn judge(&self) -> Vec<Problem> {
        // One level by itself need not suit every perk.
        let perks = self.perks.iter().filter(|_| !self.later_levels.is_empty());
        let of_perks = perks.filter_map(|worth| {
            let perk = worth.id.clone();
            match worth {
                Worth { fired: 0, .. } => Some(Problem::NeverFires { perk }),
                _ => (2 * worth.rescues > self.falls).then_some(Problem::WinsAlone { perk }),
            }
        });
        of_perks
            .chain(self.levels().flat_map(LevelReport::problems))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Career;
    use super::*;

    fn score(fraction: f32, coins: u64) -> Score {
        Score {
            distance: Distance::short_of_goal(fraction),
            coins,
        }
    }

    /// Ten newcomers, in two levels, with one fair perk.
    fn findings(change: impl Fn(usize, &mut Vec<u16>, &mut PerkTrial)) -> Findings {
        let campaign = |newcomer| {
            let (mut percents, mut perk) = (
                vec![20, 50, 60, 100],
                PerkTrial {
                    alone: score(0.75, 7),
                    in_company: score(0.875, 12),
                    company_only: score(0.75, 13),
                    fired: true,
                },
            );
            let first = Career {
                percents: percents.clone(),
                cleared: true,
            };
            change(newcomer, &mut percents, &mut perk);
            let second = Career {
                cleared: percents.contains(&100),
                percents,
            };
            Campaign {
                careers: vec![("Hall".into(), first), ("Crypt".into(), second)],
                trial: Trial {
                    plain: score(0.5, 4),
                    perks: [("charm".into(), perk)].into(),
                },
            }
        };
        Findings::of(&Vec::from_iter((0..FEWEST_TO_JUDGE).map(campaign)))
    }

    #[test]
    fn a_perks_worth_is_what_it_adds_to_the_same_run() {
        let fair = findings(|_, _, _| {});
        let worth = &fair.perks[0];
        assert_eq!((worth.distance_alone, worth.coins_alone), (25.0, 3.0));
        assert_eq!(
            (worth.distance_in_company, worth.coins_in_company),
            (12.5, -1.0)
        );
        assert_eq!(fair.problems, []);
    }

    #[test]
    fn a_perk_that_never_fires_is_a_problem_and_one_that_fires_once_is_not() {
        let silent = findings(|_, _, perk| perk.fired = false);
        assert_eq!(
            silent.problems,
            [Problem::NeverFires {
                perk: "charm".into()
            }]
        );
        assert!(silent.to_string().contains("charm never fires."));
        assert_eq!(
            findings(|newcomer, _, perk| perk.fired = newcomer == 0).problems,
            []
        );
    }

    #[test]
    fn a_perk_wins_alone_if_it_clears_over_half_of_the_falls() {
        let rescuing = |count| {
            findings(|newcomer, _, perk| {
                if newcomer < count {
                    perk.alone.distance = Distance::GOAL;
                }
            })
        };
        assert_eq!(rescuing(5).problems, []);
        assert_eq!(
            rescuing(6).problems,
            [Problem::WinsAlone {
                perk: "charm".into()
            }]
        );
    }

    #[test]
    fn a_run_that_gets_less_far_is_a_problem_unless_it_is_luck() {
        let level = "Crypt".to_owned();
        let worse = findings(|newcomer, percents, _| percents[2] = 40 + newcomer as u16);
        assert_eq!(worse.problems, [Problem::Setback { level, run: 3 }]);
        let unlucky = findings(|newcomer, percents, _| percents[2] = [10, 80][newcomer % 2]);
        assert_eq!(unlucky.problems, []);
    }

    #[test]
    fn runs_that_get_no_further_are_a_problem() {
        let stuck = findings(|_, percents, _| *percents = vec![30; 6]);
        assert_eq!(
            stuck.problems,
            [Problem::NoProgress {
                level: "Crypt".into()
            }]
        );
    }
}
