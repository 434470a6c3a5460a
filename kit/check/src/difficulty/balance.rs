//! The modelled player's part of `balance`.

use super::report::Difficulty;
use crate::command::{BalanceOrder, Balanced, Console, Verdict};
use crate::plot::Plot;
use anyhow::Context;
use serde::Serialize;
use sim::Level;

impl BalanceOrder<'_> {
    /// With a title, and no charts yet.
    pub fn plot_of(&self, level: &Level) -> Plot {
        let (title, count) = (&level.card.title, self.count);
        Plot {
            title: format!("{title}, played by {count} modelled players"),
            charts: Vec::new(),
        }
    }
}

/// `balance` for a mode that measures nothing else.
pub struct OnlyDifficulty;

impl Balanced for OnlyDifficulty {
    fn balance(
        &self,
        console: &Console,
        level: &Level,
        order: BalanceOrder,
    ) -> anyhow::Result<Verdict> {
        #[derive(Serialize)]
        struct Report<'a> {
            level: &'a str,
            difficulty: &'a Difficulty,
        }

        let (mut headless, title) = (console.headless()?, &level.card.title);
        let difficulty = &(order.difficulty)(&mut headless, level)
            .with_context(|| level.file.display().to_string())?;
        if let Some(file) = order.plot {
            let plot = Plot {
                charts: difficulty.charts(&mut headless, level)?,
                ..order.plot_of(level)
            };
            plot.write(file)?;
        }
        let report = Report {
            level: title,
            difficulty,
        };
        console
            .output
            .print(&report, format!("{title}\n{difficulty}"));
        Ok(Verdict::Holds)
    }
}
