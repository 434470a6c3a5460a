//! `keepsake prove`: bots play many seeds, and any failure is named. Each mode has its own subjects.

use super::{Console, PartyArgs, SeedArgs, Verdict};
use crate::toolbox::Toolbox;
use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use rules::replay::Replay;
use rules::seed::Seed;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

/// Something that `prove` can be asked about.
pub struct Subject {
    /// Its word on the command line.
    pub name: &'static str,
    pub help: &'static str,
    /// The level that it is played in, unless one is given.
    pub level: fn(&Console) -> anyhow::Result<PathBuf>,
    pub prove: fn(&Batch) -> anyhow::Result<Verdict>,
}

#[derive(Debug, Args)]
pub struct ProveArgs {
    what: String,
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
    /// Take the hero and the pieces from this level instead of the usual one
    #[arg(long, value_name = "LEVEL.rgs")]
    level: Option<PathBuf>,
}

impl ProveArgs {
    pub fn perform(&self, toolbox: Toolbox, console: &Console) -> anyhow::Result<Verdict> {
        let found = toolbox.modes.iter().find_map(|tools| {
            let subject = tools.subjects().iter().find(|it| it.name == self.what)?;
            Some((tools.mode(), subject))
        });
        let (mode, subject) = found.with_context(|| format!("no mode has {}", self.what))?;
        let todays = || mode.manner().is_daily.then(rules::day::todays_seed);
        let batch = Batch {
            console,
            count: self.count,
            party: self.party,
            level: match &self.level {
                Some(level) => console.project.locate(level),
                None => (subject.level)(console)?,
            },
            first: self.seed.given().or_else(todays).unwrap_or_default(),
            record: (self.record.as_ref()).map(|folder| console.project.locate(folder)),
            bar: ProgressBar::new(self.count.into()),
        };
        if let Some(folder) = &batch.record {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        (subject.prove)(&batch)
    }
}

#[derive(Serialize)]
pub struct Failure {
    pub seed: Seed,
    pub reason: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}: {}", self.seed.0, self.reason)
    }
}

/// The seeds to prove.
pub struct Batch<'a> {
    pub console: &'a Console<'a>,
    pub count: u32,
    pub party: PartyArgs,
    pub level: PathBuf,
    pub first: Seed,
    pub record: Option<PathBuf>,
    pub bar: ProgressBar,
}

impl Batch<'_> {
    pub fn record(&self, what: &str, replay: &Replay) -> anyhow::Result<()> {
        if let Some(folder) = &self.record {
            replay.write(&folder.join(format!("{what}-{}.replay", replay.setup.seed.0)))?;
        }
        Ok(())
    }
}
