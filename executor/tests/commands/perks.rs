//! `keepsake perks` and `word`, and `check` on perks and word lists, in a copy of the project.

use desktop_tests::Sandbox;
use serde_json::{Value, json};
use std::fs;
use std::process::Command;

/// A variant that adds 10 to a word of five letters.
const YARD: &str = r#"(
    version: 1,
    script: "by_the_yard",
    name: "Yard",
    icon: "data/sprites/perks/by_the_yard.png",
    rarity: rare,
    description: "+{points} after {length}.",
    numbers: {"length": 3, "points": 5},
)"#;

struct Project(Sandbox);

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new() -> Self {
        Self(Sandbox::new().unwrap())
    }

    fn write(&self, file: &str, text: &str) {
        let file = self.0.project().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    fn run(&self, line: &str) -> Outcome {
        let output = Command::new(env!("CARGO_BIN_EXE_keepsake"))
            .args(line.split(' '))
            .current_dir(self.0.project())
            .env("KEEPSAKE_HOME", self.0.home())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        let outcome = self.run(&format!("{line} --json"));
        assert_eq!(outcome.status, status, "{line}: {}", outcome.stderr);
        serde_json::from_str(&outcome.stdout).unwrap()
    }

    fn score(&self, arguments: &str) -> u64 {
        self.json(&format!("word {arguments}"), 0)["score"]
            .as_u64()
            .unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, status: i32, reason: &str) {
        let outcome = self.run(line);
        assert_eq!((outcome.status, &*outcome.stdout), (status, ""), "{line}");
        assert!(
            outcome.stderr.contains(reason),
            "{line}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn the_catalogue_has_five_kinds_and_descriptions_that_are_filled_in() {
    let project = Project::new();
    project.write("data/perks/yard.perk", YARD);
    let listed = project.json("perks", 0);
    let perks = listed.as_array().unwrap();
    let count = |key: &str, value: &str| perks.iter().filter(|perk| perk[key] == value).count();
    let kinds = ["modifier", "gift", "upgrade", "boon", "twist"].map(|kind| count("kind", kind));
    assert!(kinds[0] >= 120 && !kinds.contains(&0), "{kinds:?}");
    assert_eq!(kinds.iter().sum::<usize>(), perks.len());
    assert!(perks.len() > 150 && count("mode", "gauntlet") >= 20);
    assert!(perks.contains(&json!({
        "id": "yard", "kind": "modifier", "rarity": "rare", "description": "+5 after 3.",
        "name": "Yard", "mode": "words",
    })));

    project.write("data/perks/yard.perk", &YARD[..40]);
    let broken = project.run("perks");
    assert_eq!(broken.status, 2);
    assert!(broken.stderr.contains("yard.perk") && broken.stdout.contains("vowel_first"));
}

#[test]
fn a_word_shows_its_letters_then_its_length_then_its_perks() {
    let project = Project::new();
    let (plain, scored) = (
        project.score("apple"),
        project.json("word Apple --perks vowel_first", 0),
    );
    let steps = scored["steps"].as_array().unwrap();
    let names: Vec<_> = steps.iter().map(|step| step["name"].as_str()).collect();
    assert_eq!(names[..5], ["A", "P", "P", "L", "E"].map(Some));
    assert_eq!(
        (&steps[4]["score"], &steps[5]["source"]),
        (&json!(9), &json!("length"))
    );
    assert_eq!(
        steps[6..],
        [
            json!({"source": "perk", "name": "vowel_first", "effect": "×1.5", "score": plain * 3 / 2})
        ]
    );
    assert_eq!(scored["score"], plain * 3 / 2);
    assert!(
        project
            .run("word apple --perks vowel_first")
            .stdout
            .contains("×1.5")
    );

    let silent = project.json("word lemon --perks vowel_first", 0);
    assert_eq!(silent["steps"], project.json("word lemon", 0)["steps"]);
    assert_eq!(silent["silent"], json!(["vowel_first"]));
    assert!(!project.0.home().exists());
}

#[test]
fn a_pair_of_perks_scores_differently_in_the_two_orders() {
    let project = Project::new();
    project.write("data/perks/yard.perk", YARD);
    let plain = project.score("apple");
    assert_eq!(
        project.score("apple --perks vowel_first,yard"),
        plain * 3 / 2 + 10
    );
    assert_eq!(
        project.score("apple --perks yard,vowel_first"),
        plain * 3 / 2 + 15
    );
}

#[test]
fn a_refused_word_says_why_until_the_players_own_list_has_it() {
    let project = Project::new();
    project.refuses("word zzyzx", 1, "ZZYZX is not in the dictionary");
    project.refuses("word at", 1, "at least 3 letters");
    project.refuses("word antidisestablishmentarian", 1, "at most 16 letters");
    project.refuses("word caf\u{e9}", 2, "A to Z");
    assert_eq!(project.json("word zzyzx", 1)["steps"], json!([]));
    project.write("../home/words.txt", "Zzyzx\r\n");
    assert!(project.score("zzyzx") > 40);
}

#[test]
fn perks_that_are_unknown_broken_or_another_modes_are_refused() {
    let project = Project::new();
    project.write("data/perks/yard.perk", &YARD.replace("5}", "-5}"));
    for command in ["word apple", "play words"] {
        for (perks, reason) in [
            ("vowel_first,nope", "no perk called \"nope\""),
            ("vowel_first,", "commas"),
            ("yard", "yard.perk: points must be from 0"),
            ("lucky_purse", "a perk for gauntlet, and not for words"),
        ] {
            project.refuses(&format!("{command} --perks {perks}"), 2, reason);
        }
    }
    project.refuses("play re --perks vowel_first", 2, "and not for re");
}

#[test]
fn the_bots_run_is_recorded_and_verifies_until_a_number_that_it_used_changes() {
    let project = Project::new();
    let played = project.json("simulate words --seed 7 --record words.replay", 0);
    assert!(played["outcome"] != "timeout" && played["score"].as_u64() > Some(0));
    let verified = project.json("verify words.replay", 0);
    for key in ["outcome", "ticks", "score", "deaths", "state_hash"] {
        assert_eq!(verified[key], played[key], "{key}");
    }
    let level = "data/levels/words/1_the_study.rgs";
    let text = fs::read_to_string(project.0.project().join(level)).unwrap();
    project.write(level, &text.replace("aeilnorstu=1", "aeilnorstu=2"));
    assert_ne!(
        project.json("verify words.replay", 1)["score"],
        played["score"]
    );
}

#[test]
fn check_names_each_fault_of_a_perk_or_a_word_list() {
    let project = Project::new();
    let paths = "check data/perks data/words";
    assert_eq!(project.json(paths, 0)["problems"], json!([]));

    let long = "long ".repeat(40);
    let faults = [
        ("numbers: {", "numbers: [", "damaged or not a perk"),
        ("version: 1", "version: 2", "format version 2"),
        ("rare", "epic", "epic"),
        ("\"by_the_yard\"", "\"nope\"", "no script called \"nope\""),
        ("\"Yard\"", "\" \"", "its name must have"),
        ("\"length\": 3,", "", "needs a number called length"),
        ("5}", "5, \"spare\": 1}", "no use for spare"),
        ("5}", "1.5}", "points must be a whole number"),
        ("5}", "NaN}", "points must be from 0"),
        ("+{points}", "Some", "must show {points}"),
        ("after", "{pionts}", "braces"),
        ("after", "after 2 or", "a digit"),
        ("after", &long, "its description must have"),
        ("by_the_yard.png", "nope.png", "icon cannot be loaded"),
        (
            "sprites/perks/by_the_yard.png",
            "sounds/coin.wav",
            "not a picture",
        ),
        ("data/sprites", "data/../data/sprites", "not in data/"),
    ];
    let mut expected = Vec::new();
    for (index, (from, to, reason)) in faults.into_iter().enumerate() {
        let file = format!("data/perks/fault_{index}.perk");
        project.write(&file, &YARD.replacen(from, to, 1));
        expected.push((file, reason));
    }
    let meta = project.0.project().join("data/perks/vowel_first.perk.meta");
    project.write(
        "data/perks/zz.perk.meta",
        &fs::read_to_string(meta).unwrap(),
    );
    for (file, text, reason) in [
        ("data/perks/zz.perk", YARD, "same id"),
        ("data/perks/mine/yard.perk", YARD, "Move it"),
        (
            "data/perks/huge.perk",
            &" ".repeat(2 << 20),
            "over the limit",
        ),
        ("data/words/common.txt", "cat\nit's\n", "line 2"),
    ] {
        project.write(file, text);
        expected.push((file.into(), reason));
    }
    fs::remove_file(project.0.project().join("data/words/uncommon.txt")).unwrap();
    expected.push(("data/words/uncommon.txt".into(), "cannot be read"));

    let report = project.json(paths, 1);
    for (file, reason) in expected {
        let mut problems = report["problems"].as_array().unwrap().iter();
        assert!(
            problems.any(|problem| problem["file"] == file
                && problem["message"].as_str().unwrap().contains(reason)),
            "{file}: {reason}: {report:#}"
        );
    }
}
