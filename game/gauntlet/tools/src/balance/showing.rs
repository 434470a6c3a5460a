//! The findings as text and as a plot.

use super::{FEWEST_TO_JUDGE, Findings, LevelReport, MOST_RUNS, Problem, Worth};
use check::plot::{Bar, Chart, Line, Plot};
use std::fmt;

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeverFires { perk } => write!(f, "{perk} never fires."),
            Self::WinsAlone { perk } => write!(f, "{perk} wins alone."),
            Self::Setback { level, run } => {
                write!(
                    f,
                    "In {level}, run {run} gets less far than the one before."
                )
            }
            Self::NoProgress { level } => write!(f, "In {level}, later runs get no further."),
        }
    }
}

impl fmt::Display for LevelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, count) = (&self.level, self.report.careers.len());
        writeln!(
            f,
            "How far {count} modelled newcomers got in {level}, on average:"
        )?;
        for (run, percent) in (1..).zip(&self.report.mean_percent_by_run) {
            let bar = "#".repeat(*percent as usize / 2);
            writeln!(f, "run {run:>2} {percent:>4}% {bar}")?;
        }
        match self.report.median_runs_to_clear {
            Some(runs) => writeln!(f, "The median newcomer cleared it on run {runs}."),
            None => writeln!(f, "Most had not cleared it after {MOST_RUNS} runs."),
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.levels().try_for_each(|level| writeln!(f, "{level}"))?;
        let (count, falls) = (self.first.report.careers.len(), self.falls);
        writeln!(
            f,
            "What each perk adds to {count} of those runs, of which {falls} fell with none:"
        )?;
        writeln!(f, "{:26}{:>17}{:>17}", "", "alone", "in company")?;
        writeln!(
            f,
            "perk                 fired  distance  coins  distance  coins  falls cleared alone"
        )?;
        for perk in &self.perks {
            writeln!(
                f,
                "{:20} {:>5} {:>+8.1}% {:>+6.1} {:>+8.1}% {:>+6.1} {:>6}",
                perk.id,
                perk.fired,
                perk.distance_alone,
                perk.coins_alone,
                perk.distance_in_company,
                perk.coins_in_company,
                perk.rescues
            )?;
        }
        match self.problems[..] {
            [] if count < FEWEST_TO_JUDGE => write!(
                f,
                "\nIt takes {FEWEST_TO_JUDGE} newcomers to judge the balance."
            ),
            [] if self.later_levels.is_empty() => write!(f, "\nLater lives get further."),
            [] => write!(
                f,
                "\nEvery perk fires, none wins alone, and later lives get further."
            ),
            _ => self
                .problems
                .iter()
                .try_for_each(|problem| write!(f, "\n{problem}")),
        }
    }
}

impl Findings {
    pub fn plot(&self) -> Plot {
        let lines = self.levels().map(|level| Line {
            label: level.level.clone(),
            values: (level.report.mean_percent_by_run.iter())
                .map(|&percent| percent.into())
                .collect(),
        });
        let is_flagged = |worth: &Worth| {
            self.problems.iter().any(|problem| {
                matches!(problem, Problem::NeverFires { perk } | Problem::WinsAlone { perk } if *perk == worth.id)
            })
        };
        let bars = |title: &str, value: fn(&Worth) -> f64| {
            let bars = self.perks.iter().map(|worth| Bar {
                label: worth.id.to_string(),
                value: value(worth),
                flagged: is_flagged(worth),
            });
            let mut bars: Vec<_> = bars.collect();
            bars.sort_by(|a, b| b.value.total_cmp(&a.value));
            Chart::Bars {
                title: title.into(),
                bars,
            }
        };
        Plot {
            title: format!(
                "Gauntlet, played by {} modelled newcomers",
                self.first.report.careers.len()
            ),
            charts: vec![
                Chart::Lines {
                    title: "How far each run gets, in percent of its level".into(),
                    x_label: "run".into(),
                    lines: lines.collect(),
                },
                bars(
                    "Distance that a perk adds alone, in percent of the level",
                    |it| it.distance_alone,
                ),
                bars("Distance that it adds among other perks", |it| {
                    it.distance_in_company
                }),
                bars("Coins that it adds among other perks", |it| {
                    it.coins_in_company
                }),
            ],
        }
    }
}
