//! `keepsake verify`.

use crate::Verdict;
use crate::commands::{Commands, Timed, with_progress};
use anyhow::Context;
use game::sim::Level;
use rules::leaderboard::Verification;
use rules::replay::Replay;
use rules::tick::as_clock;
use std::path::Path;
use std::time::Instant;

impl Commands<'_> {
    pub fn verify(
        &mut self,
        file: &Path,
        replay: &Replay,
        level: Option<&Path>,
    ) -> anyhow::Result<Verdict> {
        let level = match level {
            Some(level) => self.load(level)?,
            None => Level::load(&self.headless.assets(), &replay.into())
                .with_context(|| format!("{}: its level cannot be played", file.display()))?,
        };
        let started = Instant::now();
        let found = with_progress(replay.inputs.ticks(), |bar| {
            tools::verify::verify(&mut self.headless, &level, replay, || bar.inc(1))
        })?;
        Timed::of(&found, found.result, started).print(self.output);
        if found.verified {
            return Ok(Verdict::Holds);
        }
        let reasons = reasons(replay, &found).join("\n  ");
        eprintln!("keepsake: {} does not verify:\n  {reasons}", file.display());
        Ok(Verdict::Fails)
    }
}

fn reasons(replay: &Replay, found: &Verification) -> Vec<String> {
    let place = match found.diverges_at {
        Some(tick) => format!(
            "It first diverges at the checkpoint of tick {tick} ({}).",
            as_clock(tick)
        ),
        None if found.result == replay.result => {
            "Its splits or its ghost are not the run's.".into()
        }
        None if replay.checkpoints().is_empty() => "It has no checkpoints.".into(),
        None => "Every checkpoint matches, so it diverges after the last.".into(),
    };
    let changed: Vec<_> = found.changed.iter().map(ToString::to_string).collect();
    let cause = match &replay.record {
        None => "It is in format version 1, which does not say what it was recorded with.".into(),
        Some(record) if changed.is_empty() && record.edition.names.is_none() => {
            "The level, the rules and the contents of its files are unchanged, so either one of those files was renamed or the replay was altered.".into()
        }
        Some(_) if changed.is_empty() => {
            "The level, its content and the rules are unchanged, so the replay was altered.".into()
        }
        Some(_) => format!(
            "The file is whole, but this has changed since it was recorded: {}.",
            changed.join(", and ")
        ),
    };
    vec![format!("It claims {}.", replay.result), place, cause]
}
