//! The options, from their screens and their file to what they change.

use anyhow::Result;
use desktop_tests::{Desktop, Game, Program, Sandbox, wait_until};
use rules::input::Button;
use rules::options::{Deed, Hand, OPTIONS_FILE, OptionsFile, Percent};
use rules::replay::Replay;
use rules::save::{Save, SaveStore};
use std::fs;

const TO_OPTIONS: &str = "Down Down Down Down Down Right";

fn with_options(text: &str) -> Result<Sandbox> {
    let sandbox = Sandbox::new()?;
    fs::create_dir_all(sandbox.home())?;
    fs::write(sandbox.home().join(OPTIONS_FILE), text)?;
    Ok(sandbox)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_rebound_key_jumps_and_a_slower_run_is_marked_and_still_verifies() -> Result<()> {
    let (desktop, mut sandbox) = (
        Desktop::start()?,
        with_options("# mine\nmusic = loud\neffects = 30\n")?,
    );
    let mut game = Game::start(&desktop, &mut sandbox, &["--fps", "10", "play", "re"])?;
    game.expect("options.txt, line 2: music must be")?;
    game.keys("Escape Down Down Down Return", "Screen: Options(Main)")?;
    game.keys("Down Down Down Down Down Down Down Left", "speed is 90")?;
    game.keys("Tab Tab Return", "Screen: Options(Controls)")?;
    game.keys("Down Down Down Down Return q", "Bound: left_keys.jump to Q")?;
    game.keys("Return Escape Escape Escape", "Screen: Paused")?;
    game.keys("Escape", "Screen: Playing")?;
    game.play_a_while();
    desktop.xdotool(
        "keydown space sleep 0.5 keyup space sleep 0.5 keydown q sleep 0.5 keyup q sleep 0.5",
    )?;
    game.keys("Escape Down Down Return", "Screen: Results")?;

    let file = game.sandbox.home().join("replays/last.replay");
    let replay = Replay::read(&file)?;
    let mut jumps: Vec<_> = replay
        .inputs
        .inputs()
        .map(|it| it.holds(Button::Jump))
        .collect();
    jumps.dedup();
    assert_eq!(
        (jumps, replay.is_assisted()),
        (vec![false, true, false], true)
    );
    let mut verify = desktop.command(desktop_tests::built("executor", "keepsake")?, game.sandbox);
    assert!(verify.arg("verify").arg(file).status()?.success());
    assert_eq!(
        fs::read_to_string(game.sandbox.home().join(OPTIONS_FILE))?,
        "# mine\nmusic = loud\neffects = 30\nspeed = 90\nleft_keys.jump = Q\n"
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_pad_alone_rebinds_a_button_and_resets_progress_only_after_saying_so() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let home = sandbox.home();
    fs::create_dir_all(&home)?;
    fs::write(
        home.join("save.json"),
        include_str!("../../../fixtures/save_v2.json"),
    )?;
    let formats = game::LINEUP.save_formats();
    let has_progress = || {
        let mut save = SaveStore::open(&home, &formats).save().clone();
        save.levels = Default::default();
        save != Save::new(&formats)
    };
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.buttons(0, &format!("{TO_OPTIONS} South Left"), "music is 90")?;
    game.buttons(
        0,
        "Down Down Down Down Down Down Down Down LeftTrigger South",
        "Options(Controls)",
    )?;
    // Waiting for a key, which Start calls off.
    game.buttons(
        0,
        "South Start Right Right Down Down Down Down South East",
        "Bound: pad.jump to B",
    )?;
    game.buttons(0, "East Right South", "Options(Credits)")?;
    game.buttons(0, "East Right South South", "Options(Reset)")?;
    game.expect("Options(Main)")?;
    assert!(has_progress());
    game.buttons(0, "South Right South", "Progress reset")?;
    assert!(!has_progress() && home.join("save.before-reset-1.json").is_file());
    let file = OptionsFile::open(&home);
    assert_eq!(file.options().music, Percent(90));
    assert!(
        file.options()
            .bindings
            .conflict(Hand::Pad, Deed::Jump)
            .is_some()
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn the_picture_is_crisp_and_the_mouse_true_at_any_density_size_and_in_full_screen() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::start_at_density(&desktop, &mut sandbox, &["--fps", "10"], 1.25)?;
    game.expect_size(1440, 810)?;
    game.expect_crisp_picture(3)?;
    game.window.click((3 * 328, 3 * 233))?;
    game.expect("Screen: Options(Main)")?;
    game.window.click((3 * 317, 3 * 106))?;
    game.expect("window_scale is 1")?;
    game.expect_size(480, 270)?;

    game.window.tell("windowsize", "1111 777")?;
    game.expect_size(1111, 777)?;
    game.expect_crisp_picture(2)?;
    // The top left pixel of the Full screen row.
    game.window.click((75 + 2 * 90, 118 + 2 * 78))?;
    game.expect("full_screen is 1")?;
    game.expect_size(1600, 900)?;
    game.expect_crisp_picture(3)?;
    desktop.xdotool("click 3")?;
    game.expect("Screen: Title")?;
    desktop.xdotool("key F11")?;
    game.expect_size(480, 270)
}

/// Whether a death in /re/ turns the window pale.
fn flashes_with(desktop: &Desktop, options: &str) -> Result<bool> {
    let mut sandbox = with_options(options)?;
    let prefab = sandbox.project().join("data/prefabs/effects/flash.rgs");
    // So that the flash stays, however slow the screenshots are.
    fs::write(
        &prefab,
        fs::read_to_string(&prefab)?.replace("Data<f32:0.", "Data<f32:1000."),
    )?;
    let game = Game::start(desktop, &mut sandbox, &["--fps", "10", "play", "re"])?;
    game.expect_crisp_picture(2)?;
    game.play_a_while();
    desktop.xdotool("key x")?;
    game.play_a_while();
    let picture = game.window.screenshot()?;
    let pale = picture
        .pixels()
        .filter(|pixel| pixel.0.iter().all(|&part| part > 200));
    Ok(pale.count() > picture.pixels().count() / 5)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn with_flashes_off_a_death_does_not_flash() -> Result<()> {
    let desktop = Desktop::start()?;
    assert!(flashes_with(&desktop, "flashes = on")?);
    assert!(!flashes_with(&desktop, "flashes = off")?);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn the_window_after_a_crash_says_where_the_report_is() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut crash = desktop.command(desktop_tests::built("executor", "keepsake")?, &sandbox);
    assert_eq!(crash.arg("crash").output()?.status.code(), Some(2));
    let report = sandbox.home().join("crash.log").display().to_string();
    assert!(
        Game::at_the_title(&desktop, &mut sandbox)?
            .log()?
            .contains(&report)
    );
    assert!(
        !Game::at_the_title(&desktop, &mut sandbox)?
            .log()?
            .contains(&report)
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn keys_are_named_by_the_layout_from_the_start_and_after_a_change() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, with_options("vsync = off")?);
    desktop.set_layout("fr")?;
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    // That may come before the title has loaded, or after.
    wait_until("the layout", || {
        Ok(game
            .log()?
            .contains("Keyboard: walking is ZQSD")
            .then_some(()))
    })?;
    assert!(game.log()?.contains("Vsync is off"));
    desktop.set_layout("us")?;
    game.keys("w", "Keyboard: walking is WASD").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_playtest_keeps_changed_options_and_the_next_one_sweeps_up_after_a_kill() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let temporary = tempfile::tempdir()?;
    let mut scratch_folders = Vec::new();
    for _ in 0..2 {
        sandbox.forget_log();
        let mut command = desktop.command(desktop_tests::built("executor", "keepsake")?, &sandbox);
        command
            .env("TMPDIR", temporary.path())
            .args(["--fps", "10", "--override-scene"]);
        let mut game = Program::start(command.arg("data/levels/gauntlet/1_long_hall.rgs"))?;
        desktop.window("^Keepsake$")?;
        sandbox.wait_for_log(&mut game, "Drawn: the scene")?;
        if scratch_folders.is_empty() {
            desktop.xdotool("key F11")?;
            let is_kept = || OptionsFile::open(&sandbox.home()).options().full_screen;
            wait_until("the changed option", || Ok(is_kept().then_some(())))?;
        }
        // That kills it.
        drop(game);
        for entry in fs::read_dir(temporary.path())? {
            scratch_folders.push(entry?.path());
        }
    }
    assert!(matches!(&scratch_folders[..], [first, second] if first != second));
    Ok(())
}
