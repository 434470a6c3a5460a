//! `keepsake prove`: bots play many seeds, and any failure is named.

mod batch;
mod courses;
mod dungeons;

use anyhow::Context;
use batch::Batch;
use check::command::{Console, PartyArgs, SeedArgs, Verdict};
use clap::{Args, ValueEnum, value_parser};
use dungeon::Dungeon;
use indicatif::ProgressBar;
use sim::mode;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Subject {
    /// The dungeon's jump courses
    Courses,
    /// Whole dungeons; unless told, the seeds take turns at each party size and difficulty
    Dungeons,
}

#[derive(Debug, Args)]
pub struct ProveArgs {
    what: Subject,
    /// How many seeds to play, from --seed on
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    party: PartyArgs,
    /// Write a replay of each run into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Take the hero and the pieces from this dungeon level instead of the first
    #[arg(long, value_name = "LEVEL.rgs")]
    level: Option<PathBuf>,
}

pub fn prove(console: &Console, args: &ProveArgs) -> anyhow::Result<Verdict> {
    let batch = Batch {
        console,
        count: args.count,
        party: args.party,
        level: match &args.level {
            Some(level) => console.project.locate(level),
            None => (mode::level_files(&Dungeon).into_iter().next())
                .context("data/levels/dungeon holds no level")?,
        },
        first: args.seed.given().unwrap_or_else(rules::day::todays_seed),
        record: args
            .record
            .as_ref()
            .map(|folder| console.project.locate(folder)),
        bar: ProgressBar::new(args.count.into()),
    };
    if let Some(folder) = &batch.record {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    match args.what {
        Subject::Courses => courses::prove(&batch),
        Subject::Dungeons => dungeons::prove(&batch),
    }
}
