//! The walk of `docs/designers/import.md`, and a map that is saved under the running game.

use crate::editor::{CLEAR_CHECK, FILE_MENU, GREEN, IMPORT_ITEM, Point, STATUS};
use crate::editor::{keep, start_editor, type_in, wait_for_colour};
use anyhow::Result;
use desktop_tests::maps::{CAVE, start_and_goal, write_map};
use desktop_tests::{Desktop, Live, Sandbox, built, is_stained, wait_until};
use std::process::Command;

const LEVEL: &str = "data/levels/re/cave.rgs";
const IMPORT: Point = (425, 705);
const CLOSE: Point = (480, 705);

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
    type_in(&desktop, "maps/cave.tmx")?;
    desktop.xdotool("key Return sleep 1.5")?;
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

    assert!(!is_stained(&window.screenshot()?));
    write_map(
        &map,
        &CAVE.replace("#......f", "#.!!!..f"),
        &start_and_goal(),
    )?;
    window.wait_to_see("the map's new tiles", is_stained)?;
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
