//! `keepsake prove dungeons`.

use crate::prove::dungeons;
use crate::prove::dungeons::GivingUp;
use check::command::{Batch, Failure, Verdict};
use check::headless::on_every_core;
use rules::party::{Difficulty, PartySize};
use serde::Serialize;
use std::fmt;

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

pub(super) fn prove(batch: &Batch) -> anyhow::Result<Verdict> {
    let Batch {
        count,
        party: asked,
        first,
        ..
    } = *batch;
    let failures = on_every_core(
        batch.console.lineup,
        &batch.level,
        count,
        |headless, level, index| {
            let (seed, turn) = (
                dungeons::seed_after(first, index),
                first.plus(index.into()).0,
            );
            // Four and three have no common factor, so any twelve seeds in a row have every pairing.
            let party = asked.players.unwrap_or(PartySize::ALL[(turn % 4) as usize]);
            let difficulty = asked
                .difficulty
                .unwrap_or(Difficulty::ALL[(turn % 3) as usize]);
            let (setup, bot) = (dungeons::setup(seed, party, difficulty), crate::bot::bot());
            let reason = match dungeons::play(headless, level, setup, bot, GivingUp::AtTheFirstWipe)
            {
                Ok(expedition) => {
                    batch.record("dungeon", &expedition.replay)?;
                    expedition.failure()
                }
                Err(problem) => Some(problem.cause),
            };
            batch.bar.inc(1);
            Ok(reason.map(|reason| Failure { seed, reason }))
        },
    );
    batch.bar.finish_and_clear();
    let report = Report {
        count,
        failures: failures?.into_iter().flatten().collect(),
    };
    batch.console.output.print(&report, &report);
    Ok(Verdict::of(report.failures.is_empty()))
}
