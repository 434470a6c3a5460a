//! Many seeds to prove, and those that fail.

use check::command::{Console, PartyArgs};
use indicatif::ProgressBar;
use rules::replay::Replay;
use rules::seed::Seed;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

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
