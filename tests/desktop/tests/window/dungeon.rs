//! The dungeon in a window, from the title, by keys and by made-up pad events.

use anyhow::Result;
use desktop_tests::{Desktop, Game, Sandbox};
use dungeon_rules::records::{LeftRun, Records};
use rules::input::{Button, Seat};
use rules::replay::Replay;

/// The run as it was saved, and what was pressed in it.
fn left_run(game: &Game) -> Result<(LeftRun, Replay)> {
    let home = game.sandbox.home();
    let mut left = game.sandbox.saved::<Records>().left;
    let (_, run) = left.pop_last().expect("a run was left");
    Ok((run, Replay::read(&home.join("replays/last.replay"))?))
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn two_halves_of_the_keyboard_join_leave_and_resume_after_a_restart() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.keys("Down Down Down Return", "front.ui")?;
    game.keys("f", "Player 1: joined")?;
    game.keys("j", "Player 2: joined")?;
    game.keys("Return", "Screen: Playing")?;
    game.play_a_while();
    desktop.xdotool("keydown space keydown j sleep 1 keyup space keyup j")?;
    game.keys("Escape Down Return", "front.ui")?;
    let (left, replay) = left_run(&game)?;
    let held = |seat, button| replay.inputs.inputs().any(|it| it.of(seat).holds(button));
    let seats = [Seat::First, Seat::Second];
    assert_eq!(seats.map(|seat| held(seat, Button::Jump)), [true, false]);
    assert_eq!(seats.map(|seat| held(seat, Button::Strike)), [false, true]);
    assert_eq!(
        (left.party.get(), left.bookmark.ticks),
        (2, replay.result.ticks)
    );
    drop(game);

    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.keys("Down Down Down Return Return", "Pressed: Continue")?;
    game.expect("Screen: Playing")?;
    game.play_a_while();
    game.keys("Escape Down Return", "front.ui")?;
    let (again, replay) = left_run(&game)?;
    assert_eq!(
        again.bookmark.ticks,
        left.bookmark.ticks + replay.result.ticks
    );
    assert_eq!(
        dungeon_rules::Loadout::of(&replay.setup).resume,
        Some(left.bookmark)
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn pads_join_an_unplugged_one_pauses_and_comes_back_and_a_player_drops_out() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.buttons(0, "Down Down Down South", "front.ui")?;
    game.buttons(1, "South", "Player 2: joined")?;
    game.buttons(0, "South", "Screen: Playing")?;
    game.play_a_while();
    game.pad_event(1, r#""Disconnected""#)?;
    game.expect("Player 2: unplugged")?;
    game.expect("Screen: Paused")?;
    game.pad_event(1, r#""Connected""#)?;
    game.expect("Player 2: back")?;
    game.buttons(1, "Start", "Screen: Playing")?;
    game.pad_event(0, r#""Disconnected""#)?;
    game.expect("Screen: Paused")?;
    game.buttons(2, "South", "Player 1: back")?;
    game.buttons(2, "Down Down Down South", "Pressed: Leave1")?;
    game.buttons(1, "South", "Screen: Playing")?;
    game.play_a_while();
    game.buttons(1, "Start Down South", "front.ui")?;
    let heroes = left_run(&game)?.0.bookmark.heroes;
    assert!(matches!(heroes[..], [(Seat::Second, _)]));
    Ok(())
}
