//! The report as a picture.

use super::{PerkFigures, Report, RoundFigures, VariantFigures};
use check::plot::{Bar, Chart, Line, Plot};

impl Report {
    pub fn plot(&self, level: &str) -> Plot {
        let line = |label: &str, share: fn(&RoundFigures) -> f64| Line {
            label: label.into(),
            values: self
                .rounds
                .iter()
                .map(|round| 100.0 * share(round))
                .collect(),
        };
        let bar = |perk: &PerkFigures| Bar {
            label: perk.id.to_string(),
            value: perk.worth,
            flagged: self.never_fire.contains(&perk.id) || self.win_alone.contains(&perk.id),
        };
        let progress = Chart::Lines {
            title: format!("Runs that passed each round, in percent of {}", self.runs),
            x_label: "round".into(),
            lines: vec![
                line("passed", |round| round.passed),
                line("with no life lost", |round| round.unscathed),
                line("with no perks", |round| round.passed_bare),
            ],
        };
        let worth = Chart::Bars {
            title: format!(
                "Rounds gained by being given a perk, over {} seeds",
                self.runs_per_perk
            ),
            bars: self.perks.iter().map(bar).collect(),
        };
        let lifts = self.perks.iter().filter_map(|perk| {
            Some(Bar {
                value: 100.0 * (perk.lift? - 1.0),
                ..bar(perk)
            })
        });
        let mut bars: Vec<_> = lifts.filter(|bar| bar.value.abs() >= 1.0).collect();
        bars.sort_by(|a, b| b.value.total_cmp(&a.value));
        let title =
            "What a modifier adds to the words that it is held for, in percent, if any".into();
        let lift = Chart::Bars { title, bars };
        let wins = |title: &str, all: &[VariantFigures]| Chart::Bars {
            title: format!("Runs won {title}, in percent of {}", self.runs),
            bars: Vec::from_iter(all.iter().map(|it| Bar {
                label: it.name.clone(),
                value: 100.0 * it.wins,
                flagged: !it.win_alone.is_empty() || self.ladder.out_of_order.contains(&it.name),
            })),
        };
        let (rungs, bags) = (
            wins("on each rung", &self.ladder.rungs),
            wins("with each bag", &self.ladder.bags),
        );
        let ladder = [rungs, bags]
            .into_iter()
            .filter(|_| !self.ladder.rungs.is_empty());
        Plot {
            title: format!("{level}, played by a bot with human limits"),
            charts: [progress]
                .into_iter()
                .chain(ladder)
                .chain([worth, lift])
                .collect(),
        }
    }
}
