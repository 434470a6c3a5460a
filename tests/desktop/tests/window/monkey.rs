//! A seeded monkey presses anything on every screen. The game must not fail, and wherever the monkey
//! has got to, keys alone or a pad alone must lead back to the title.
//!
//! `KEEPSAKE_MONKEY_ROUNDS` makes it go on for longer, and `KEEPSAKE_MONKEY_SEED` another way.

use anyhow::{Result, bail, ensure};
use desktop_tests::{Desktop, Game, Sandbox};
use rand::{Rng, seq::IndexedRandom};
use rules::seed::{Seed, Stream};
use std::{env, fs};

/// The buttons to press from the title, with what they must lead to.
const ENTRANCES: [(&str, &str); 16] = [
    ("Gauntlet", "levels/gauntlet"),
    ("Gauntlet Card1 EndRun Stall", "Screen: Stall"),
    ("Re", "levels/re"),
    ("Turtle Card2", "levels/turtle"),
    ("Dungeon", "levels/dungeon"),
    ("Dungeon Calendar", "calendar.ui"),
    ("Dungeon Shelf", "shelf.ui"),
    ("Dungeon Standings", "Screen: Standings"),
    ("Dungeon Standings Server", "Screen: Connect"),
    ("Words", "levels/words"),
    ("Words Collection", "collection.ui"),
    ("Keepsakes", "Screen: Keepsakes"),
    ("Replays", "Screen: Replays"),
    ("Shared", "Screen: Shared"),
    ("Options", "Screen: Options"),
    ("Options Controls", "Options(Controls)"),
];
const KEYS: &str = "Up Down Left Right Up Down Left Right Return Return Return space space Tab Escape \
    BackSpace Delete F2 F5 Shift_L a d e f g j k l p r s t u w x z 1 2";
const BUTTONS: &str = "South South South East West North Shoulder Trigger LeftShoulder LeftTrigger \
    Select Start Up Down Left Right";
const UNUSED_PAD: u8 = 9;
const BURSTS: usize = 8;
const PRESSES_IN_A_BURST: usize = 12;
/// Far more presses than any way out takes.
const PATIENCE: usize = 80;

#[derive(Clone, Copy, Debug)]
enum Hands {
    Keys,
    Pad,
}

/// Makes a button do nothing.
fn disarm(sandbox: &Sandbox, file: &str, button: &str) -> Result<()> {
    let (file, name) = (
        sandbox.project().join("data/ui").join(file),
        format!("Name<str:\"{button}\">"),
    );
    let text = fs::read_to_string(&file)?;
    ensure!(text.contains(&name), "{} has no {button}", file.display());
    Ok(fs::write(
        file,
        text.replace(&name, "Name<str:\"Disarmed\">"),
    )?)
}

/// The screen, and the button that the focus has been moved to on it.
fn whereabouts(game: &Game) -> Result<(String, String)> {
    let log = game.log()?;
    let since = log.rsplit("Screen: ").next().unwrap_or_default();
    let focus = since.rsplit_once("Focus: ").unwrap_or_default().1;
    let line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
    Ok((line(since), line(focus)))
}

/// Waits until the game has dealt with every press so far.
fn settle(game: &mut Game) -> Result<()> {
    // Twice, because keys come by another way, and may be a frame behind.
    for _ in 0..2 {
        game.pad_event(UNUSED_PAD, r#""Disconnected""#)?;
        game.expect(&format!("Pad {UNUSED_PAD}: Disconnected"))?;
    }
    Ok(())
}

fn press(game: &mut Game, hands: Hands, (key, button): (&str, &str)) -> Result<()> {
    match hands {
        Hands::Keys => game.desktop.xdotool(&format!("key {key}")).map(drop)?,
        Hands::Pad => game.tap(0, button)?,
    }
    settle(game)
}

/// A step towards pressing a button.
fn go_for(game: &mut Game, hands: Hands, button: &str) -> Result<()> {
    match whereabouts(game)?.1 == button {
        true => press(game, hands, ("Return", "South")),
        false => press(game, hands, ("Tab", "LeftTrigger")),
    }
}

fn go_to_the_title(game: &mut Game, hands: Hands) -> Result<()> {
    settle(game)?;
    for _ in 0..PATIENCE {
        match whereabouts(game)?.0.as_str() {
            "Title" => return Ok(()),
            "Paused" => go_for(game, hands, "Home")?,
            "Playing" => press(game, hands, ("Escape", "Start"))?,
            _ => press(game, hands, ("Escape", "East"))?,
        }
    }
    bail!("{hands:?} found no way out of {:?}", whereabouts(game)?.0)
}

fn choose(game: &mut Game, button: &str) -> Result<()> {
    let before = game.log()?.len();
    for _ in 0..PATIENCE {
        match whereabouts(game)?.0.as_str() {
            _ if game.log()?[before..].contains(&format!("Pressed: {button}\n")) => return Ok(()),
            "Playing" => press(game, Hands::Keys, ("Escape", "Start"))?,
            _ => go_for(game, Hands::Keys, button)?,
        }
    }
    bail!("{button} was not found on {:?}", whereabouts(game)?.0)
}

/// After the buttons, it takes each screen's first choice until it is there.
fn enter(game: &mut Game, (buttons, arrival): (&str, &str)) -> Result<()> {
    let before = game.log()?.len();
    for button in buttons.split(' ') {
        choose(game, button)?;
    }
    for _ in 0..PATIENCE {
        if game.log()?[before..].contains(arrival) {
            return Ok(());
        }
        press(game, Hands::Keys, ("Return", "South"))?;
    }
    bail!("{buttons} never led to {arrival}")
}

fn burst(game: &mut Game, chance: &mut Stream) -> Result<()> {
    let pick = |list: &'static str, chance: &mut Stream| {
        *Vec::from_iter(list.split(' ')).choose(chance).unwrap()
    };
    let mut script = String::from("sleep 0");
    for _ in 0..PRESSES_IN_A_BURST {
        let (pad, key) = (chance.random_range(0..3), pick(KEYS, chance));
        match chance.random_range(0..20) {
            0..8 => script += &format!(" key {key}"),
            8 => script += &format!(" keydown {key} sleep 0.2 keyup {key}"),
            9..12 => {
                let (x, y) = (chance.random_range(5..475), chance.random_range(5..265));
                let size = game.window.size()?;
                let (x, y) = (x * size.0 / 480, y * size.1 / 270);
                let button = ["1", "1", "1", "3"][chance.random_range(0..4)];
                script += &format!(
                    " mousemove --window {} {x} {y} click {button}",
                    game.window.id()
                );
            }
            12..17 => game.tap(pad, pick(BUTTONS, chance))?,
            17 => game.pad_event(pad, pick(r#""Connected" "Disconnected""#, chance))?,
            _ => game.pad_event(
                pad,
                &format!(
                    r#"{{"Stick{}": {}}}"#,
                    pick("X Y", chance),
                    pick("-1 -0.4 0 0.7 1", chance)
                ),
            )?,
        }
    }
    game.desktop
        .xdotool(&format!("{script} sleep 0.1"))
        .map(drop)
}

fn ensure_sound(game: &mut Game) -> Result<()> {
    game.program.ensure_running()?;
    let log = game.log()?;
    let is_bad = |line: &&str| line.contains("panicked") || line.contains("Screen: Problem");
    log.lines()
        .find(is_bad)
        .map_or(Ok(()), |line| bail!("{line}"))
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_monkey_breaks_nothing_and_can_always_get_back_to_the_title() -> Result<()> {
    let number = |name, usual| env::var(name).map_or(Ok(usual), |text| text.parse::<u64>());
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    disarm(&sandbox, "title.ui", "Quit")?;
    // Whatever it has typed could be a real server's address.
    disarm(&sandbox, "connect.ui", "Connect")?;
    // Some screens need the progress that it starts with.
    disarm(&sandbox, "options/reset.ui", "Erase")?;
    let shared = sandbox.home().join("shared");
    fs::create_dir_all(&shared)?;
    fs::write(
        sandbox.home().join("save.json"),
        include_str!("../../../fixtures/save_v2.json"),
    )?;
    for file in [
        "levels/gauntlet/3_forge.rgs",
        "perks/vowel_first.perk",
        "rooms/cave/clover.rgs",
        "prefabs/ghost.rgs",
    ] {
        let file = sandbox.project().join("data").join(file);
        fs::copy(&file, shared.join(file.file_name().unwrap()))?;
    }
    let mut game = Game::start(&desktop, &mut sandbox, &["--fps", "40"])?;
    game.expect("Screen: Title")?;
    let mut chance = Seed(number("KEEPSAKE_MONKEY_SEED", 1)?).stream("monkey");
    for round in 0..number("KEEPSAKE_MONKEY_ROUNDS", 2)? {
        for entrance in ENTRANCES {
            enter(&mut game, entrance)?;
            for _ in 0..BURSTS {
                burst(&mut game, &mut chance)?;
                ensure_sound(&mut game)?;
            }
            go_to_the_title(&mut game, [Hands::Keys, Hands::Pad][round as usize % 2])?;
        }
        println!("After round {round}: {:.0} MB", game.usage()?.1);
    }
    let log = game.log()?;
    let screens = log
        .lines()
        .filter_map(|line| Some(line.split_once("Screen: ")?.1));
    println!("{:#?}", screens.collect::<std::collections::BTreeSet<_>>());
    ensure_sound(&mut game)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_screen_with_no_way_out_and_one_that_fails_are_noticed() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    disarm(&sandbox, "pause.ui", "Home")?;
    fs::write(sandbox.project().join("data/ui/options/main.ui"), "")?;
    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    enter(&mut game, ENTRANCES[0])?;
    let trapped = go_to_the_title(&mut game, Hands::Pad).unwrap_err();
    assert_eq!(trapped.to_string(), "Pad found no way out of \"Paused\"");
    ensure_sound(&mut game)?;
    choose(&mut game, "Options")?;
    assert!(ensure_sound(&mut game).is_err());
    Ok(())
}
