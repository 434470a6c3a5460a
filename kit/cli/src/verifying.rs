//! `keepsake verify`.

use crate::timed::Timed;
use anyhow::Context;
use check::command::{Console, Verdict, with_progress};
use check::headless::Headless;
use rules::leaderboard::Verification;
use rules::replay::Replay;
use rules::tick::as_clock;
use sim::Level;
use std::path::Path;
use std::time::{Duration, Instant};

pub fn verify(console: Console, file: &Path, level: Option<&Path>) -> anyhow::Result<Verdict> {
    let replay = &Replay::read(&console.project.locate(file))?;
    // A server runs many of these at once, on data that it may not write to.
    let mut headless = Headless::read_only(console.lineup)?;
    let level = match level {
        Some(level) => console.load(&headless, level)?,
        None => Level::load(console.lineup.roster, &headless.assets(), &replay.into())
            .with_context(|| format!("{}: its level cannot be played", file.display()))?,
    };
    let (mut first_tick, mut playing) = (None, Duration::ZERO);
    let found = with_progress(replay.inputs.ticks(), |bar| {
        check::verify::verify(&mut headless, &level, replay, || {
            playing = first_tick.get_or_insert_with(Instant::now).elapsed();
            bar.inc(1);
        })
    })?;
    Timed::of(&found, found.result, playing).print(console.output);
    if found.verified {
        return Ok(Verdict::Holds);
    }
    let reasons = reasons(replay, &found).join("\n  ");
    eprintln!("keepsake: {} does not verify:\n  {reasons}", file.display());
    Ok(Verdict::Fails)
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
