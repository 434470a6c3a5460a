//! `keepsake prove dungeons`.

use super::{Batch, Failure};
use crate::Verdict;
use crate::output::Output;
use rules::dungeon::{Difficulty, PartySize};
use serde::Serialize;
use std::fmt;
use tools::headless::on_every_core;
use tools::prove::dungeons::{self, GivingUp};

#[derive(Serialize)]
struct Report {
    count: u32,
    failures: Vec<Failure>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures
            .iter()
            .try_for_each(|failure| writeln!(f, "{failure}"))?;
        let proven = self.count as usize - self.failures.len();
        write!(
            f,
            "{proven} of {} dungeons were cleared, with every room seen and no fight lost.",
            self.count
        )
    }
}

pub(super) fn prove(batch: &Batch, output: Output) -> anyhow::Result<Verdict> {
    let args = batch.args;
    let failures = on_every_core(&batch.level, args.count, |headless, level, index| {
        let seed = batch.first.plus(index.into());
        // Four and three have no common factor, so any twelve seeds in a row have every pairing.
        let party = args
            .party
            .players
            .unwrap_or(PartySize::ALL[(seed.0 % 4) as usize]);
        let difficulty = args
            .party
            .difficulty()
            .unwrap_or(Difficulty::ALL[(seed.0 % 3) as usize]);
        let (setup, bot) = (
            dungeons::setup(seed, party, difficulty),
            tools::bot::dungeon::bot(),
        );
        let reason = match dungeons::play(headless, level, setup, bot, GivingUp::AtTheFirstWipe) {
            Ok(expedition) => {
                batch.record("dungeon", &expedition.replay)?;
                expedition.failure()
            }
            Err(problem) => Some(problem.cause),
        };
        batch.bar.inc(1);
        Ok(reason.map(|reason| Failure { seed, reason }))
    });
    batch.bar.finish_and_clear();
    let report = Report {
        count: args.count,
        failures: failures?.into_iter().flatten().collect(),
    };
    output.print(&report, &report);
    Ok(Verdict::of(report.failures.is_empty()))
}
