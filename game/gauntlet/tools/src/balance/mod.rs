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

use check::command::{BalanceOrder, Balanced, Console, Verdict, with_progress};
use check::headless::on_every_core;
use sim::Level;

pub(crate) struct GauntletBalance;

impl Balanced for GauntletBalance {
    fn balance(
        &self,
        console: &Console,
        level: &Level,
        order: BalanceOrder,
    ) -> anyhow::Result<Verdict> {
        let campaigns = with_progress(order.count.into(), |bar| {
            on_every_core(
                console.lineup,
                &level.file,
                order.count,
                |headless, level, index| {
                    let campaign =
                        Campaign::play(headless, level, order.first_seed.plus(index.into()));
                    bar.inc(1);
                    Ok(campaign?)
                },
            )
        })?;
        let findings = Findings::of(&campaigns);
        if let Some(file) = order.plot {
            findings.plot().write(file)?;
        }
        console.output.print(&findings, findings.to_string());
        Ok(Verdict::of(findings.problems.is_empty()))
    }
}
