//! The real editor in a window, driven by the mouse.
#![cfg(all(test, unix))]

use anyhow::Result;
use desktop_tests::{Desktop, Program, Sandbox, built, wait_until};
use std::fs;
use std::os::unix::fs::PermissionsExt;

const WALLS_NODE: (i32, i32) = (75, 164);
const MOVE_MODE: (i32, i32) = (450, 64);
const TILE_MODE: (i32, i32) = (605, 64);
const FIRST_BRUSH_TILE: (i32, i32) = (875, 527);
const DRAW_TOOL: (i32, i32) = (802, 183);
const CLOSE_TILE_PANEL: (i32, i32) = (1175, 120);
const SPIKE_PREFAB: (i32, i32) = (365, 865);
const PLAY: (i32, i32) = (975, 64);

/// Where a tile is in the editor's first view, counted rightwards and downwards from the hero.
fn tile(right: i32, down: i32) -> (i32, i32) {
    (486 + right * 59 / 2, 384 + down * 59 / 2)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn paint_a_wall_drag_in_a_spike_save_and_play() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let read = |sandbox: &Sandbox, file| fs::read(sandbox.project().join(file));
    let level = "data/levels/gauntlet/1_long_hall.rgs";
    let (level_before, settings_before) = (read(&sandbox, level)?, read(&sandbox, "settings.ron")?);

    // The sandbox has no sources, so Play's `cargo run` starts the game that is already built.
    let cargo = sandbox.project().join("cargo");
    fs::write(
        &cargo,
        "#!/bin/sh\n[ \"$1\" = run ] || exit 0\nwhile [ \"$1\" != -- ]; do shift; done\nshift\nexec \"$KEEPSAKE\" \"$@\"\n",
    )?;
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755))?;
    let mut command = desktop.command(built("editor", "editor")?, &sandbox);
    let mut editor = Program::start(
        command
            .env("PATH", sandbox.project())
            .env("KEEPSAKE", built("executor", "keepsake")?),
    )?;

    let window = desktop.window("FyroxEd")?;
    let is_red = |pixel: &image::Rgb<u8>| pixel[0] > 150 && pixel[1] < 90;
    window.wait_to_see("the hero in the 2D view", |picture| {
        picture.width() == 1600 && (374..384).any(|y| is_red(&picture[(483, y)]))
    })?;
    for button in [WALLS_NODE, TILE_MODE, FIRST_BRUSH_TILE, DRAW_TOOL] {
        window.click(button)?;
    }
    window.drag(tile(7, -2), tile(7, 2))?;
    for button in [CLOSE_TILE_PANEL, MOVE_MODE] {
        window.click(button)?;
    }
    window.drag(SPIKE_PREFAB, tile(6, -2))?;
    desktop.xdotool("keydown ctrl sleep 1 key s sleep 1 keyup ctrl")?;
    wait_until("the level to be saved", || {
        Ok((read(&sandbox, level)? != level_before).then_some(()))
    })?;

    window.click(PLAY)?;
    sandbox.wait_for_log(&mut editor, "Screen: Playing")?;
    let game = desktop.window("^Keepsake$")?;
    game.wait_to_see("the game", |picture| picture.pixels().any(is_red))?;
    // The new wall stops the hero before the fifth coin, and the new spike is just above.
    desktop.xdotool("keydown Right sleep 5 keyup Right keydown Up")?;
    let result = sandbox.wait_for_log(&mut editor, "Run over")?;
    desktop.xdotool("keyup Up key alt+F4")?;
    assert!(
        result.contains("died") && result.contains("score 4,"),
        "{result}"
    );
    assert!(
        !sandbox.home().join("save.json").exists(),
        "Play must use a scratch save"
    );

    wait_until("the game to close", || {
        Ok(desktop.xdotool("search --name ^Keepsake$").err())
    })?;
    window.tell("windowactivate", "")?;
    desktop.xdotool("key alt+F4")?;
    editor.wait_for_clean_exit()?;
    assert!(read(&sandbox, "settings.ron")? == settings_before);
    Ok(())
}
