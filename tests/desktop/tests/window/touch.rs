//! The game in a window, with made-up touches and nothing else.

use anyhow::Result;
use desktop_tests::{Desktop, Game, Sandbox};
use rules::input::Button;
use rules::replay::Replay;

fn last_replay(game: &Game) -> Result<Replay> {
    Ok(Replay::read(
        &game.sandbox.home().join("replays/last.replay"),
    )?)
}

/// The first finger on a screen may come before its controls, which then take it over.
fn hold(game: &mut Game, controls: [(&str, (i32, i32)); 2]) -> Result<()> {
    for (finger, (name, at)) in (1..).zip(controls) {
        game.finger(finger, "Started", at)?;
        game.expect(&format!("Touch: {name}"))?;
    }
    game.play_a_while();
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn two_thumbs_play_a_run_and_fingers_work_the_menus_a_slider_and_the_viewer() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.touch((240, 136), "Screen: Levels")?;
    game.touch((100, 140), "Screen: Playing")?;
    hold(&mut game, [("Left", (30, 212)), ("Jump", (448, 212))])?;
    game.touch((465, 15), "Screen: Paused")?;

    game.touch((240, 168), "Screen: Options")?;
    game.touch((232, 49), "Option: music is 30")?;
    game.finger(0, "Started", (232, 49))?;
    game.finger(0, "Moved", (100, 60))?;
    game.finger(0, "Ended", (100, 60))?;
    game.expect("Option: music is 0")?;
    game.touch((400, 244), "Screen: Paused")?;
    // This one misses the button by a few pixels.
    game.touch((180, 192), "Screen: Title")?;
    let replay = last_replay(&game)?;
    assert!((replay.inputs.inputs()).any(|it| it.x < 0 && it.holds(Button::Jump)));
    assert!(replay.inputs.inputs().all(|it| it.tap_y.is_none()));

    game.touch((192, 233), "Screen: Replays")?;
    game.touch((240, 60), "Screen: Watched")?;
    game.touch((130, 242), "Screen: Playing")?;
    game.expect("Drawn: the scene")?;
    game.touch((34, 260), "paused is true")?;
    game.touch((240, 240), "Viewer: at tick")?;
    game.touch((465, 91), "Screen: Paused")?;
    game.touch((240, 192), "Pressed: Home").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_touch_player_takes_a_seat_and_opens_the_map() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.touch((240, 182), "front.ui")?;
    game.touch((78, 150), "Player 1: stood up")?;
    game.touch((78, 150), "Player 1: joined")?;
    game.touch((66, 244), "Screen: Playing")?;
    hold(&mut game, [("Stick", (48, 172)), ("Strike", (448, 204))])?;
    game.touch((443, 16), "Screen: Paused")?;
    game.touch((92, 78), "front.ui")?;
    let replay = last_replay(&game)?;
    assert!((replay.inputs.inputs()).any(|it| it.y > 0 && it.holds(Button::Strike)));
    Ok(())
}
