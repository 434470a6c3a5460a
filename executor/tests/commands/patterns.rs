//! Turtle Run's patterns, as `prove` and `check` see them.

use crate::released::Project;
use serde_json::{Value, json};
use std::fs;

const SEA: &str = "data/levels/turtle/2_midnight_trench.rgs";
const STAIRS: &str = "data/patterns/stairs_up.rgs";

fn problems(report: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{} {} {}", it["file"], it["kind"], it["message"]);
    let problems = report["problems"].as_array().unwrap().iter();
    problems.map(|it| line(it).replace('"', "")).collect()
}

#[test]
fn prove_passes_every_pattern_and_leaves_a_replay_that_outlasts_a_rename_and_other_goals() {
    let project = Project::new();
    let report = project.run("prove patterns --count 1 --seed 7 --record runs", 0);
    assert_eq!(
        (&report["failures"], &report["impassable"]),
        (&json!([]), &json!({}))
    );
    let sent = report["patterns"].as_object().unwrap();
    assert!(
        sent.values().filter(|&it| it != 0).count() >= 20,
        "{report}"
    );

    for end in ["rgs", "rgs.meta"] {
        let [from, to] = ["stairs_up", "a"].map(|it| format!("data/patterns/{it}.{end}"));
        project.rename(&from, &to);
    }
    project.edit("data/prefabs/turtle/goals/goals.rgs", |it| {
        it.replace("Catch", "Get")
    });
    let verified = project.run("verify runs/patterns-7.replay", 0);
    assert_eq!(
        (&verified["ticks"], &verified["changed"]),
        (&json!(10_800), &json!([]))
    );
}

#[test]
fn a_pattern_that_is_too_tight_for_its_speed_is_named_and_never_sent() {
    let project = Project::new();
    let files = fs::read_dir(project.path("data/patterns")).unwrap();
    for file in files.map(|it| it.unwrap().path()) {
        if !["stairs_up", "avenue"]
            .iter()
            .any(|it| file.to_str().unwrap().contains(it))
        {
            fs::remove_file(file).unwrap();
        }
    }
    project.edit(STAIRS, |it| {
        it.replace("Fastest[Value<f32:1.7>", "Fastest[Value<f32:3>")
    });

    let report = project.run(&format!("check --quick {STAIRS} {SEA}"), 1);
    let starts = [
        format!("{STAIRS} bad_pattern It cannot be passed at x3.00"),
        format!("{SEA} bad_pattern {STAIRS}: It cannot be passed"),
        format!("{SEA} missing_pattern No pattern can come at x1.61"),
    ];
    let found = problems(&report);
    assert_eq!(found.len(), 3, "{found:#?}");
    assert!(
        found
            .iter()
            .zip(&starts)
            .all(|(it, start)| it.starts_with(start)),
        "{found:#?}"
    );
    assert_eq!(report["levels"][0]["verdict"], "impossible");

    let report = project.run("prove patterns --count 1", 1);
    assert!(report["impassable"][STAIRS].is_string());
    assert_eq!(
        (&report["patterns"][STAIRS], &report["failures"]),
        (&json!(0), &json!([]))
    );

    project.edit(STAIRS, |it| it[..it.len() / 2].into());
    let refusal = project.run(&format!("simulate {SEA} --ticks 1"), 2);
    assert!(refusal.to_string().contains(STAIRS), "{refusal}");
    project.run("simulate turtle --ticks 1", 0);
    project.run(
        "prove patterns --level data/levels/turtle/1_open_sea.rgs",
        2,
    );
}

#[test]
fn a_pattern_that_is_played_alone_leaves_a_replay_that_verifies() {
    let project = Project::new();
    project.run(
        &format!("simulate {STAIRS} --ticks 300 --seed 1 --record a.replay"),
        0,
    );
    let verified = project.run("verify a.replay", 0);
    assert!(verified["score"].as_u64() > Some(100) && verified["changed"] == json!([]));
}
