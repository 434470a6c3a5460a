//! `keepsake verify`.

use crate::timed::Timed;
use anyhow::Context;
use check::command::{Console, Verdict, with_progress};
use check::headless::Headless;
use rules::leaderboard::Verification;
use rules::pack::{self, Pack, is_pack};
use rules::proof::SURVIVAL_SECONDS;
use rules::replay::Replay;
use rules::run::Outcome;
use rules::tick::{TICKS_PER_SECOND, as_clock};
use serde_json::json;
use sim::{Level, LevelSource};
use std::path::Path;
use std::time::{Duration, Instant};

pub fn verify(console: Console, file: &Path, level: Option<&Path>) -> anyhow::Result<Verdict> {
    let located = console.project.locate(file);
    if is_pack(&located) && level.is_none() {
        return verify_pack(console, &located);
    }
    let replay = &Replay::read(&located)?;
    // A server runs many of these at once, on data that it may not write to.
    let mut headless = Headless::read_only(console.lineup)?;
    let level = match level {
        Some(level) => {
            let given = [console.project.locate(level)];
            match replay.pack().and_then(|link| link.find_in(&given)) {
                Some(its_own) => headless.load(&its_own)?,
                None => console.load(&headless, level)?,
            }
        }
        None => {
            let source = LevelSource::of_replay(replay, || pack::installed(&console.home()));
            Level::load(console.lineup.roster, &headless.assets(), &source)
                .with_context(|| format!("{}: its level cannot be played", file.display()))?
        }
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

/// It holds if each level that the pack calls cleared has a proof that still plays to a clear.
fn verify_pack(console: Console, file: &Path) -> anyhow::Result<Verdict> {
    let pack = Pack::open(file).with_context(|| file.display().to_string())?;
    let mut headless = Headless::read_only(console.lineup)?;
    let (mut levels, mut lines, mut holds) = (Vec::new(), Vec::new(), true);
    for listed in &pack.manifest.levels {
        let level = headless.load(&file.join(&listed.file))?;
        let (mut verified, mut words) = (None, "It is unproven.".to_owned());
        if listed.is_cleared {
            let proof = Replay::read(&file.join(listed.proof()))?;
            let found = check::verify::verify(&mut headless, &level, &proof, || {})?;
            let is_clear = match level.mode.manner().is_endless {
                true => found.result.ticks >= SURVIVAL_SECONDS * TICKS_PER_SECOND,
                false => found.result.outcome == Outcome::Cleared,
            };
            words = match (found.verified, is_clear) {
                (true, true) => format!("Its proof verifies: {}.", found.result),
                (true, false) => "Its proof does not clear it.".into(),
                (false, _) => format!(
                    "Its proof does not verify. {}",
                    reasons(&proof, &found).join(" ")
                ),
            };
            verified = Some(found.verified && is_clear);
        }
        holds &= verified != Some(false);
        lines.push(format!("{}: {words}", level.file.display()));
        levels.push(json!({"file": level.file.display().to_string(), "verified": verified}));
    }
    let value = json!({"verified": holds, "levels": levels});
    console.output.print(&value, lines.join("\n"));
    Ok(Verdict::of(holds))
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
