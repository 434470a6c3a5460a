//! The viewer, ghosts, the list of replays and the leaderboard's screens, in a window.

use anyhow::{Result, ensure};
use desktop_tests::{Desktop, Game, Sandbox, built};
use rules::replay::{Library, Replay, Shelf};
use std::fs;
use std::net::TcpListener;

const FORGE: &str = "data/levels/gauntlet/3_forge.rgs";

const WATCHING: [&str; 4] = ["--fps", "15", "replay", "run.replay"];

fn tick_after(game: &mut Game, keys: &str) -> Result<u32> {
    let line = game.keys(keys, "Viewer: ")?;
    Ok(line.rsplit(' ').next().unwrap_or_default().parse()?)
}

/// With the bot's run of The Forge in `run.replay`.
fn recorded(desktop: &Desktop) -> Result<(Sandbox, Replay)> {
    let sandbox = Sandbox::new()?;
    let mut simulate = desktop.command(built("executor", "keepsake")?, &sandbox);
    ensure!(
        simulate
            .args(["simulate", FORGE, "--record", "run.replay"])
            .status()?
            .success()
    );
    let replay = Replay::read(&sandbox.project().join("run.replay"))?;
    Ok((sandbox, replay))
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn the_viewer_pauses_steps_seeks_and_still_ends_as_the_run_did() -> Result<()> {
    let desktop = Desktop::start()?;
    let (mut sandbox, replay) = recorded(&desktop)?;
    let mut game = Game::start(&desktop, &mut sandbox, &WATCHING)?;
    game.expect("Screen: Playing")?;
    assert!(tick_after(&mut game, "Right")? >= 300);
    let paused = tick_after(&mut game, "space")?;
    assert_eq!(tick_after(&mut game, "Right")?, paused + 1);
    assert_eq!(tick_after(&mut game, "Left")?, paused);
    game.window.click((480, 496))?;
    let middle = game.expect("Viewer: at tick")?;
    assert!(
        middle.ends_with(&format!(" {}", replay.result.ticks / 2)),
        "{middle}"
    );
    let over = game.keys("Up Up Up space", "Run over")?;
    assert!(over.ends_with(&replay.result.to_string()), "{over}");
    game.expect("Screen: Watched").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_replay_of_a_changed_level_stops_where_it_diverges_and_its_ghost_leaves_a_run_alone()
-> Result<()> {
    let desktop = Desktop::start()?;
    let (mut sandbox, _) = recorded(&desktop)?;
    let project = sandbox.project();
    fs::copy(
        project.join("data/levels/gauntlet/1_long_hall.rgs"),
        project.join(FORGE),
    )?;
    let mut game = Game::start(&desktop, &mut sandbox, &WATCHING)?;
    game.expect("Screen: Watched")?;
    game.keys("Left Return", "Screen: Playing")?;
    game.keys("Right", "Viewer: diverged")?;
    game.keys("Return", "Pressed: Race")?;
    desktop.xdotool("keydown Right")?;
    game.expect("Run over")?;
    desktop.xdotool("keyup Right")?;

    let raced = game.sandbox.home().join("replays/last.replay");
    let mut verify = desktop.command(built("executor", "keepsake")?, game.sandbox);
    assert!(verify.arg("verify").arg(raced).status()?.success());
    let library = Library::in_home(&game.sandbox.home());
    assert_eq!(
        [Shelf::Latest, Shelf::Best].map(|it| library.files(it).len()),
        [1, 1]
    );
    game.expect("Screen: Results")?;
    game.keys("Escape", "Screen: Title")?;
    game.window.click((384, 466))?;
    game.expect("Screen: Replays(Latest)")?;
    game.keys("Down Return", "Screen: Watched")?;
    game.keys("Escape", "Screen: Replays(Latest)").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_server_that_never_answers_stalls_nothing() -> Result<()> {
    let (desktop, silent) = (Desktop::start()?, TcpListener::bind("127.0.0.1:0")?);
    let mut sandbox = Sandbox::new()?;
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.keys("Down Down Down Return", "front.ui")?;
    game.keys("Right Right Return", "Screen: Standings")?;
    game.keys("Left Return", "Screen: Connect")?;
    desktop.xdotool(&format!("type --delay 60 {}", silent.local_addr()?))?;
    game.keys("Return w a s d Return Return", "Pressed: Connect")?;
    let _waiting = silent.accept()?;
    game.keys("Escape Escape Return", "Screen: Playing")?;
    let log = game.log()?;
    assert!(
        !log.contains("Not connected"),
        "the game waited for the server"
    );
    let accounts = fs::read_to_string(game.sandbox.home().join("leaderboard.json"))?;
    assert!(accounts.contains("\"wasd\"") && accounts.contains("\"server\": null"));
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_pad_alone_can_write_in_the_form() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.buttons(
        0,
        "Down Down Down South Right Right South Left South",
        "Screen: Connect",
    )?;
    let field = |picture: &image::RgbImage| {
        image::imageops::crop_imm(picture, 284, 134, 200, 24).to_image()
    };
    game.buttons(0, "South Down", "Focus: Key13")?;
    game.play_a_while();
    let empty = field(&game.window.screenshot()?);
    game.buttons(0, "South", "Pressed: Key13")?;
    game.window
        .wait_to_see("a letter", |picture| field(picture) != empty)?;
    game.buttons(
        0,
        "Down Down Right Right Right Right Right Right Right Right Right South",
        "Pressed: Erase",
    )?;
    game.window
        .wait_to_see("no letter", |picture| field(picture) == empty)
        .map(drop)
}
