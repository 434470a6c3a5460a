//! `keepsake prove`: bots play many seeds, and any failure is named.

mod courses;
mod dungeons;

use crate::Verdict;
use crate::cli::{Provable, ProveArgs};
use crate::output::Output;
use anyhow::Context;
use game::{dungeon::Dungeon, mode};
use host::Project;
use indicatif::ProgressBar;
use rules::replay::Replay;
use rules::seed::Seed;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

#[derive(Serialize)]
struct Failure {
    seed: Seed,
    reason: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}: {}", self.seed.0, self.reason)
    }
}

struct Batch<'a> {
    args: &'a ProveArgs,
    level: PathBuf,
    first: Seed,
    record: Option<PathBuf>,
    bar: ProgressBar,
}

impl Batch<'_> {
    fn record(&self, what: &str, replay: &Replay) -> anyhow::Result<()> {
        if let Some(folder) = &self.record {
            replay.write(&folder.join(format!("{what}-{}.replay", replay.setup.seed.0)))?;
        }
        Ok(())
    }
}

pub fn prove(project: &Project, output: Output, args: &ProveArgs) -> anyhow::Result<Verdict> {
    let batch = Batch {
        args,
        level: match &args.level {
            Some(level) => project.locate(level),
            None => (mode::level_files(&Dungeon).into_iter().next())
                .context("data/levels/dungeon holds no level")?,
        },
        first: args.seed.given().unwrap_or_else(rules::day::todays_seed),
        record: args.record.as_ref().map(|folder| project.locate(folder)),
        bar: ProgressBar::new(args.count.into()),
    };
    if let Some(folder) = &batch.record {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    match args.what {
        Provable::Courses => courses::prove(&batch, output),
        Provable::Dungeons => dungeons::prove(&batch, output),
    }
}
