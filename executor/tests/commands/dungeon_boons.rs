//! The dungeon's boons and its bots' times, in a copy of the project.

use crate::released::Project;
use dungeon_rules::charter::CHARTER_FILE;
use serde_json::json;
use std::fs;

#[test]
fn balance_names_a_boon_that_wins_alone_and_passes_the_one_beside_it() {
    let project = Project::new();
    project.edit("data/perks/keen_edge.perk", |it| {
        it.replace("1.3,", "30.0,")
    });
    let line = "balance dungeon --date 2027-01-02 --count 1 --difficulty normal";
    let report = project.run(&format!("{line} --perks keen_edge,deep_quiver"), 1);
    assert_eq!(report["win_alone"], json!(["keen_edge"]));
    let kinds = report["difficulties"][0]["by_kind"].as_array().unwrap();
    let shares = kinds.iter().map(|it| it["share"].as_f64().unwrap());
    assert!((shares.sum::<f64>() - 1.0).abs() < 0.001);
}

#[test]
fn the_stored_times_are_those_that_the_bots_get() {
    let (project, file) = (Project::new(), "data/rooms/bot_times.json");
    let stored = fs::read(project.path(file)).unwrap();
    let board = "--from 2027-01-02 --players 1 --difficulty relaxed";
    let played = project.run(&format!("bot-times {board}"), 0);
    assert_eq!(played[0]["board"], "2027-01-02/relaxed/1");
    assert!(
        fs::read(project.path(file)).unwrap() == stored,
        "the dungeon plays differently now; run `keepsake bot-times` for the days in {file}"
    );
    project.edit(file, |it| it.replacen(':', "", 1));
    assert!(
        project.run(&format!("check {file}"), 1)["problems"]
            .to_string()
            .contains("damaged")
    );
}

#[test]
fn check_names_a_boon_that_a_day_needs_and_lacks() {
    let project = Project::new();
    fs::remove_file(project.path("data/perks/halberd.perk")).unwrap();
    let report = project.run("check data/rooms/schedule.json", 1);
    assert!(
        report["problems"].to_string().contains("halberd.perk"),
        "{report}"
    );
}

#[test]
fn an_edit_of_the_charter_that_awaits_its_date_changes_no_replay() {
    let project = Project::new();
    let line = "simulate dungeon --date 2027-01-02 --ticks 60 --record run.replay";
    project.run(line, 0);
    project.edit(CHARTER_FILE, |it| it.replace("halberd", "buckler"));
    assert_eq!(project.changed("run.replay"), json!([]));
    project.edit(CHARTER_FILE, |it| it.replace("<f32:0.55>", "<f32:0.6>"));
    assert_eq!(project.changed("run.replay"), json!(["content"]));
}
