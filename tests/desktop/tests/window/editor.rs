//! The real editor in a window, driven by the mouse.
//!
//! The first test is the walk of `docs/designers/make-a-level.md`. With `KEEPSAKE_PICTURES` set to a folder,
//! it saves that page's screenshots there.

use anyhow::Result;
use desktop_tests::{Desktop, Program, Sandbox, Window, built, wait_until};
use image::{Rgb, RgbImage};
use std::fs;
use std::ops::Range;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

pub type Point = (i32, i32);

const NEW_LEVEL: Point = (306, 716);
pub const LEVELS: Point = (372, 716);
const PLAY: Point = (1061, 64);
const PLAY_FROM_HERE: Point = (497, 716);
pub const CLEAR_CHECK: Point = (594, 716);
const STOP: Point = (717, 716);
const RE_MODE: Point = (735, 412);
pub const FILE_MENU: Point = (18, 12);
pub const IMPORT_ITEM: Point = (80, 290);
const EXPORT_PROJECT: Point = (80, 313);
const EXPORT: Point = (565, 534);
const SELECT: Point = (29, 66);
const FIRST_WARNING: Point = (1000, 741);
pub const STATUS: (Range<u32>, Range<u32>) = (270..790, 732..790);
pub const WARNINGS: (Range<u32>, Range<u32>) = (810..1270, 728..760);
const LEVEL: (Range<u32>, Range<u32>) = (270..1270, 110..670);

pub const GREEN: [u8; 3] = [110, 230, 140];
const AMBER: [u8; 3] = [255, 196, 64];
const RED: [u8; 3] = [255, 96, 96];

/// A picture in the palette, counted in reading order.
pub fn card(index: i32) -> Point {
    (32 + index % 4 * 60, 104 + index / 4 * 56)
}

/// Where a tile is in the editor's first view, counted rightwards and upwards.
pub fn tile(x: i32, y: i32) -> Point {
    (336 + x * 30, 629 - y * 30)
}

fn count(picture: &RgbImage, (across, down): (Range<u32>, Range<u32>), colour: [u8; 3]) -> usize {
    // Thin text is dimmer than its colour, so this goes by the hue.
    let brightest = |colour: [u8; 3]| f32::from(colour[0].max(colour[1]).max(colour[2]));
    let is_near = |&Rgb(pixel): &Rgb<u8>| {
        let gain = brightest(colour) / brightest(pixel);
        let mut channels = pixel.into_iter().zip(colour);
        gain < 1.7 && channels.all(|(a, b)| (f32::from(a) * gain - f32::from(b)).abs() < 30.0)
    };
    let pixels = down.flat_map(|y| across.clone().map(move |x| (x, y)));
    pixels
        .filter_map(|(x, y)| picture.get_pixel_checked(x, y))
        .filter(|pixel| is_near(pixel))
        .count()
}

pub fn wait_for_colour(
    window: &Window,
    what: &str,
    area: (Range<u32>, Range<u32>),
    colour: [u8; 3],
) -> Result<RgbImage> {
    window.wait_to_see(what, |picture| count(picture, area.clone(), colour) > 30)
}

pub fn keep(window: &Window, name: &str) -> Result<()> {
    if let Some(folder) = std::env::var_os("KEEPSAKE_PICTURES") {
        std::thread::sleep(std::time::Duration::from_secs(3));
        window
            .screenshot()?
            .save(Path::new(&folder).join(format!("editor-{name}.png")))?;
    }
    Ok(())
}

pub fn start_editor<'a>(desktop: &'a Desktop, sandbox: &Sandbox) -> Result<(Program, Window<'a>)> {
    // The sandbox has no sources, so its `cargo run` starts the game that is already built, and its
    // build for Export gives the file `built`.
    let cargo = sandbox.project().join("cargo");
    fs::write(
        &cargo,
        r#"#!/bin/sh
case "$*" in
*packed-data*) echo '{"reason":"compiler-artifact","executable":"built"}' ;;
*--build) exit ;;
esac
[ "$1" = run ] || exit 0
while [ "$1" != -- ]; do shift; done
shift
exec "$KEEPSAKE" "$@"
"#,
    )?;
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755))?;
    let mut command = desktop.command(built("editor", "editor")?, sandbox);
    let editor = Program::start(
        command
            .env("PATH", sandbox.project())
            .env("CARGO", cargo)
            .env("KEEPSAKE", built("executor", "keepsake")?),
    )?;
    let window = desktop.window("FyroxEd")?.patient()?;
    window.wait_to_see("the first level", |picture| {
        count(picture, WARNINGS, GREEN) > 30 && count(picture, LEVEL, AMBER) > 100
    })?;
    Ok((editor, window))
}

/// Starts an /re/ level.
pub fn new_level(desktop: &Desktop, window: &Window, title: &str) -> Result<()> {
    let is_grey = |picture: &RgbImage| {
        let Rgb([red, green, blue]) = picture[(900, 540)];
        red == green && green == blue && red > 0
    };
    window.click(NEW_LEVEL)?;
    window.wait_to_see("the dialog", is_grey)?;
    window.click(RE_MODE)?;
    type_in(desktop, title)?;
    keep(window, "new")?;
    desktop.xdotool("key Return")?;
    let (x, y) = tile(3, 4);
    let has_hero = |picture: &RgbImage| picture[(x as u32, y as u32 + 9)][0] > 150;
    window.wait_to_see("the new level", |it| has_hero(it) && !is_grey(it))?;
    Ok(())
}

pub fn type_in(desktop: &Desktop, text: &str) -> Result<()> {
    let keys = text.chars().map(|it| match it {
        ' ' => "space".into(),
        letter => letter.to_string(),
    });
    let keys = Vec::from_iter(keys).join(" ");
    desktop.xdotool(&format!("key {keys} sleep 1")).map(drop)
}

fn wait_for_game_to_close(desktop: &Desktop) -> Result<()> {
    wait_until("the game to close", || {
        Ok(desktop.xdotool("search --name ^Keepsake$").err())
    })
    .map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn from_new_level_to_a_passed_clear_check() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let level = sandbox.project().join("data/levels/re/live_wire.rgs");
    let (mut editor, window) = start_editor(&desktop, &sandbox)?;
    let [wall, checkpoint, coin, live_block] = [0, 3, 4, 7].map(card);

    new_level(&desktop, &window, "Live Wire")?;
    window.click(SELECT)?;
    let starter = fs::read(&level)?;

    window.click(live_block)?;
    window.drag(tile(11, 3), tile(17, 3))?;
    window.click(coin)?;
    window.drag(tile(13, 7), tile(15, 7))?;
    window.click(checkpoint)?;
    window.click(tile(20, 4))?;
    window.click(wall)?;
    desktop.xdotool("keydown shift")?;
    window.drag(tile(24, 4), tile(28, 6))?;
    desktop.xdotool("keyup shift")?;
    wait_for_colour(&window, "a warning about the buried goal", WARNINGS, AMBER)?;
    window.click(FIRST_WARNING)?;
    keep(&window, "warning")?;
    window.click(SELECT)?;
    window.drag(tile(26, 5), tile(26, 8))?;
    wait_for_colour(&window, "no warnings", WARNINGS, GREEN)?;

    window.click(PLAY_FROM_HERE)?;
    window.click(tile(9, 4))?;
    sandbox.wait_for_log(&mut editor, "Screen: Playing")?;
    desktop.window("^Keepsake$")?;
    desktop.xdotool(
        "sleep 1 keydown Right sleep 0.15 keydown space sleep 4 keyup space keyup Right key alt+F4",
    )?;
    wait_for_game_to_close(&desktop)?;
    window.tell("windowactivate", "")?;
    let above_the_live_floor = (tile(10, 4).0 as u32..tile(18, 4).0 as u32, 490..519);
    wait_for_colour(&window, "a cross for a death", above_the_live_floor, RED)?;
    window.click(tile(3, 4))?;
    window.point_at(tile(20, 4))?;
    keep(&window, "played")?;
    assert!(fs::read(&level)? == starter, "Play from here must not save");

    window.click(CLEAR_CHECK)?;
    wait_for_colour(&window, "a passed clear check", STATUS, GREEN)?;
    desktop.xdotool("key ctrl+s")?;
    wait_until("the proof", || {
        Ok(level.with_extension("replay").exists().then_some(()))
    })?;
    keep(&window, "cleared")?;

    let mut check = Command::new(built("executor", "keepsake")?);
    let output = check
        .current_dir(sandbox.project())
        .args(["check", "--quick", "--json"])
        .arg(&level)
        .output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    assert!(
        output.status.success() && report["levels"][0]["by"] == "stored_proof",
        "{report}"
    );
    assert!(
        report["levels"][0]["deaths"].as_u64() >= Some(2),
        "the strip and the cliff each need a body"
    );
    assert!(!sandbox.home().join("save.json").exists());
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn play_saves_the_level_and_later_saves_reach_the_running_game() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let settings = sandbox.project().join("settings.ron");
    let settings_before = fs::read(&settings)?;
    let (mut editor, window) = start_editor(&desktop, &sandbox)?;
    let [wall, spike] = [0, 9].map(card);

    window.click(wall)?;
    window.drag(tile(11, 10), tile(11, 6))?;
    window.click(PLAY)?;
    sandbox.wait_for_log(&mut editor, "Screen: Playing")?;
    let game = desktop.window("^Keepsake$")?;

    window.tell("windowactivate", "")?;
    window.click(spike)?;
    window.click(tile(10, 10))?;
    desktop.xdotool("key ctrl+s")?;
    sandbox.wait_for_log(
        &mut editor,
        "Reloaded: data/levels/gauntlet/1_long_hall.rgs",
    )?;

    game.tell("windowactivate", "")?;
    // The new wall stops the hero before the fifth coin, and the new spike is just above.
    desktop.xdotool("sleep 1 key Escape keydown Right sleep 5 keyup Right keydown Up")?;
    let result = sandbox.wait_for_log(&mut editor, "Run over")?;
    desktop.xdotool("keyup Up")?;
    assert!(
        result.contains("died") && result.contains("score 4,"),
        "{result}"
    );
    assert!(
        !sandbox.home().join("save.json").exists(),
        "Play must use a scratch save"
    );

    window.tell("windowactivate", "")?;
    window.click(STOP)?;
    wait_for_game_to_close(&desktop)?;
    desktop.xdotool("key alt+F4")?;
    editor.wait_for_clean_exit()?;
    assert!(fs::read(&settings)? == settings_before);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn exporting_twice_adds_the_program_and_touches_nothing_else() -> Result<()> {
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let build = sandbox.project().join("build");
    fs::create_dir_all(build.join("data"))?;
    fs::write(build.join("data/notes.txt"), "mine")?;
    let (_editor, window) = start_editor(&desktop, &sandbox)?;
    window.click(FILE_MENU)?;
    window.click(EXPORT_PROJECT)?;
    for program in ["first", "second"] {
        fs::write(sandbox.project().join("built"), program)?;
        window.click(EXPORT)?;
        let exported = || fs::read_to_string(build.join("executor")).ok();
        wait_until(program, || Ok(exported().filter(|it| it == program)))?;
    }
    assert_eq!(fs::read_to_string(build.join("data/notes.txt"))?, "mine");
    assert_eq!(fs::read_dir(build)?.count(), 2);
    Ok(())
}
