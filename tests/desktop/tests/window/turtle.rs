//! Turtle Run in a window, driven by keys and mouse.

use anyhow::Result;
use desktop_tests::{Desktop, Program, Sandbox, built};
use rules::replay::Replay;
use std::collections::HashSet;
use std::thread::sleep;
use std::time::Duration;

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn intro_a_click_on_a_lane_a_pause_game_over_and_coins_in_their_own_wallet() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut command = desktop.command(built("executor", "keepsake")?, &sandbox);
    let mut game = Program::start(command.args(["play", "turtle"]))?;
    let window = desktop.window("^Keepsake$")?;
    let stands_still = || -> Result<bool> {
        sleep(Duration::from_millis(500));
        let before = window.wait_to_see("a drawn frame", |picture| {
            picture.pixels().collect::<HashSet<_>>().len() >= 12
        })?;
        sleep(Duration::from_millis(500));
        Ok(window.screenshot()? == before)
    };
    sandbox.wait_for_log(&mut game, "Screen: Intro")?;
    // The sea may be drawn a little after the intro.
    desktop_tests::wait_until("a still sea", || Ok(stands_still()?.then_some(())))?;

    desktop.xdotool("key Return")?;
    sandbox.wait_for_log(&mut game, "Pressed: Play")?;
    window.click((600, 440))?;
    desktop.xdotool("key Escape")?;
    sandbox.wait_for_log(&mut game, "Screen: Paused")?;
    assert!(stands_still()?);
    desktop.xdotool("key Escape")?;
    sandbox.wait_for_log(&mut game, "Run over: died")?;
    sandbox.wait_for_log(&mut game, "Screen: Results")?;
    // Dropping it kills it, with no chance to save.
    drop(game);

    let replay = Replay::read(&sandbox.home().join("replays/last.replay"))?;
    let taps: Vec<_> = replay.inputs.inputs().filter_map(|i| i.tap_y).collect();
    assert_eq!(taps, [220]);
    let save = sandbox.saved::<turtle_rules::TurtleProgress>();
    let bank = sandbox.saved::<gauntlet_rules::Progress>().bank;
    let score = replay.result.score;
    assert!(score >= 10 && save.high_scores.values().eq([&score]));
    assert_eq!((save.wallet, bank), (score / 10, 0));
    Ok(())
}
