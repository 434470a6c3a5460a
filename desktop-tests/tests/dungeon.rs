//! The dungeon in a window, from the title, by keys and by made-up pad events.
#![cfg(test)]

use anyhow::Result;
use desktop_tests::{Desktop, Program, Sandbox, built};
use rules::dungeon::records::LeftRun;
use rules::input::{Button, Seat};
use rules::replay::Replay;
use rules::save::SaveStore;
use std::io::Write;
use std::{fs::File, thread::sleep, time::Duration};

struct Game<'a> {
    program: Program,
    pads: File,
    desktop: &'a Desktop,
    sandbox: &'a mut Sandbox,
}

impl<'a> Game<'a> {
    fn at_the_title(desktop: &'a Desktop, sandbox: &'a mut Sandbox) -> Result<Self> {
        sandbox.forget_log();
        let events = sandbox.project().join("pad-events");
        let pads = File::create(&events)?;
        let mut command = desktop.command(built("executor", "keepsake")?, sandbox);
        let mut program = Program::start(
            command
                .env("KEEPSAKE_PAD_EVENTS", events)
                .args(["--fps", "10"]),
        )?;
        desktop.window("^Keepsake$")?;
        sandbox.wait_for_log(&mut program, "Screen: Title")?;
        Ok(Self {
            program,
            pads,
            desktop,
            sandbox,
        })
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        self.sandbox.wait_for_log(&mut self.program, text).map(drop)
    }

    fn keys(&mut self, keys: &str, then: &str) -> Result<()> {
        self.desktop.xdotool(&format!("key --delay 150 {keys}"))?;
        self.expect(then)
    }

    fn pad(&mut self, pad: u8, event: &str, then: &str) -> Result<()> {
        writeln!(self.pads, r#"[{pad}, "{event}"]"#)?;
        self.expect(then)
    }

    fn buttons(&mut self, pad: u8, buttons: &str, then: &str) -> Result<()> {
        for button in buttons.split(' ') {
            for change in ["Pressed", "Released"] {
                writeln!(self.pads, r#"[{pad}, {{"{change}": "{button}"}}]"#)?;
            }
        }
        self.expect(then)
    }

    /// The level's first tick waits for its files, and nothing in the log says when that is.
    fn play_a_while(&mut self) {
        sleep(Duration::from_secs(3));
    }

    /// The run as it was saved, and what was pressed in it.
    fn left_run(&self) -> Result<(LeftRun, Replay)> {
        let home = self.sandbox.home();
        let mut left = SaveStore::open(&home).save().dungeon.left.clone();
        let (_, run) = left.pop_last().expect("a run was left");
        Ok((run, Replay::read(&home.join("replays/last.replay"))?))
    }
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
    let (left, replay) = game.left_run()?;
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
    let (again, replay) = game.left_run()?;
    assert_eq!(
        again.bookmark.ticks,
        left.bookmark.ticks + replay.result.ticks
    );
    assert_eq!(replay.setup.loadout.dungeon.resume, Some(left.bookmark));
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
    game.pad(1, "Disconnected", "Player 2: unplugged")?;
    game.expect("Screen: Paused")?;
    game.pad(1, "Connected", "Player 2: back")?;
    game.buttons(1, "Start", "Screen: Playing")?;
    game.pad(0, "Disconnected", "Screen: Paused")?;
    game.buttons(2, "South", "Player 1: back")?;
    game.buttons(2, "Down Down Down South", "Pressed: Leave1")?;
    game.buttons(1, "South", "Screen: Playing")?;
    game.play_a_while();
    game.buttons(1, "Start Down South", "front.ui")?;
    let heroes = game.left_run()?.0.bookmark.heroes;
    assert!(matches!(heroes[..], [(Seat::Second, _)]));
    Ok(())
}
