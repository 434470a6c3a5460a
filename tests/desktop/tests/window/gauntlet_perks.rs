//! Gauntlet's perks in a window, by keys, mouse and made-up pad events.

use anyhow::Result;
use desktop_tests::{Desktop, Program, Sandbox, built};
use gauntlet_rules::{CarriedPerks, Deal, FinishedRun, GauntletChange, Progress};
use rules::course::Distance;
use rules::level::LevelKey;
use rules::replay::Replay;
use rules::save::Change;
use std::fs::{self, File};
use std::io::Write;

/// A save with a cleared level and 100 coins, after buying these perks for nothing.
fn save_with(sandbox: &Sandbox, perks: &[&str]) {
    let mut store = sandbox.store();
    let mut change = |change| store.change(Change::of::<Progress>(&change));
    change(GauntletChange::Run(
        FinishedRun {
            aid: Default::default(),
            level: LevelKey::of_path("data/levels/gauntlet/1_long_hall.rgs".as_ref()),
            coins: 100,
            distance: Distance::GOAL,
        },
        Vec::new(),
    ));
    for &id in perks {
        change(GauntletChange::Deal(Deal::Buy {
            id: id.into(),
            price: 0,
            slots: perks.len(),
        }));
    }
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn perks_are_bought_by_keys_moved_by_pad_sold_by_mouse_and_replayed() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    save_with(&sandbox, &["pinata", "mint_condition"]);
    let events = sandbox.project().join("pad-events");
    let mut pad = File::create(&events)?;
    let mut command = desktop.command(built("executor", "keepsake")?, &sandbox);
    let command = command.env("KEEPSAKE_PAD_EVENTS", events);
    let mut game = Program::start(command.args(["play", "gauntlet"]))?;
    let window = desktop.window("^Keepsake$")?;
    sandbox.wait_for_log(&mut game, "Screen: Playing")?;
    desktop.xdotool("keydown Right")?;
    sandbox.wait_for_log(&mut game, "Run over")?;
    desktop.xdotool("keyup Right")?;
    sandbox.wait_for_log(&mut game, "Screen: Results")?;

    desktop.xdotool("key --delay 150 Left Return Return")?;
    sandbox.wait_for_log(&mut game, "Pressed: Buy1")?;
    for button in ["Right", "Up", "Right", "South"] {
        for change in ["Pressed", "Released"] {
            writeln!(pad, r#"[0, {{"{change}": "{button}"}}]"#)?;
        }
    }
    sandbox.wait_for_log(&mut game, "Pressed: Down1")?;
    window.click((886, 190))?;
    sandbox.wait_for_log(&mut game, "Pressed: Sell3")?;
    desktop.xdotool("key Escape")?;
    sandbox.wait_for_log(&mut game, "Screen: Results")?;
    drop(game);

    let perks = sandbox.saved::<Progress>().perks;
    let order: Vec<_> = perks.owned.iter().map(|perk| &*perk.id.0).collect();
    assert_eq!(
        (order, perks.found.len()),
        (vec!["mint_condition", "pinata"], 3)
    );
    let replay = sandbox.home().join("replays/last.replay");
    assert_eq!(
        Replay::read(&replay)?
            .setup
            .loadout
            .get::<CarriedPerks>()
            .0
            .len(),
        2
    );
    let mut verify = desktop.command(built("executor", "keepsake")?, &sandbox);
    assert!(verify.arg("verify").arg(replay).status()?.success());
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_perks_number_reloads_in_the_middle_of_a_run() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    save_with(&sandbox, &["mint_condition"]);
    let mut command = desktop.command(built("executor", "keepsake")?, &sandbox);
    let mut game = Program::start(command.args(["play", "gauntlet"]))?;
    let window = desktop.window("^Keepsake$")?;
    window.wait_to_see("a frame", |picture| {
        picture.pixels().any(|pixel| pixel[0] > 200)
    })?;

    let asset = sandbox.project().join("data/perks/mint_condition.perk");
    fs::write(
        &asset,
        fs::read_to_string(&asset)?.replace("\"factor\": 2.0", "\"factor\": 100.0"),
    )?;
    sandbox.wait_for_log(&mut game, "Reloaded: the perks")?;
    desktop.xdotool("keydown Right")?;
    let result = sandbox.wait_for_log(&mut game, "Run over")?;
    desktop.xdotool("keyup Right")?;
    assert!(result.contains("score 500,"), "{result}");
    Ok(())
}
