//! From saving a script, or a perk's asset, to the running game having it.

use crate::figures::{REPEATS, median};
use anyhow::{Context, Result};
use desktop_tests::{Desktop, Tuning};
use std::time::Instant;

const PERK_ASSET: &str = "data/perks/vowel_first.perk";
const PERK_SCRIPT: &str = "game/words/perks/src/modifiers/shape/vowel_first.rs";
const RELOADED: &str = "Reloaded on tick";
const PERKS_READ: &str = "Reloaded: the perks";

/// The first reload after a start is timed like any other.
fn timed(
    tuning: &mut Tuning,
    done: &str,
    edit: impl Fn(&Tuning, usize) -> Result<()>,
) -> Result<String> {
    let mut seconds = Vec::new();
    for round in 0..REPEATS {
        let saved = Instant::now();
        edit(tuning, round)?;
        tuning.wait_for_log(done)?;
        seconds.push(saved.elapsed().as_secs_f64());
    }
    let worst = seconds.iter().copied().fold(0.0, f64::max);
    Ok(format!("{:.2} s, worst {worst:.2} s", median(seconds)))
}

/// The file with a script's behaviour, and its text from there to the start of the first method.
fn behaviour_of(tuning: &Tuning, mode: &str, script: &str) -> Result<(String, String)> {
    let heading = format!("impl Behaviour for {script} {{");
    let mut files = rules::files::walk(&tuning.project.join("game").join(mode), usize::MAX);
    let found = files.find_map(|file| {
        let text = std::fs::read_to_string(&file).ok()?;
        let (start, _) = text[text.find(&heading)?..].split_once("GameResult {")?;
        let file = file.strip_prefix(&tuning.project).ok()?.to_str()?;
        Some((file.into(), format!("{start}GameResult {{")))
    });
    found.with_context(|| format!("{mode} has no {heading}"))
}

fn time_script(tuning: &mut Tuning, mode: &str, script: &str) -> Result<String> {
    let (file, method) = behaviour_of(tuning, mode, script)?;
    timed(tuning, RELOADED, |tuning, round| {
        tuning.edit(
            &file,
            &[(&method, &format!("{method} std::hint::black_box({round});"))],
        )
    })
}

pub fn report(desktop: &Desktop, row: fn(&str, String, &str)) -> Result<()> {
    let row = |what: &str, figure, target| row(&format!("save to effect, {what}"), figure, target);
    let mut tuning = Tuning::start(desktop, "gauntlet")?;
    let figure = timed(&mut tuning, RELOADED, |tuning, _| {
        tuning.edit_coin(&[("let value = *self.value", "let value = *self.value + 1")])
    })?;
    row("the coin's code", figure, "2 s");
    let figure = timed(&mut tuning, RELOADED, |tuning, round| {
        let field = format!("pub struct Coin {{ pub extra{round}: InheritableVariable<u32>,");
        let default = format!("value: 1.into(), extra{round}: 1.into(),");
        tuning.edit_coin(&[
            ("pub struct Coin {", &field),
            ("value: 1.into(),", &default),
        ])
    })?;
    row("a new field", figure, "2 s");
    row(
        "Gauntlet's hero",
        time_script(&mut tuning, "gauntlet", "Hero")?,
        "2 s",
    );
    drop(tuning);

    let mut tuning = Tuning::start(desktop, "dungeon")?;
    // The hero is in the crate that all the dungeon's others build on.
    for (what, script) in [
        ("a dungeon's lever", "Lever"),
        ("a dungeon's enemy", "Enemy"),
        ("the dungeon's hero", "DungeonHero"),
    ] {
        row(what, time_script(&mut tuning, "dungeon", script)?, "2 s");
    }
    drop(tuning);

    let mut tuning = Tuning::start(desktop, "words --perks vowel_first")?;
    let figure = timed(&mut tuning, PERKS_READ, |tuning, round| {
        let number = |round| format!("{}.5", round + 1);
        tuning.edit(PERK_ASSET, &[(&number(round), &number(round + 1))])
    })?;
    row("a perk's number", figure, "0.5 s");
    let figure = timed(&mut tuning, PERKS_READ, |tuning, round| {
        tuning.edit(
            PERK_SCRIPT,
            &[("play.times(", &format!("play.add({round}); play.times("))],
        )
    })?;
    row("a perk's code", figure, "2 s");
    Ok(())
}
