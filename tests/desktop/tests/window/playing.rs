//! The real game in a window, driven by keys and mouse.

use anyhow::Result;
use desktop_tests::{Desktop, Game, Sandbox, built, wait_until};
use rules::input::Input;
use rules::replay::Replay;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

/// The key where a US keyboard has D.
const D_POSITION: u8 = 40;

fn run_right_until_the_shop(game: &mut Game) -> Result<String> {
    game.desktop.xdotool(&format!("keydown {D_POSITION}"))?;
    let result = game.expect("Run over")?;
    game.desktop.xdotool(&format!("keyup {D_POSITION}"))?;
    game.expect("Screen: Results")?;
    Ok(result)
}

fn bank_hearts_boosts_runs(sandbox: &Sandbox) -> (u64, u32, u32, u64) {
    let progress = sandbox.saved::<gauntlet_rules::Progress>();
    (
        progress.bank,
        progress.upgrades.hearts,
        progress.upgrades.boosts,
        progress.runs,
    )
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn title_run_death_purchase_and_the_bank_is_there_after_a_restart() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    // That key types an E here.
    desktop.set_layout("us(dvorak)")?;

    let mut game = Game::start(&desktop, &mut sandbox, &[])?;
    game.expect("Screen: Title")?;
    game.expect_crisp_picture(2)?;
    game.window.click((480, 228))?;
    game.expect("Screen: Levels")?;
    game.window.click((212, 260))?;
    game.expect("Screen: Playing")?;
    game.expect_crisp_picture(2)?;
    let first_run = run_right_until_the_shop(&mut game)?;
    assert!(
        first_run.contains("died") && first_run.contains("score 5,"),
        "{first_run}"
    );
    game.expect_crisp_picture(2)?;
    game.window.click((776, 302))?;
    game.expect("Pressed: BuyBoost")?;
    game.window.click((776, 190))?;
    // Dropping it kills it, with no chance to save.
    drop(game);
    assert_eq!(bank_hearts_boosts_runs(&sandbox), (2, 0, 1, 1));

    let verify = desktop
        .command(built("executor", "keepsake")?, &sandbox)
        .arg("verify")
        .arg(sandbox.home().join("replays/last.replay"))
        .status()?;
    assert!(
        verify.success(),
        "a run played by keys must verify headless"
    );

    desktop.xdotool("mousemove 0 0")?;
    let mut game = Game::start(&desktop, &mut sandbox, &[])?;
    game.expect("Screen: Title")?;
    game.window.tell("windowsize", "1500 850")?;
    game.keys("Return Return", "Screen: Playing")?;
    run_right_until_the_shop(&mut game)?;
    game.expect_crisp_picture(3)?;
    game.keys("Up Up Return", "Pressed: BuyHeart")?;
    game.keys(
        "Escape Down Down Down Down Down Right Right Return",
        "Pressed: Quit",
    )?;
    game.program.wait_for_clean_exit()?;
    assert_eq!(bank_hearts_boosts_runs(&sandbox), (2, 1, 1, 2));
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn losing_the_focus_pauses_and_leaves_no_key_stuck() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::start(&desktop, &mut sandbox, &["play", "gauntlet"])?;
    game.expect_crisp_picture(2)?;
    desktop.xdotool("keydown Left sleep 0.5")?;
    game.window.tell("windowminimize", "")?;
    game.expect("Screen: Paused")?;
    desktop.xdotool("keyup Left")?;
    game.window.tell("windowactivate", "")?;
    // A key that is down before then counts as held from outside, and is ignored.
    game.expect("The window has the focus")?;
    game.keys("Return", "Screen: Playing")?;
    std::thread::sleep(Duration::from_secs(1));
    game.keys("Escape Down Down Return", "Screen: Results")?;

    let mut inputs: Vec<_> = Replay::read(&game.sandbox.home().join("replays/last.replay"))?
        .inputs
        .inputs()
        .collect();
    inputs.dedup();
    assert_eq!(
        inputs,
        [Input::default(), Input::toward(-1, 0), Input::default()]
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_lab_run_banks_nothing() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::start(&desktop, &mut sandbox, &["play", "gauntlet"])?;
    game.expect_crisp_picture(2)?;
    game.keys("l 1", "Pressed: Lab")?;
    game.window.click((320, 498))?;
    game.expect("Pressed: Switch2")?;
    let result = run_right_until_the_shop(&mut game)?;
    assert!(
        result.contains("score 3,"),
        "one look per tick takes three of the first five coins: {result}"
    );
    drop(game);
    assert_eq!(bank_hearts_boosts_runs(&sandbox), (0, 0, 0, 0));
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_window_at_any_frame_rate_ends_in_the_same_state_as_a_headless_run() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut simulate = desktop.command(built("executor", "keepsake")?, &sandbox);
    simulate
        .args([
            "simulate",
            "data/levels/gauntlet/3_forge.rgs",
            "--ticks",
            "400",
            "--record",
            "run.replay",
        ])
        .stdout(Stdio::null())
        .status()?;
    let expected = Replay::read(&sandbox.project().join("run.replay"))?
        .result
        .to_string();
    for frame_rate in ["30", "60", "144"] {
        let mut game = Game::start(
            &desktop,
            &mut sandbox,
            &["replay", "run.replay", "--fps", frame_rate],
        )?;
        game.expect_crisp_picture(2)?;
        let result = game.expect("Run over")?;
        assert!(
            result.ends_with(&expected),
            "{result} at {frame_rate} frames/s, not {expected}"
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_damaged_save_and_a_broken_level_are_reported_and_the_game_goes_on() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    fs::create_dir(sandbox.home())?;
    fs::write(sandbox.home().join("save.json"), "{\"version\": 1, \"gaun")?;
    fs::write(
        sandbox.project().join("data/levels/gauntlet/0_broken.rgs"),
        "FTAX:2;",
    )?;
    let mut game = Game::start(&desktop, &mut sandbox, &[])?;
    game.expect("A damaged save was set aside")?;
    assert!(
        game.keys("Return Return", "Screen: Problem")?
            .contains("0_broken.rgs")
    );
    game.keys("Return Return Right Return", "1_long_hall.rgs")?;
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_re_run_is_resumed_at_its_checkpoint_after_the_game_is_killed() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    fs::write(
        sandbox.project().join("a.txt"),
        "#..............#\n#..............#\n#..............#\n#@.C....#.....G#\n################",
    )?;
    let sketch = ["sketch", "a.txt", "--mode", "re", "--out", "a.rgs"];
    desktop
        .command(built("executor", "keepsake")?, &sandbox)
        .args(sketch)
        .status()?;

    let game = Game::start(&desktop, &mut sandbox, &["play", "a.rgs"])?;
    game.expect_crisp_picture(2)?;
    desktop.xdotool("keydown Right sleep 2 keyup Right key x")?;
    let save = game.sandbox.home().join("save.json");
    wait_until("the death to be saved", || {
        Ok(fs::read_to_string(&save)?
            .contains("\"deaths\": 1")
            .then_some(()))
    })?;
    drop(game);

    let mut game = Game::start(&desktop, &mut sandbox, &["play", "a.rgs"])?;
    game.expect_crisp_picture(2)?;
    game.keys("Escape Down Return", "Pressed: Restart")?;
    desktop.xdotool("keydown Right sleep 2 keydown space")?;
    let result = game.expect("Run over")?;
    desktop.xdotool("keyup Right keyup space")?;
    assert!(
        result.contains("cleared") && result.contains("deaths 1,"),
        "{result}"
    );
    drop(game);
    let progress = sandbox.saved::<re_rules::ReProgress>();
    assert_eq!((progress.bests.len(), progress.journeys.len()), (1, 0));
    Ok(())
}
