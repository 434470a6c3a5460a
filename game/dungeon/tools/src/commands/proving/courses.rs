//! `keepsake prove courses`.

use crate::prove::courses;
use crate::prove::courses::Trial;
use check::command::{Batch, Failure, Verdict};
use rules::tick::TICKS_PER_SECOND;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

#[derive(Default, Serialize)]
struct Report {
    count: u32,
    failures: Vec<Failure>,
    /// The rest is about the courses that were proven.
    fewest_jumps: Option<u32>,
    shortest_seconds: Option<f32>,
    longest_seconds: Option<f32>,
    /// How many of them have each kind of piece.
    pieces: BTreeMap<&'static str, u32>,
}

impl Report {
    fn add_proven(&mut self, trial: &Trial) {
        let seconds = trial.replay.result.ticks as f32 / TICKS_PER_SECOND as f32;
        self.fewest_jumps = Some(self.fewest_jumps.unwrap_or(u32::MAX).min(trial.jumps));
        self.shortest_seconds = Some(self.shortest_seconds.unwrap_or(seconds).min(seconds));
        self.longest_seconds = Some(self.longest_seconds.unwrap_or(seconds).max(seconds));
        for piece in &trial.pieces {
            *self.pieces.entry(piece).or_default() += 1;
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures
            .iter()
            .try_for_each(|failure| writeln!(f, "{failure}"))?;
        let proven = self.count as usize - self.failures.len();
        write!(
            f,
            "{proven} of {} courses were cleared with no fall and no hit.",
            self.count
        )?;
        if let (Some(jumps), Some(shortest), Some(longest)) = (
            self.fewest_jumps,
            self.shortest_seconds,
            self.longest_seconds,
        ) {
            write!(
                f,
                "\nThey took {shortest:.1} to {longest:.1} s and at least {jumps} jumps. Courses with each piece:"
            )?;
        }
        self.pieces
            .iter()
            .try_for_each(|(piece, courses)| write!(f, "\n{courses:>7} {piece}"))
    }
}

pub(super) fn prove(batch: &Batch) -> anyhow::Result<Verdict> {
    let (report, count) = (Mutex::new(Report::default()), batch.count);
    let party = batch.party.players.unwrap_or_default();
    let failures = courses::trials(
        batch.console.lineup,
        &batch.level,
        (batch.first, count),
        party,
        |seed, trial| {
            batch.bar.inc(1);
            let reason = match trial {
                Ok(trial) => {
                    batch.record("course", &trial.replay)?;
                    if let (None, Ok(mut report)) = (&trial.failure, report.lock()) {
                        report.add_proven(&trial);
                    }
                    trial.failure
                }
                Err(problem) => Some(problem.cause),
            };
            Ok(reason.map(|reason| Failure { seed, reason }))
        },
    );
    batch.bar.finish_and_clear();
    let report = Report {
        count,
        failures: failures?.into_iter().flatten().collect(),
        ..report.into_inner()?
    };
    batch.console.output.print(&report, &report);
    Ok(Verdict::of(report.failures.is_empty()))
}
