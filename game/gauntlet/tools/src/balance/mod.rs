//! How Gauntlet's levels and perks treat a modelled newcomer.

mod campaign;
mod career;
mod findings;
mod showing;
mod trial;

pub use campaign::Campaign;
pub use career::{Career, MOST_RUNS, Report, career};
pub use findings::{FEWEST_TO_JUDGE, Findings, LevelReport, Problem, Worth};
pub use trial::{PerkTrial, Score, Trial};

use crate::bot;
use check::command::{BalanceOrder, Balanced, Console, Verdict, with_progress};
use check::difficulty::{Difficulty, NoRoute};
use check::headless::{Headless, on_every_core};
use rules::run::{Outcome, Setup};
use serde::Serialize;
use sim::Level;
use sim::problem::FileProblem;

const UNFORESEEN: &str = "Newcomers who shop between runs were left out: they plan only around \
    walls and hazards, and that does not clear this level.";

#[derive(Serialize)]
struct Measures {
    #[serde(flatten)]
    findings: Findings,
    /// Of the level that was asked for. `None` if no clear of it is known.
    difficulty: Option<Difficulty>,
}

pub(crate) struct GauntletBalance;

impl Balanced for GauntletBalance {
    fn balance(
        &self,
        console: &Console,
        level: &Level,
        order: BalanceOrder,
    ) -> anyhow::Result<Verdict> {
        let mut headless = console.headless()?;
        // A level that takes bought hearts has no clear to follow, and newcomers can still play it.
        let (difficulty, mut text) = match (order.difficulty)(&mut headless, level) {
            Ok(difficulty) => (Some(difficulty.clone()), difficulty.to_string()),
            Err(error) => (None, error.downcast::<NoRoute>()?.to_string()),
        };
        let has_newcomers = difficulty.is_none() || is_foreseen(&mut headless, level)?;
        let mut findings = match has_newcomers {
            true => Findings::of(&campaigns(console, level, order)?),
            false => Findings::of(&[]),
        };
        findings.first.level.clone_from(&level.card.title);
        text += &match has_newcomers {
            true => format!("\n\n{findings}"),
            false => format!("\n\n{UNFORESEEN}"),
        };

        if let Some(file) = order.plot {
            let mut plot = match has_newcomers {
                true => findings.plot(),
                false => order.plot_of(level),
            };
            if let Some(difficulty) = &difficulty {
                (plot.charts).splice(0..0, difficulty.charts(&mut headless, level)?);
            }
            plot.write(file)?;
        }
        let verdict = Verdict::of(findings.problems.is_empty());
        let measures = Measures {
            findings,
            difficulty,
        };
        console.output.print(&measures, text);
        Ok(verdict)
    }
}

/// Whether the bot that the newcomers are made of clears a level when it misjudges nothing.
fn is_foreseen(headless: &mut Headless, level: &Level) -> Result<bool, FileProblem> {
    let mut run = headless.start(level, Setup::default())?;
    run.play(bot::plan(&run)?.take(career::MOST_TICKS))?;
    Ok(run.result()?.outcome == Outcome::Cleared)
}

fn campaigns(
    console: &Console,
    level: &Level,
    order: BalanceOrder,
) -> anyhow::Result<Vec<Campaign>> {
    let (count, first_seed) = (order.count, order.first_seed);
    with_progress(count.into(), |bar| {
        on_every_core(
            console.lineup,
            &level.file,
            count,
            |headless, level, index| {
                let campaign = Campaign::play(headless, level, first_seed.plus(index.into()));
                bar.inc(1);
                Ok(campaign?)
            },
        )
    })
}
