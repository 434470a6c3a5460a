//! Editing scripts under the running game.

use anyhow::Result;
use check::headless::Headless;
use desktop_tests::{Desktop, Tuning, is_stained};
use fyrox::core::reflect::Reflect;
use std::collections::BTreeSet;
use std::process::Command;

const MANUAL: &str = include_str!("../../../../docs/programmers/scripts.md");
const LEDGER: &str = sim::fields::LEDGER_FILE;

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn ten_reloads_take_and_keep_the_run_and_a_compile_error_does_no_harm() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut tuning = Tuning::start(&desktop, "gauntlet")?;
    tuning.window.wait_to_see("the level", |picture| {
        picture.pixels().any(|pixel| pixel[0] > 200)
    })?;
    desktop.xdotool("keydown Right sleep 0.8 keyup Right")?;

    let mut places = Vec::new();
    for _ in 0..9 {
        tuning.edit_coin(&[("let value = *self.value", "let value = *self.value + 100")])?;
        places.push(
            tuning
                .wait_for_log("Reloaded on tick")?
                .split_once("hero at")
                .map(|(_, place)| place.to_owned()),
        );
    }
    places.dedup();
    assert!(
        places.len() == 1 && places[0].as_deref() != Some(" -4.000, 8.000"),
        "{places:?}"
    );

    tuning.edit_coin(&[(
        "let value = *self.value",
        "let value = *self.bonus + *self.value",
    )])?;
    let error = tuning.wait_for_log("did not build")?;
    assert!(
        error.contains("coin.rs") && error.contains("bonus"),
        "{error}"
    );
    let warning = image::Rgb([0x59, 0x1a, 0x3c]);
    tuning
        .window
        .wait_to_see("the error on screen", |picture| {
            picture[(40, 490)] == warning
        })?;

    tuning.edit_coin(&[
        (
            "pub struct Coin {",
            "pub struct Coin { pub bonus: InheritableVariable<u32>,",
        ),
        ("value: 1.into(),", "value: 1.into(), bonus: 100.into(),"),
    ])?;
    tuning.wait_for_log("Reloaded on tick")?;
    desktop.xdotool("keydown Right")?;
    let result = tuning.wait_for_log("Run over")?;
    desktop.xdotool("keyup Right")?;
    // Five coins lie on the line. Those taken before the edits were worth 1, and the rest 1,001.
    assert!(
        ["score 1005,", "score 2005,", "score 3005,", "score 4005,"]
            .iter()
            .any(|score| result.contains(score)),
        "{result}"
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn re_and_turtle_run_go_on_after_a_reload_in_mid_run() -> Result<()> {
    let desktop = Desktop::start()?;
    // A life is given up before the reload and one after it. The turtle swims on until it is hit.
    let re = (
        "re",
        "key x sleep 1",
        "key x sleep 1 key --delay 200 Escape Down Down Return",
        "deaths 2,",
    );
    for (mode, before, after, expected) in [re, ("turtle", "key Return sleep 1", "sleep 0", "died")]
    {
        let mut tuning = Tuning::start(&desktop, mode)?;
        tuning.window.wait_to_see("the level", |picture| {
            picture.pixels().any(|pixel| pixel[0] > 200)
        })?;
        desktop.xdotool(&format!("{before} key Escape"))?;
        tuning.wait_for_log("Screen: Paused")?;
        tuning.edit_coin(&[("let value = *self.value", "let value = *self.value + 1")])?;
        let reload = tuning.wait_for_log("Reloaded on tick")?;
        let log = std::fs::read_to_string(tuning.sandbox.home().join("keepsake.log"))?;
        assert!(!reload.contains("tick 0 "), "{mode}: {log}");
        desktop.xdotool(&format!("key Return sleep 1 {after}"))?;
        let result = tuning.wait_for_log("Run over")?;
        assert!(result.contains(expected), "{mode}: {result}");
    }
    Ok(())
}

/// The program reads them, and the library plays them.
#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_sheets_clips_reach_the_reloaded_scripts() -> Result<()> {
    const SHEET: &str = "data/sprites/gauntlet/hero.png";
    let desktop = Desktop::start()?;
    let mut tuning = Tuning::start(&desktop, "gauntlet")?;
    let sheet = image::open(tuning.project.join(SHEET))?.into_rgba8();
    let mut wider = image::RgbaImage::from_pixel(9 * 24, sheet.height(), [255, 0, 255, 255].into());
    image::imageops::replace(&mut wider, &sheet, 0, 0);
    wider.save(tuning.project.join(SHEET))?;
    tuning.wait_for_log(&format!("Reloaded: {SHEET}"))?;
    let idle = ("first_frame: 0, frames: 2", "first_frame: 8, frames: 1");
    tuning.edit(&format!("{SHEET}.options"), &[idle])?;
    tuning.window.wait_to_see("the new frame", is_stained)?;
    Ok(())
}

/// A reload swaps only the scripts that have the plugin's assembly name.
#[test]
fn every_script_in_the_sources_is_registered_as_the_plugins() -> Result<()> {
    host::log_to(None);
    host::Project::enter()?;
    let headless = Headless::new(game::TOOLBOX)?;
    let (engine, plugin) = (&headless.engine, shell::Game::type_assembly_name());
    let scripts = engine.serialization_context.script_constructors.map();
    for script in scripts.values() {
        assert_eq!(script.assembly_name, plugin, "{}", script.name);
    }
    let registered: BTreeSet<_> = scripts.keys().map(|id| id.to_string()).collect();
    let mut written = BTreeSet::new();
    let workspace = host::Workspace::read()?;
    for folder in workspace
        .script_folders()
        .chain(workspace.optimised_folders())
    {
        let files = rules::files::walk(&folder.join("src"), usize::MAX);
        for file in files.filter(|it| it.is_file() && !it.ends_with("tests.rs")) {
            let text = std::fs::read_to_string(file)?;
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let scripts = code
                .split("ComponentProvider)]\n#[type_uuid(id = \"")
                .skip(1);
            written.extend(scripts.map(|rest| rest[..36].to_owned()));
        }
    }
    assert!(written.len() > 30, "the search no longer finds the scripts");
    assert_eq!(written.difference(&registered).next(), None);
    Ok(())
}

/// Walks right to the end of the first level, past five coins, and gives the score.
fn walk_to_the_end(desktop: &Desktop, tuning: &mut Tuning) -> Result<u32> {
    desktop.xdotool("keydown Right")?;
    let result = tuning.wait_for_log("Run over")?;
    desktop.xdotool("keyup Right")?;
    let (_, score) = result.split_once("score ").unwrap();
    Ok(score.split(',').next().unwrap().parse()?)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_renamed_field_keeps_its_values_in_the_run_and_in_files() -> Result<()> {
    const PREFAB: &str = "data/prefabs/gauntlet/coin.rgs";
    let desktop = Desktop::start()?;
    let mut tuning = Tuning::start(&desktop, "gauntlet --fps 15")?;
    // A coin that lost its value would be worth 700.
    tuning.edit_coin(&[
        ("pub value:", "pub worth:"),
        ("value: 1.into()", "worth: 700.into()"),
        ("self.value", "self.worth"),
        ("self.value", "self.worth"),
    ])?;
    tuning.wait_for_log("Coin.value is now called worth")?;
    tuning.wait_for_log("Reloaded on tick")?;
    assert!(tuning.read(LEDGER)?.contains(r#"was: ["value"]"#));
    assert_eq!(walk_to_the_end(&desktop, &mut tuning)?, 5);

    // The level is made again from the prefab in memory, and then from one read with its old name.
    for (worth, score) in [(None, 5), (Some("Value[Value<u32:3>"), 15)] {
        tuning.wait_for_log("Screen: Results")?;
        if let Some(worth) = worth {
            tuning.edit(PREFAB, &[("Value[Value<u32:1>", worth)])?;
            tuning.wait_for_log(&format!("Reloaded: {PREFAB}"))?;
        }
        desktop.xdotool("key r")?;
        tuning.wait_for_log("Screen: Playing")?;
        assert_eq!(walk_to_the_end(&desktop, &mut tuning)?, score);
    }
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_panic_pauses_the_run_and_the_next_good_save_goes_on() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut tuning = Tuning::start(&desktop, "gauntlet --fps 15")?;
    let (good, bad) = (
        "let value =",
        "assert!(*self.value > 9, \"too cheap\"); let value =",
    );
    tuning.edit_coin(&[(good, bad)])?;
    tuning.wait_for_log("Reloaded on tick")?;
    desktop.xdotool("keydown Right")?;
    let panic = tuning.wait_for_log("Panicked: ")?;
    desktop.xdotool("keyup Right")?;
    assert!(
        panic.contains("coin.rs:") && panic.contains("too cheap"),
        "{panic}"
    );
    tuning.wait_for_log("Screen: Panicked")?;

    tuning.edit_coin(&[(bad, good)])?;
    assert!(
        !tuning
            .wait_for_log("Going on from tick")?
            .ends_with("tick 0")
    );
    tuning.wait_for_log("Screen: Playing")?;
    assert_eq!(walk_to_the_end(&desktop, &mut tuning)?, 5);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn the_manuals_script_compiles_as_printed_and_a_new_mode_comes_to_the_title() -> Result<()> {
    const FUSE: &str = "game/src/scripts/fuse.rs";
    const LIST: &str = "game/src/scripts/mod.rs";
    const RELOADED: &str = "was successfully reloaded";
    let printed = |text: &str| {
        let mut blocks = MANUAL.split("```").filter_map(|it| it.strip_prefix("rust"));
        blocks.find(|block| block.contains(text)).unwrap()
    };
    let desktop = Desktop::start()?;
    let mut tuning = Tuning::at_the_title(&desktop)?;
    let list = tuning.read(LIST)?;
    let (start, end) = list.rsplit_once(";\n}").unwrap();
    let mut script = String::new();
    for (code, entry) in [
        (printed("pub struct Fuse"), r#".add::<Fuse>("Fuse")"#),
        (
            printed("impl Declared for Fuse"),
            r#".add_declared::<Fuse>("Fuse")"#,
        ),
    ] {
        assert!([FUSE, LIST, entry].iter().all(|it| MANUAL.contains(it)));
        script += code;
        tuning.save(FUSE, &script)?;
        tuning.save(
            LIST,
            &format!("{start}{entry};\n}}{end}mod fuse;\npub use fuse::Fuse;\n"),
        )?;
        tuning.wait_for_log(RELOADED)?;
        assert!(tuning.read(LEDGER)?.contains("\"Fuse\""));
    }

    let mut dev = Command::new(tuning.project.join("dev"));
    let made = dev
        .args(["new-mode", "maze"])
        .env("CARGO_NET_OFFLINE", "true")
        .output()?;
    assert!(
        made.status.success(),
        "{}",
        String::from_utf8_lossy(&made.stderr)
    );
    while !tuning.read(LEDGER)?.contains("Maze") {
        tuning.wait_for_log(RELOADED)?;
    }
    // Six modes stand in two columns.
    desktop.xdotool("key --delay 200 Right Down Down Return")?;
    assert!(tuning.wait_for_log("Pressed: ")?.ends_with("Maze"));
    let screen = tuning.wait_for_log("Screen: ")?;
    assert!(!screen.contains("Problem"), "{screen}");
    Ok(())
}
