//! What players already have: their folder, their replays, and the days that have begun.

use desktop_tests::Sandbox;
use rules::day::Day;
use rules::replay::Replay;
use rules::save::SaveStore;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/player_v2");
const SCHEDULE: &str = "data/rooms/schedule.json";

pub struct Project(Sandbox);

impl Project {
    pub fn new() -> Self {
        Self(Sandbox::new().unwrap())
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.project().join(file)
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub fn edit(&self, file: &str, edit: impl FnOnce(String) -> String) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        let edited = edit(text.clone());
        assert!(edited != text, "{file} is as it was");
        fs::write(self.path(file), edited).unwrap();
    }

    /// Gives its JSON, or else its complaint.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> Value {
        let output = (Command::new(env!("CARGO_BIN_EXE_keepsake")).args(line.split(' ')))
            .arg("--json")
            .current_dir(self.0.project())
            .env("KEEPSAKE_HOME", self.0.home())
            .output()
            .unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}: {complaint}");
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| complaint.into())
    }

    /// What has changed, for a replay that still plays.
    #[track_caller]
    pub fn changed(&self, replay: &str) -> Value {
        self.run(&format!("verify {replay}"), 0)["changed"].take()
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter();
    let files = entries.map(|entry| entry.unwrap().into_path());
    files.filter(|file| file.is_file()).collect()
}

/// Whether `now` has everything that `then` has.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            (then.iter()).all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        _ => now == then,
    }
}

#[test]
fn a_players_save_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let (old, file) = (
        Path::new(FOLDER).join("save.json"),
        home.path().join("save.json"),
    );
    fs::copy(&old, &file).unwrap();
    assert_eq!(
        SaveStore::open(home.path(), &game::LINEUP.save_formats()).take_notices(),
        []
    );
    let [mut then, now] =
        [old, file].map(|it| serde_json::from_slice::<Value>(&fs::read(it).unwrap()).unwrap());
    assert!(!holds(&now, &then));
    then["version"] = rules::save::SAVE_VERSION.into();
    assert!(holds(&now, &then), "{now:#}");
}

#[test]
fn a_players_replays_verify_and_those_of_re_can_be_raced() {
    let (project, mut modes) = (Project::new(), std::collections::BTreeSet::new());
    for file in files_in(&Path::new(FOLDER).join("replays")) {
        let replay = Replay::read(&file).unwrap();
        let record = replay.record.as_ref().unwrap();
        if record.mode == "re" {
            assert_eq!(replay.ghost().is_some(), record.contest.is_some());
            let source = sim::LevelSource::from(&replay);
            assert!(
                replay.level_mark().is_none() || project.0.project().join(source.file()).is_file()
            );
        } else {
            fs::copy(&file, project.path("run.replay")).unwrap();
            project.changed("run.replay");
        }
        modes.insert(record.mode.clone());
    }
    assert_eq!(modes.len(), game::LINEUP.on_the_title().count());
}

#[test]
fn a_replay_finds_its_level_after_a_reordering_and_is_not_led_to_a_copy() {
    let project = Project::new();
    let level = |name: &str| format!("data/levels/gauntlet/{name}");
    project.run("simulate gauntlet --ticks 200 --record run.replay", 0);
    for ending in ["rgs", "rgs.meta"] {
        let [hall, forge] = ["1_long_hall", "3_forge"].map(|it| level(&format!("{it}.{ending}")));
        project.rename(&hall, &level(&format!("9_hall.{ending}")));
        project.rename(&forge, &hall);
    }
    assert_eq!(project.changed("run.replay"), json!([]));
    fs::copy(
        project.path(&level("9_hall.rgs")),
        project.path(&level("copy.rgs")),
    )
    .unwrap();
    project.edit(&level("9_hall.rgs"), |text| {
        text.replacen("\"Decals\"", "\"Marks\"", 1)
    });
    assert_eq!(project.changed("run.replay"), json!(["level"]));
}

#[test]
fn only_a_modes_own_perks_are_its_content() {
    let project = Project::new();
    project.run("simulate gauntlet --ticks 60 --record run.replay", 0);
    for clutter in [".DS_Store", "Thumbs.db", "._abacus.perk", "abacus.perk~"] {
        fs::write(project.path("data/perks").join(clutter), clutter).unwrap();
    }
    project.rename("data/perks/abacus.perk", "data/perks/zabacus.perk");
    assert_eq!(project.changed("run.replay"), json!([]));
    project.rename("data/perks/bribe.perk", "data/perks/zbribe.perk");
    assert_eq!(project.changed("run.replay"), json!(["content"]));
}

#[test]
fn a_day_that_has_begun_stays_as_it_was_whatever_becomes_of_the_rooms() {
    let project = Project::new();
    let later = (0..30).fold(Day::today(), |day, _| day.next().unwrap());
    let days = ["2024-01-05", "2024-01-06", &later.to_string()];
    let simulate = |day: &str| {
        // That room is a block puzzle.
        let part = if day == days[1] { " --room 3" } else { "" };
        format!("simulate dungeon --date {day} --ticks 1500 --record {day}.replay{part}")
    };
    for day in days {
        project.run(&simulate(day), 0);
    }
    assert_eq!(project.run("schedule", 0)["waiting"], json!([]));

    let rooms = files_in(&project.path("data/rooms"));
    let rooms = rooms.iter().filter(|it| it.extension().unwrap() == "rgs");
    for (number, room) in rooms.enumerate() {
        let text = fs::read_to_string(room).unwrap();
        fs::write(
            room.with_file_name(format!("room_{number}.rgs")),
            text + "\n",
        )
        .unwrap();
        fs::remove_file(room).unwrap();
    }
    project.edit("data/puzzles/library.xsb", |text| {
        Vec::from_iter(text.split("\n; Puzzle ").step_by(2)).join("\n; Puzzle ")
    });
    let waiting = project.run("schedule", 0)["waiting"].to_string();
    assert!(
        [
            "room_0.rgs is new",
            "brink.rgs is gone",
            "library has changed"
        ]
        .iter()
        .all(|it| waiting.contains(it))
    );
    assert_eq!(project.changed(&format!("{later}.replay")), json!([]));

    let refusal = project.run(&format!("schedule --from {}", Day::today()), 2);
    assert!(refusal.to_string().contains("has begun"), "{refusal}");
    assert_eq!(
        project.run(&format!("schedule --from {later}"), 0)["waiting"],
        json!([])
    );
    for day in &days[..2] {
        assert_eq!(project.changed(&format!("{day}.replay")), json!([]));
    }
    let edition = || {
        Replay::read(&project.path(&format!("{later}.replay")))
            .unwrap()
            .record
            .unwrap()
            .edition
    };
    let before = edition();
    project.run(&simulate(days[2]), 0);
    assert!(!edition().is_like(before));
}

#[test]
fn a_day_keeps_its_enemies_when_the_kits_change() {
    let project = Project::new();
    let plan = project.run("dungeon --date 2026-12-25", 0);
    let room = plan["rooms"]
        .as_array()
        .unwrap()
        .iter()
        .position(|it| it["kind"] == "fight");
    let fight = format!(
        "simulate dungeon --date 2026-12-25 --room {} --ticks 900",
        room.unwrap()
    );
    project.run(&format!("{fight} --record run.replay"), 0);
    let id = |enemy: &str| {
        let file = project.path(&format!("data/prefabs/dungeon/enemies/{enemy}.rgs"));
        rules::level::AssetId::of_file(&file).unwrap().0
    };
    let others = [
        "archer", "bat", "beetle", "cultist", "skeleton", "slime", "spitter",
    ]
    .map(id);
    for kit in ["cave_kit", "stone_kit"] {
        project.edit(&format!("data/prefabs/dungeon/fight/{kit}.rgs"), |text| {
            (others.iter()).fold(text, |text, other| text.replace(other, &id("knight")))
        });
    }
    assert_eq!(project.changed("run.replay"), json!(["content"]));
    assert!(
        project.run("schedule", 0)["waiting"]
            .to_string()
            .contains("other enemies")
    );
    fs::remove_file(project.path(SCHEDULE)).unwrap();
    project.run("verify run.replay", 1);
}

#[test]
fn check_names_a_day_that_the_schedule_can_no_longer_build() {
    let project = Project::new();
    project.run(&format!("check {SCHEDULE}"), 0);
    project.edit(SCHEDULE, |text| text.replacen("\"eJ", "\"xx", 1));
    let report = project.run(&format!("check {SCHEDULE}"), 1);
    assert!(
        report["problems"].to_string().contains("copy is damaged"),
        "{report}"
    );
    project.edit(SCHEDULE, |text| {
        text.replacen("\"version\": 2", "\"version\": 9", 1)
    });
    let refusal = project.run("simulate dungeon --ticks 1", 2).to_string();
    assert!(
        refusal.contains("schedule.json") && refusal.contains("version 9"),
        "{refusal}"
    );
}
