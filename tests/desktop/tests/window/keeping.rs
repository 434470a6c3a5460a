//! Nothing of a player's is thrown away without a question.

use anyhow::{Result, ensure};
use desktop_tests::{Desktop, Game, Sandbox, built};
use re_rules::ReProgress;
use rules::replay::{Bests, Library, Replay, Shelf};
use rules::save::SaveStore;
use std::fs;

const LEVEL: &str = "data/levels/re/9_own.rgs";

/// In place of any that is there.
fn sketch(desktop: &Desktop, sandbox: &Sandbox, row: &str) -> Result<()> {
    let floor = "#".repeat(row.len());
    fs::write(
        sandbox.project().join("own.txt"),
        format!("{row}\n{floor}\n"),
    )?;
    _ = fs::remove_file(sandbox.project().join(LEVEL));
    let mut command = desktop.command(built("executor", "keepsake")?, sandbox);
    let command = command.args(["sketch", "own.txt", "--mode", "re", "--out", LEVEL]);
    ensure!(command.status()?.success());
    Ok(())
}

fn run_right(game: &mut Game, then: &str) -> Result<()> {
    game.expect("Screen: Playing")?;
    game.desktop.xdotool("keydown Right")?;
    game.expect(then)?;
    game.desktop.xdotool("keyup Right").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_best_stays_while_it_still_plays_and_is_kept_apart_once_it_does_not() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let library = Library::in_home(&sandbox.home());
    let mut bests = Vec::new();
    for (row, ruling) in [
        ("#@.G.......#", None),
        ("#@.G.......#", Some("StillPlays")),
        ("#@.......G.#", Some("Outdated")),
    ] {
        sketch(&desktop, &sandbox, row)?;
        let mut game = Game::start(&desktop, &mut sandbox, &["--fps", "10", "play", LEVEL])?;
        run_right(&mut game, "Screen: Results")?;
        if let Some(ruling) = ruling {
            ensure!(game.log()?.contains(ruling), "{}", game.log()?);
        }
        bests.push(library.files(Shelf::Best));
    }
    assert_eq!(bests.iter().map(Vec::len).collect::<Vec<_>>(), [1, 1, 2]);
    let best = bests[2].iter().find(|file| !Bests::is_apart(file));
    let last = sandbox.home().join("replays/last.replay");
    assert_eq!(Replay::read(best.unwrap())?, Replay::read(&last)?);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn start_over_asks_first_and_then_restarts() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    sketch(&desktop, &sandbox, "#@C#..G#")?;
    let home = sandbox.home();
    let formats = game::LINEUP.save_formats();
    let journeys = || {
        SaveStore::open(&home, &formats)
            .save()
            .part::<ReProgress>()
            .journeys
            .len()
    };
    let mut game = Game::start(&desktop, &mut sandbox, &["--fps", "10", "play", LEVEL])?;
    game.expect("Screen: Playing")?;
    desktop.xdotool("keydown Right")?;
    desktop_tests::wait_until("a lantern", || Ok((journeys() == 1).then_some(())))?;
    desktop.xdotool("keyup Right")?;
    game.keys("Escape Down Down Return", "Screen: Results")?;
    game.keys("Right Right Right Return", "Asking(StartOver)")?;
    game.keys("Return", "Screen: Results")?;
    assert_eq!(journeys(), 1);
    game.keys("Right Right Right Return Right Return", "Screen: Playing")?;
    assert_eq!(journeys(), 0);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_section_is_played_alone_from_its_levels_page_and_the_journey_waits() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    fs::create_dir_all(sandbox.home())?;
    let save = include_str!("../../../fixtures/save_v1.json");
    fs::write(sandbox.home().join("save.json"), save)?;
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.keys("Down Return", "Screen: Levels")?;
    game.keys("Return", "sections.ui\" }")?;
    game.keys("Down Return", "Screen: Playing")?;
    game.keys("Escape Down Down Return", "deaths 0,")?;
    game.expect("Screen: Results")?;
    game.keys("Right Return", "sections.ui\" }")?;
    game.keys("Escape", "Screen: Levels")?;
    game.keys("Return", "sections.ui\" }")?;
    game.keys("Return", "Screen: Playing")?;
    game.keys("Escape Down Down Return", "deaths 2,")?;
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn closing_the_window_or_quitting_asks_while_the_save_cannot_be_written() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    sketch(&desktop, &sandbox, "#@.G#")?;
    // Permissions do not stop root, but a folder in the lock's place stops everyone.
    let (home, lock) = (sandbox.home(), sandbox.home().join("writing.lock"));
    fs::create_dir_all(&lock)?;
    let mut game = Game::start(&desktop, &mut sandbox, &["--fps", "10", "play", LEVEL])?;
    run_right(&mut game, "Screen: Results")?;
    game.keys("Escape", "Screen: Title")?;
    game.keys(
        "Down Down Down Down Down Right Right Right Return",
        "Asking(Quit)",
    )?;
    game.keys("Return", "Screen: Title")?;

    desktop.xdotool("key alt+F4")?;
    game.program.wait_for_clean_exit()?;
    let log = || fs::read_to_string(home.join("keepsake.log")).unwrap_or_default();
    let asks_anew = |log: String| {
        !log.contains("Playing") && log.contains("Asking(Quit)") && log.contains("Drawn: the scene")
    };
    desktop_tests::wait_until("the question", || Ok(asks_anew(log()).then_some(())))?;
    desktop.window("^Keepsake$")?;
    fs::remove_dir(&lock)?;
    desktop.xdotool("key --delay 150 Left Left Return")?;
    let is_gone = || desktop.xdotool("search --name ^Keepsake$").is_err();
    desktop_tests::wait_until("the end", || Ok(is_gone().then_some(())))?;
    assert_eq!(
        SaveStore::open(&home, &game::LINEUP.save_formats())
            .save()
            .part::<ReProgress>()
            .bests
            .len(),
        1
    );
    Ok(())
}
