//! `keepsake dungeon`.

use dungeon_rules::plan::RoomKind;
use dungeon_tools::dungeon_map::KINDS;
use serde_json::Value;
use std::process::{Command, Output};

fn dungeon(arguments: &[&str], time_zone: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    command
        .args(["dungeon", "--json"])
        .args(arguments)
        .env("TZ", time_zone)
        .output()
        .unwrap()
}

fn plan(arguments: &[&str], time_zone: &str) -> Value {
    serde_json::from_slice(&dungeon(arguments, time_zone).stdout).unwrap()
}

#[test]
fn a_date_is_a_seed_and_today_is_the_same_in_every_time_zone() {
    let plan_of_date = plan(&["--date", "2027-01-01"], "UTC");
    assert_eq!(plan_of_date, plan(&["--seed", "20270101"], "UTC"));
    assert_eq!(plan_of_date["rooms"][0]["kind"], "start");
    assert_eq!(plan_of_date["rooms"][0]["cell"], serde_json::json!([0, 0]));
    assert_eq!(
        (
            &plan_of_date["doors"][0]["from"],
            &plan_of_date["doors"][0]["to"]
        ),
        (&0.into(), &1.into())
    );
    // At any hour, one of these two is on another date than UTC.
    for time_zone in ["<+14>-14", "<-12>12"] {
        let before = rules::day::todays_seed().0;
        let seed = plan(&[], time_zone)["seed"].as_u64().unwrap();
        assert!([before, rules::day::todays_seed().0].contains(&seed));
    }
}

#[test]
fn the_map_shows_each_room_in_its_colour_and_all_in_the_legend() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.png");
    let plan = plan(
        &["--date", "2027-01-01", "--map", file.to_str().unwrap()],
        "UTC",
    );
    let map = image::open(&file).unwrap().to_rgb8();
    for (kind, colour, _) in KINDS {
        let is_there = plan["rooms"]
            .as_array()
            .unwrap()
            .iter()
            .any(|room| room["kind"] == serde_json::to_value(kind).unwrap());
        assert_eq!(is_there, kind != RoomKind::Rest);
        let pixels = map.pixels().filter(|&&pixel| pixel == colour).count();
        assert!(
            pixels > 0 && (pixels > 8_000) == is_there,
            "{kind:?}: {pixels}"
        );
    }
    let level = folder.path().join("level.rgs");
    assert_eq!(
        dungeon(&["--map", level.to_str().unwrap()], "UTC")
            .status
            .code(),
        Some(2)
    );
    assert!(!level.exists());
}
