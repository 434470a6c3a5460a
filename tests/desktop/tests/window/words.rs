//! Wordsmith in a window, by real keys and mouse, and by made-up pad events.

use anyhow::{Context, Result, ensure};
use desktop_tests::{Desktop, Live, Program, Sandbox, built};
use rules::replay::Replay;
use rules::run::Outcome;
use rules::save::SaveStore;
use std::{fs, io::Write, process::Command};

const LEVEL: &str = "data/levels/words/1_the_study.rgs";

/// The level's text with some of its root's fields set, such as `("Lives", "u32:1")`.
fn edited(sandbox: &Sandbox, fields: &[(&str, &str)]) -> Result<String> {
    let mut text = fs::read_to_string(sandbox.project().join(LEVEL))?;
    for (field, value) in fields {
        let opening = format!("\t{field}[Value<");
        let start = text.find(&opening).context(opening.clone())? + opening.len();
        let length = text[start..].find('>').context("a value has no end")?;
        text.replace_range(start..start + length, value);
    }
    Ok(text)
}

/// Each is a key that means something else in another mode.
const SHORTCUTS: &str = "alpr";

/// With a bag of only those letters.
fn two_rounds(letters: &str) -> Result<Sandbox> {
    let (sandbox, bag) = (
        Sandbox::new()?,
        format!("str:\"{}\"", letters.repeat(32 / letters.len())),
    );
    let fields = [
        ("Targets", "str:\"1 2\""),
        ("TwistRounds", "str:\"\""),
        ("BonusRounds", "str:\"\""),
        ("Bag", &bag),
        ("HandSize", "u32:16"),
        ("SpecialTiles", "u32:0"),
    ];
    fs::write(sandbox.project().join(LEVEL), edited(&sandbox, &fields)?)?;
    Ok(sandbox)
}

fn keys(desktop: &Desktop, game: &mut Live, keys: &str, then: &str) -> Result<String> {
    desktop.xdotool(&format!("key --delay 60 {keys}"))?;
    game.expect(then)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_run_is_typed_on_a_french_keyboard_killed_resumed_and_replayed() -> Result<()> {
    let desktop = Desktop::start()?;
    desktop.set_layout("fr")?;
    let mut game = Live::start(
        &desktop,
        two_rounds(SHORTCUTS)?,
        &["--fps", "10", "play", "words"],
    )?;
    game.expect("Phase: Round")?;
    keys(
        &desktop,
        &mut game,
        "p r l Return",
        "PRL is not in the dictionary",
    )?;
    keys(
        &desktop,
        &mut game,
        "BackSpace BackSpace a l Return",
        "Played: pal",
    )?;
    game.expect("Phase: Shop")?;
    keys(&desktop, &mut game, "Right Return", "Move: Take(0)")?;
    keys(&desktop, &mut game, "Return", "Move: NextRound")?;
    keys(&desktop, &mut game, "r a z", "You have no Z left")?;
    let Live {
        game, mut sandbox, ..
    } = game;
    drop(game);

    sandbox.forget_log();
    let mut game = Live::start(&desktop, sandbox, &["--fps", "10"])?;
    keys(
        &desktop,
        &mut game,
        "Down Down Down Down Return",
        "words/front.ui",
    )?;
    keys(&desktop, &mut game, "Return", "Phase: Round")?;
    keys(&desktop, &mut game, "p Return", "Played: rap")?;
    game.expect("Screen: Results")?;
    keys(
        &desktop,
        &mut game,
        "Return Return space r BackSpace Return",
        "Ready for a choice",
    )?;
    let log = fs::read_to_string(game.sandbox.home().join("keepsake.log"))?;
    assert!(
        log.rsplit("Screen: ")
            .next()
            .unwrap()
            .starts_with("Results")
    );

    let file = game.sandbox.home().join("replays/last.replay");
    let replay = Replay::read(&file)?;
    assert_eq!(
        (replay.result.outcome, replay.result.ticks),
        (Outcome::Cleared, 2)
    );
    let mut verify = Command::new(built("executor", "keepsake")?);
    let verified = (verify
        .current_dir(game.sandbox.project())
        .arg("verify")
        .arg(&file))
    .output()?;
    ensure!(verified.status.success(), "{verified:?}");

    let Live {
        game, mut sandbox, ..
    } = game;
    drop(game);
    sandbox.forget_log();
    let watching = ["--fps", "10", "replay", &file.to_string_lossy()];
    let mut game = Live::start(&desktop, sandbox, &watching)?;
    game.expect(&format!("Run over: {}", replay.result))?;
    game.expect("Screen: Watched").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_seed_is_typed_on_the_top_row_of_a_french_keyboard() -> Result<()> {
    let desktop = Desktop::start()?;
    desktop.set_layout("fr")?;
    let mut game = Live::start(&desktop, Sandbox::new()?, &["--fps", "10"])?;
    keys(
        &desktop,
        &mut game,
        "Down Down Down Down Return",
        "words/front.ui",
    )?;
    keys(&desktop, &mut game, "Tab Tab Tab Return", "words/seed.ui")?;
    keys(
        &desktop,
        &mut game,
        "apostrophe 9 BackSpace eacute Return",
        "Phase: Round",
    )?;
    keys(&desktop, &mut game, "F5 Escape", "Screen: Paused")?;
    let saved = game.sandbox.saved::<words_rules::progress::Progress>();
    assert_eq!(
        Vec::from_iter(saved.left.values().map(|it| it.seed.0)),
        [42]
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn perks_are_dragged_and_the_level_is_tuned_in_the_middle_of_a_run() -> Result<()> {
    // In the window, which is twice the canvas's size.
    const MODIFIERS: [(i32, i32); 2] = [(156, 112), (210, 112)];
    const UPGRADE: (i32, i32) = (696, 112);
    const THIRD_TILE: (i32, i32) = (204, 394);
    const SELL: (i32, i32) = (562, 112);

    let desktop = Desktop::start()?;
    let arguments = [
        "--fps",
        "10",
        "play",
        "words",
        "--perks",
        "vowel_first,long_haul,green_ink",
    ];
    let mut game = Live::start(&desktop, two_rounds(SHORTCUTS)?, &arguments)?;
    game.expect("Phase: Round")?;
    game.window.drag(MODIFIERS[0], MODIFIERS[1])?;
    game.expect("Reorder { from: 0, to: 1 }")?;
    game.window.drag(UPGRADE, THIRD_TILE)?;
    game.expect("Upgrade { upgrade: 0, tile: 2 }")?;

    game.save(
        LEVEL,
        edited(&game.sandbox, &[("ShortestWord", "u32:4")])?.as_bytes(),
    )?;
    game.expect("Carried on from tick 2")?;
    keys(&desktop, &mut game, "l a p Return", "at least 4 letters")?;
    keys(&desktop, &mut game, "Delete p a p a Return", "Phase: Shop")?;
    game.window.drag(MODIFIERS[1], SELL)?;
    game.expect("Sell(1)").map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_pad_alone_gets_from_the_title_through_a_word_and_a_perk_to_the_next_round() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, two_rounds("ah")?);
    let events = sandbox.project().join("pad-events");
    let mut pad = fs::File::create(&events)?;
    let mut command = desktop.command(built("executor", "keepsake")?, &sandbox);
    let command = command.env("KEEPSAKE_PAD_EVENTS", events);
    let mut game = Program::start(command.args(["--fps", "10"]))?;
    desktop.window("^Keepsake$")?;
    let home = sandbox.home();
    let mut press = |buttons: &str, then: &str| {
        for button in buttons.split_whitespace() {
            for change in ["Pressed", "Released"] {
                writeln!(pad, r#"[0, {{"{change}": "{button}"}}]"#)?;
            }
        }
        sandbox.wait_for_log(&mut game, then)
    };
    press("Down Down Down Down South", "words/front.ui")?;
    press("South", "Phase: Round")?;
    press("North", "Move: Refresh")?;
    // By this pause the hand is in the save, which is how to learn what a fresh seed has dealt.
    press("Start", "Screen: Paused")?;
    press("South", "Screen: Playing")?;
    let store = SaveStore::open(&home, &game::LINEUP.save_formats());
    let left = store
        .save()
        .part::<words_rules::progress::Progress>()
        .left
        .values()
        .next();
    let hand = left.context("no run was saved")?.table.hand();
    let slots_of = |sign| (0..hand.len()).filter(move |&slot| hand[slot].letter.char() == sign);
    let aha = [
        slots_of('a').next(),
        slots_of('h').next(),
        slots_of('a').nth(1),
    ];
    let (mut buttons, mut at) = (String::from("South East "), 0);
    for slot in aha.into_iter().flatten() {
        buttons += &if slot < at { "Left " } else { "Right " }.repeat(slot.abs_diff(at));
        buttons += "South ";
        at = slot;
    }
    press(&format!("{buttons} Shoulder West"), "Played: aha")?;
    press("", "Phase: Shop")?;
    press("North", "Move: Reroll")?;
    press("Right South", "Move: Take(0)")?;
    press("South", "Move: NextRound").map(drop)
}
