//! The walk of `docs/designers/import.md`, and a map that is saved under the running game.

use crate::editor::{CLEAR_CHECK, FILE_MENU, GREEN, IMPORT_ITEM, Point, STATUS};
use crate::editor::{keep, start_editor, wait_for_colour};
use anyhow::Result;
use desktop_tests::maps::{CAVE, start_and_goal, write_map};
use desktop_tests::{Desktop, Live, Sandbox, built, wait_until};
use image::RgbImage;
use std::process::Command;

const LEVEL: &str = "data/levels/re/cave.rgs";
const IMPORT: Point = (525, 720);
const CLOSE: Point = (581, 720);

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn from_a_map_in_tiled_to_a_proven_level_that_follows_it() -> Result<()> {
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let (map, level) = (
        sandbox.project().join("maps/cave.tmx"),
        sandbox.project().join(LEVEL),
    );
    write_map(&map, CAVE, &start_and_goal())?;
    let (editor, window) = start_editor(&desktop, &sandbox)?;
    window.click(FILE_MENU)?;
    window.click(IMPORT_ITEM)?;
    desktop.xdotool("key m a p s slash c a v e period t m x Return sleep 1.5")?;
    window.click(IMPORT)?;
    wait_until("the level", || Ok(level.exists().then_some(())))?;
    keep(&window, "import")?;
    window.click(CLOSE)?;
    window.click(CLEAR_CHECK)?;
    wait_for_colour(&window, "a passed clear check", STATUS, GREEN)?;
    desktop.xdotool("key ctrl+s")?;
    wait_until("the proof", || {
        Ok(level.with_extension("replay").exists().then_some(()))
    })?;

    let has_magenta = |it: &RgbImage| it.pixels().any(|it| it.0 == [255, 0, 255]);
    assert!(!has_magenta(&window.screenshot()?));
    write_map(
        &map,
        &CAVE.replace("#......f", "#.!!!..f"),
        &start_and_goal(),
    )?;
    window.wait_to_see("the map's new tiles", has_magenta)?;
    drop((window, editor));

    let mut check = Command::new(built("executor", "keepsake")?);
    let check =
        check
            .current_dir(sandbox.project())
            .args(["check", "--quick", "--json", "maps/cave.tmx"]);
    let report: serde_json::Value = serde_json::from_slice(&check.output()?.stdout)?;
    assert_eq!(report["levels"][0]["by"], "stored_proof", "{report}");

    let mut live = Live::start(&desktop, sandbox, &["play", LEVEL, "--fps", "15"])?;
    live.wait_for_stain(true)?;
    write_map(&map, CAVE, &start_and_goal())?;
    live.wait_for_stain(false)
}
