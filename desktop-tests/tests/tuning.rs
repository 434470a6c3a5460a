//! Editing the coin script under the running game.
#![cfg(test)]

use anyhow::Result;
use desktop_tests::{Desktop, Tuning};
use std::sync::Mutex;

/// There is one copy of the sources to edit.
static SOURCES: Mutex<()> = Mutex::new(());

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn ten_reloads_take_and_keep_the_run_and_a_compile_error_does_no_harm() -> Result<()> {
    let _turn = SOURCES.lock();
    let desktop = Desktop::start()?;
    let mut tuning = Tuning::start(&desktop, "gauntlet")?;
    tuning.window.wait_to_see("the level", |picture| {
        picture.pixels().any(|pixel| pixel[0] > 200)
    })?;
    desktop.xdotool("keydown Right sleep 0.8 keyup Right")?;

    let mut places = Vec::new();
    for _ in 0..9 {
        tuning.edit_coin(&[("let value = *self.value", "let value = *self.value + 100")])?;
        places.push(
            tuning
                .wait_for_log("Reloaded on tick")?
                .split_once("hero at")
                .map(|(_, place)| place.to_owned()),
        );
    }
    places.dedup();
    assert!(
        places.len() == 1 && places[0].as_deref() != Some(" -4.000, 8.000"),
        "{places:?}"
    );

    tuning.edit_coin(&[(
        "let value = *self.value",
        "let value = *self.bonus + *self.value",
    )])?;
    let error = tuning.wait_for_log("did not build")?;
    assert!(
        error.contains("coin.rs") && error.contains("bonus"),
        "{error}"
    );
    let warning = image::Rgb([0x59, 0x1a, 0x3c]);
    tuning
        .window
        .wait_to_see("the error on screen", |picture| {
            picture[(40, 490)] == warning
        })?;

    tuning.edit_coin(&[
        (
            "pub struct Coin {",
            "pub struct Coin { pub bonus: InheritableVariable<u32>,",
        ),
        ("value: 1.into(),", "value: 1.into(), bonus: 100.into(),"),
    ])?;
    tuning.wait_for_log("Reloaded on tick")?;
    desktop.xdotool("keydown Right")?;
    let result = tuning.wait_for_log("Run over")?;
    desktop.xdotool("keyup Right")?;
    // Five coins lie on the line. Those taken before the edits were worth 1, and the rest 1,001.
    assert!(
        ["score 1005,", "score 2005,", "score 3005,", "score 4005,"]
            .iter()
            .any(|score| result.contains(score)),
        "{result}"
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn re_and_turtle_run_go_on_after_a_reload_in_mid_run() -> Result<()> {
    let _turn = SOURCES.lock();
    let desktop = Desktop::start()?;
    // A life is given up before the reload and one after it. The turtle swims on until it is hit.
    let re = (
        "re",
        "key x sleep 1",
        "key x sleep 1 key --delay 200 Escape Down Down Return",
        "deaths 2,",
    );
    for (mode, before, after, expected) in [re, ("turtle", "key Return sleep 1", "sleep 0", "died")]
    {
        let mut tuning = Tuning::start(&desktop, mode)?;
        tuning.window.wait_to_see("the level", |picture| {
            picture.pixels().any(|pixel| pixel[0] > 200)
        })?;
        desktop.xdotool(&format!("{before} key Escape"))?;
        tuning.wait_for_log("Screen: Paused")?;
        tuning.edit_coin(&[("let value = *self.value", "let value = *self.value + 1")])?;
        let reload = tuning.wait_for_log("Reloaded on tick")?;
        let log = std::fs::read_to_string(tuning.sandbox.home().join("keepsake.log"))?;
        assert!(!reload.contains("tick 0 "), "{mode}: {log}");
        desktop.xdotool(&format!("key Return sleep 1 {after}"))?;
        let result = tuning.wait_for_log("Run over")?;
        assert!(result.contains(expected), "{mode}: {result}");
    }
    Ok(())
}
