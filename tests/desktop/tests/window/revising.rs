//! The walk of `docs/designers/revise.md`, in the real editor's window.

use crate::editor::{CLEAR_CHECK, GREEN, LEVELS, Point, STATUS, WARNINGS};
use crate::editor::{card, keep, new_level, start_editor, tile, type_in, wait_for_colour};
use anyhow::Result;
use desktop_tests::{Desktop, Sandbox, built, wait_until};
use std::process::Command;

const FIRST: &str = "data/levels/re/there_and_back.rgs";
const SECOND: &str = "data/levels/re/echo.rgs";

/// Where a tile is after four notches of the wheel, with the cursor on the first tile. Each of
/// xdotool's clicks counts as two.
fn far_tile(x: i32, y: i32) -> Point {
    let ((left, bottom), size) = (tile(0, 0), 30.0 / 1.2f32.powi(4));
    let [x, y] = [x, y].map(|tiles| (tiles as f32 * size).round() as i32);
    (left + x, bottom - y)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn from_inserted_columns_to_two_passed_clear_checks() -> Result<()> {
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let (_editor, window) = start_editor(&desktop, &sandbox)?;
    let press = |key: &str| desktop.xdotool(&format!("key {key} sleep 1.5")).map(drop);
    let keepsake = |words: &[&str]| -> Result<String> {
        let mut command = Command::new(built("executor", "keepsake")?);
        let output = command
            .current_dir(sandbox.project())
            .args(words)
            .output()?;
        assert!(output.status.success(), "{output:?}");
        Ok(String::from_utf8(output.stdout)?)
    };
    let prove = |level: &str| {
        wait_for_colour(&window, "no warnings", WARNINGS, GREEN)?;
        window.click(CLEAR_CHECK)?;
        wait_for_colour(&window, "a passed clear check", STATUS, GREEN)?;
        press("ctrl+s")?;
        let proof = sandbox.project().join(level).with_extension("replay");
        wait_until("the proof", || Ok(proof.exists().then_some(())))
    };
    let saved_teleporters = |wanted: &[i32]| {
        press("ctrl+s")?;
        wait_until("the teleporters", || {
            let lines = keepsake(&["describe", FIRST])?;
            let is_at = |x| {
                let place = format!(" {x}, 4");
                (lines.lines()).any(|it| it.contains("Teleporter") && it.contains(&place))
            };
            let found = [9, 14, 23, 28].into_iter().filter(|&x| is_at(x));
            Ok(found.eq(wanted.iter().copied()).then_some(()))
        })
    };
    let [wall, coin, teleporter] = [0, 4, 23].map(card);

    new_level(&desktop, &window, "Towers")?;
    window.click(wall)?;
    window.drag(tile(11, 4), tile(11, 9))?;
    window.click(coin)?;
    window.drag(tile(6, 6), tile(7, 6))?;
    window.click(teleporter)?;
    window.click(tile(9, 4))?;
    window.click(tile(14, 4))?;
    press("k")?;
    window.drag(tile(9, 4), tile(14, 4))?;

    window.point_at(tile(0, 0))?;
    desktop.xdotool("click --repeat 2 --delay 700 5")?;
    press("c")?;
    window.drag(far_tile(17, 12), far_tile(37, 12))?;
    press("v")?;
    window.drag(far_tile(5, 10), far_tile(15, 4))?;
    press("ctrl+d")?;
    press("h")?;
    window.point_at(far_tile(27, 7))?;
    keep(&window, "section")?;
    window.click(far_tile(27, 7))?;
    press("ctrl+c")?;

    new_level(&desktop, &window, "Echo")?;
    window.point_at(tile(15, 7))?;
    press("ctrl+v")?;
    window.click(tile(15, 7))?;
    prove(SECOND)?;

    window.click(LEVELS)?;
    press("Up")?;
    press("F2")?;
    type_in(&desktop, "There and back")?;
    for key in ["Return", "ctrl+Up", "Return", "ctrl+z"] {
        press(key)?;
    }
    saved_teleporters(&[9, 14])?;
    press("ctrl+y")?;
    saved_teleporters(&[9, 14, 23, 28])?;
    prove(FIRST)?;

    let report = keepsake(&["check", "--quick", "--json", FIRST, SECOND])?;
    let report: serde_json::Value = serde_json::from_str(&report)?;
    for level in 0..2 {
        assert_eq!(report["levels"][level]["by"], "stored_proof", "{report}");
    }
    let order = std::fs::read_to_string(sandbox.project().join("data/levels/re/order.txt"))?;
    let last = Vec::from_iter(order.lines().rev().take(3));
    assert!(
        last[0].contains("echo") && last[2].contains("there_and_back"),
        "{order}"
    );
    assert!(!sandbox.project().join("data/levels/re/towers.rgs").exists());
    Ok(())
}
