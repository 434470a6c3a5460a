//! What a player waits for in a window, and what it costs the machine.

use crate::figures::{REPEATS, median};
use anyhow::Result;
use desktop_tests::{Desktop, Game, Program, Sandbox, built};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// For each mode, the pad's way from the title into a run, and from its pause screen back.
const VISITS: [(&str, &str); 5] = [
    ("South South", "Down Down Down Down South"),
    ("Down South South", "Down Down Down Down South"),
    ("Down Down South South", "Down Down Down Down South"),
    ("Down Down Down South South", "Down South East East"),
    ("Down Down Down Down South South", "Down Down South East"),
];
/// As many as an hour has, at 20 seconds each.
const SWITCHES: usize = 180;
const IDLE_TIME: Duration = Duration::from_secs(5);

/// From starting the program until it has drawn the title.
fn title_seconds(desktop: &Desktop, sandbox: &mut Sandbox) -> Result<f64> {
    sandbox.forget_log();
    let mut command = desktop.command(built("executor", "keepsake")?, sandbox);
    let started = Instant::now();
    let mut program = Program::start(&mut command)?;
    sandbox.wait_for_log(&mut program, "Drawn: the scene")?;
    Ok(started.elapsed().as_secs_f64())
}

/// From the press until the new run has been drawn.
fn retry_seconds(
    desktop: &Desktop,
    sandbox: &mut Sandbox,
    level: &[&str],
    to_retry: (&str, &str),
) -> Result<f64> {
    let mut game = Game::start(desktop, sandbox, &[&["play"], level].concat())?;
    game.expect("Screen: Playing")?;
    if level[0] == "turtle" {
        game.buttons(0, "South", "Screen: Playing")?;
    }
    game.expect("Drawn: the scene")?;
    let mut seconds = Vec::new();
    for _ in 0..REPEATS {
        game.buttons(0, "Start", "Screen: Paused")?;
        game.buttons(0, to_retry.0, to_retry.1)?;
        sleep(Duration::from_millis(300));
        let pressed = Instant::now();
        game.buttons(0, "South", "Drawn: the scene")?;
        seconds.push(pressed.elapsed().as_secs_f64());
    }
    Ok(median(seconds))
}

/// As a percentage of one core.
fn load(game: &Game) -> Result<f64> {
    game.play_a_while();
    let before = game.usage()?.0;
    sleep(IDLE_TIME);
    Ok(100.0 * (game.usage()?.0 - before) / IDLE_TIME.as_secs_f64())
}

/// The most megabytes in each third of the switches.
fn memory(game: &mut Game) -> Result<[f64; 3]> {
    let mut most = [0.0f64; 3];
    for (switch, (way_in, way_out)) in (0..SWITCHES).zip(VISITS.into_iter().cycle()) {
        game.buttons(0, way_in, "Level: ")?;
        game.expect("Drawn: the scene")?;
        sleep(Duration::from_millis(200));
        let third = &mut most[switch * 3 / SWITCHES];
        *third = third.max(game.usage()?.1);
        game.buttons(0, "Start", "Screen: Paused")?;
        game.buttons(0, way_out, "Screen: Title")?;
        game.expect("Drawn: the scene")?;
    }
    Ok(most)
}

pub fn report(desktop: &Desktop, row: impl Fn(&str, String, &str)) -> Result<()> {
    let sandbox = &mut Sandbox::new()?;
    let starts = (0..REPEATS).map(|_| title_seconds(desktop, sandbox));
    row(
        "start to title screen",
        format!("{:.2} s", median(starts.collect::<Result<_>>()?)),
        "1 s",
    );

    let by_results = ("Down Down South", "Screen: Results");
    for (name, level, to_retry) in [
        (
            "gauntlet",
            &["data/levels/gauntlet/3_forge.rgs"][..],
            by_results,
        ),
        ("re", &["re"], by_results),
        ("turtle", &["turtle"], ("Down", "Focus: Retry")),
        ("dungeon", &["dungeon"], ("Down Down", "Focus: Again")),
        ("words", &["words"], ("Down", "Focus: Retry")),
    ] {
        let seconds = retry_seconds(desktop, sandbox, level, to_retry)?;
        row(
            &format!("a retry in {name}"),
            format!("{seconds:.2} s"),
            "0.2 s",
        );
    }

    let sandbox = &mut Sandbox::new()?;
    let mut game = Game::start(desktop, sandbox, &[])?;
    game.expect("Drawn: the scene")?;
    let [first, second, last] = memory(&mut game)?;
    row(
        &format!("memory, by thirds of {SWITCHES} mode switches"),
        format!("{first:.0}, {second:.0}, {last:.0} MB"),
        "300 MB, flat",
    );

    game.buttons(0, "South South", "Level: ")?;
    let playing = load(&game)?;
    game.buttons(0, "Start", "Screen: Paused")?;
    let paused = load(&game)?;
    game.buttons(0, VISITS[0].1, "Screen: Title")?;
    game.window.tell("windowminimize", "")?;
    row(
        "share of a core: playing, paused, hidden",
        format!("{playing:.0}%, {paused:.1}%, {:.1}%", load(&game)?),
        "nearly idle",
    );
    Ok(())
}
