//! The viewer, ghosts, the list of replays and the leaderboard's screens, in a window.
#![cfg(test)]

use anyhow::{Result, ensure};
use desktop_tests::{Desktop, Program, Sandbox, built};
use rules::replay::{Library, Replay, Shelf};
use std::fs;
use std::net::TcpListener;

const FORGE: &str = "data/levels/gauntlet/3_forge.rgs";

struct Game<'a> {
    program: Program,
    desktop: &'a Desktop,
    sandbox: Sandbox,
}

impl<'a> Game<'a> {
    fn start(desktop: &'a Desktop, sandbox: Sandbox, arguments: &[&str]) -> Result<Self> {
        let mut command = desktop.command(built("executor", "keepsake")?, &sandbox);
        let program = Program::start(command.args(["--fps", "15"]).args(arguments))?;
        desktop.window("^Keepsake$")?;
        Ok(Self { program, desktop, sandbox })
    }

    fn expect(&mut self, text: &str) -> Result<String> {
        self.sandbox.wait_for_log(&mut self.program, text)
    }

    fn keys(&mut self, keys: &str, then: &str) -> Result<String> {
        self.desktop.xdotool(&format!("key --delay 150 {keys}"))?;
        self.expect(then)
    }

    fn tick_after(&mut self, keys: &str) -> Result<u32> {
        let line = self.keys(keys, "Viewer: ")?;
        Ok(line.rsplit(' ').next().unwrap_or_default().parse()?)
    }
}

/// With the bot's run of The Forge in `run.replay`.
fn recorded(desktop: &Desktop) -> Result<(Sandbox, Replay)> {
    let sandbox = Sandbox::new()?;
    let mut simulate = desktop.command(built("executor", "keepsake")?, &sandbox);
    ensure!(simulate.args(["simulate", FORGE, "--record", "run.replay"]).status()?.success());
    let replay = Replay::read(&sandbox.project().join("run.replay"))?;
    Ok((sandbox, replay))
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn the_viewer_pauses_steps_seeks_and_still_ends_as_the_run_did() -> Result<()> {
    let desktop = Desktop::start()?;
    let (sandbox, replay) = recorded(&desktop)?;
    let mut game = Game::start(&desktop, sandbox, &["replay", "run.replay"])?;
    game.expect("Screen: Playing")?;
    assert!(game.tick_after("Right")? >= 300);
    let paused = game.tick_after("space")?;
    assert_eq!(game.tick_after("Right")?, paused + 1);
    assert_eq!(game.tick_after("Left")?, paused);
    desktop.window("^Keepsake$")?.click((480, 496))?;
    let middle = game.expect("Viewer: at tick")?;
    assert!(middle.ends_with(&format!(" {}", replay.result.ticks / 2)), "{middle}");
    let over = game.keys("Up Up Up space", "Run over")?;
    assert!(over.ends_with(&replay.result.to_string()), "{over}");
    game.expect("Screen: Watched").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_replay_of_a_changed_level_stops_where_it_diverges_and_its_ghost_leaves_a_run_alone() -> Result<()> {
    let desktop = Desktop::start()?;
    let (sandbox, _) = recorded(&desktop)?;
    let project = sandbox.project();
    fs::copy(project.join("data/levels/gauntlet/1_long_hall.rgs"), project.join(FORGE))?;
    let mut game = Game::start(&desktop, sandbox, &["replay", "run.replay"])?;
    game.expect("Screen: Watched")?;
    game.keys("Left Return", "Screen: Playing")?;
    game.keys("Right", "Viewer: diverged")?;
    game.keys("Return", "Pressed: Race")?;
    desktop.xdotool("keydown Right")?;
    game.expect("Run over")?;
    desktop.xdotool("keyup Right")?;

    let raced = game.sandbox.home().join("replays/last.replay");
    let mut verify = desktop.command(built("executor", "keepsake")?, &game.sandbox);
    assert!(verify.arg("verify").arg(raced).status()?.success());
    let library = Library::in_home(&game.sandbox.home());
    assert_eq!([Shelf::Latest, Shelf::Best].map(|it| library.files(it).len()), [1, 1]);
    game.expect("Screen: Results")?;
    game.keys("Escape", "Screen: Title")?;
    desktop.window("^Keepsake$")?.click((396, 466))?;
    game.expect("Screen: Replays(Latest)")?;
    game.keys("Down Return", "Screen: Watched")?;
    game.keys("Escape", "Screen: Replays(Latest)").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_server_that_never_answers_stalls_nothing() -> Result<()> {
    let (desktop, silent) = (Desktop::start()?, TcpListener::bind("127.0.0.1:0")?);
    let mut game = Game::start(&desktop, Sandbox::new()?, &[])?;
    game.expect("Screen: Title")?;
    game.keys("Down Down Down Return", "front.ui")?;
    game.keys("Right Right Return", "Screen: Standings")?;
    game.keys("Left Return", "Screen: Connect")?;
    desktop.xdotool(&format!("type --delay 60 {}", silent.local_addr()?))?;
    game.keys("Return w a s d Return Return", "Pressed: Connect")?;
    let _waiting = silent.accept()?;
    game.keys("Escape Escape Return", "Screen: Playing")?;
    let log = fs::read_to_string(game.sandbox.home().join("keepsake.log"))?;
    assert!(!log.contains("Not connected"), "the game waited for the server");
    let accounts = fs::read_to_string(game.sandbox.home().join("leaderboard.json"))?;
    assert!(accounts.contains("\"wasd\"") && accounts.contains("\"server\": null"));
    Ok(())
}
