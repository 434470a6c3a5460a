//! `keepsake puzzles`, run from a folder outside the project.

use serde_json::{Value, json};
use std::process::Command;

/// The exit status and the JSON, with `boards` in the file `set.sok`.
fn puzzles(line: &str, boards: &str) -> (i32, Value) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("set.sok"), boards).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_keepsake"))
        .args(["puzzles", "--json"])
        .args(line.split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    let value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), value)
}

#[test]
fn solve_reports_on_every_board_and_holds_only_if_all_are_solved() {
    let good = "7#|#@-$-.#|7#\n";
    assert_eq!(puzzles("solve set.sok --seconds 9.5", good).0, 0);
    let (status, boards) = puzzles(
        "solve set.sok",
        &format!("5#|#@$$#|5#\n5#|#@.$#|5#\n{good}"),
    );
    let column = |key| Value::from_iter((0..3).map(|index| boards[index][key].clone()));
    assert_eq!(status, 1);
    assert_eq!(column("level"), json!([1, 2, 3]));
    assert_eq!(column("status"), json!(["invalid", "unsolvable", "solved"]));
    assert_eq!(column("pushes"), json!([null, null, 2]));
    assert_eq!(column("moves"), json!([null, null, "rRR"]));
    assert!(boards[0]["reason"].is_string() && boards[2]["seconds"].is_number());
}

#[test]
fn a_file_with_no_board_or_a_bad_time_is_bad_usage() {
    for line in [
        "solve set.sok",
        "solve missing.sok",
        "solve set.sok --seconds nan",
    ] {
        assert_eq!(puzzles(line, "Only words.\n"), (2, Value::Null), "{line}");
    }
}

#[test]
fn list_gives_each_board_with_its_figures() {
    let (status, list) = puzzles("list", "");
    assert_eq!((status, &list[0]["grade"]), (0, &json!("easy")));
    assert!(list[299]["board"].as_str().unwrap().contains('@'));
    assert!(list[299]["pushes"].is_u64() && list[299]["switches"].is_u64());
}
