//! `keepsake prove`: the bot plays many seeds, and any failure is named.

use crate::Verdict;
use crate::cli::{Provable, ProveArgs};
use crate::output::Output;
use anyhow::Context;
use game::{dungeon::Dungeon, mode};
use host::Project;
use indicatif::ProgressBar;
use rules::seed::Seed;
use rules::tick::TICKS_PER_SECOND;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;
use tools::prove::courses::{self, Trial};

#[derive(Serialize)]
struct Failure {
    seed: Seed,
    reason: String,
}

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
        for Failure { seed, reason } in &self.failures {
            writeln!(f, "seed {}: {reason}", seed.0)?;
        }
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

pub fn prove(project: &Project, output: Output, args: &ProveArgs) -> anyhow::Result<Verdict> {
    let Provable::Courses = args.what;
    let first = args.seed.given().unwrap_or_else(rules::day::todays_seed);
    let level = match &args.level {
        Some(level) => project.locate(level),
        None => (mode::level_files(&Dungeon).into_iter().next())
            .context("data/levels/dungeon holds no level")?,
    };
    let record = args.record.as_ref().map(|folder| project.locate(folder));
    if let Some(folder) = &record {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    let (report, bar) = (
        Mutex::new(Report::default()),
        ProgressBar::new(args.count.into()),
    );
    let failures = courses::trials(&level, (first, args.count), |seed, trial| {
        bar.inc(1);
        let trial = match trial {
            Ok(trial) => trial,
            Err(problem) => {
                return Ok(Some(Failure {
                    seed,
                    reason: problem.cause,
                }));
            }
        };
        if let Some(folder) = &record {
            trial
                .replay
                .write(&folder.join(format!("course-{}.replay", seed.0)))?;
        }
        if let (None, Ok(mut report)) = (&trial.failure, report.lock()) {
            report.add_proven(&trial);
        }
        Ok(trial.failure.map(|reason| Failure { seed, reason }))
    });
    bar.finish_and_clear();
    let report = Report {
        count: args.count,
        failures: failures?.into_iter().flatten().collect(),
        ..report.into_inner()?
    };
    output.print(&report, &report);
    Ok(if report.failures.is_empty() {
        Verdict::Holds
    } else {
        Verdict::Fails
    })
}
