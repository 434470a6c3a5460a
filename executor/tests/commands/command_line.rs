//! The `keepsake` program with no display, run from a folder outside the project.

use rules::input::Input;
use rules::replay::Replay;
use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const DRAWING: &str = "#########\n#@.o.o.G#\n#...^...#\n#########\n";

struct Shell(TempDir);

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Shell {
    fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("keepsake é ")
                .tempdir()
                .unwrap(),
        )
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn run(&self, line: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("KEEPSAKE_HOME", "home");
        let output = command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The result without its speed, which differs each time.
    fn result(&self, line: &str, status: i32) -> Value {
        let outcome = self.run(&format!("{line} --json"));
        assert_eq!(outcome.status, status, "{}", outcome.stderr);
        let mut result: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert!(
            result
                .as_object_mut()
                .unwrap()
                .remove("ticks_per_second")
                .unwrap()
                .is_number()
        );
        // What `verify` adds to the keys of `simulate`.
        let keys = result.as_object_mut().unwrap();
        if let Some(verified) = keys.remove("verified") {
            assert_eq!(verified, status == 0);
            for key in ["diverges_at", "changed", "splits"] {
                keys.remove(key).unwrap();
            }
        }
        result
    }

    fn refuses(&self, line: &str, mentions: &[&str]) {
        let outcome = self.run(line);
        assert_eq!(
            (outcome.status, outcome.stdout.as_str()),
            (2, ""),
            "{line}: {}",
            outcome.stderr
        );
        assert!(
            mentions.iter().all(|word| outcome.stderr.contains(word))
                && !outcome.stderr.contains("panicked"),
            "{line}: {}",
            outcome.stderr
        );
    }

    fn sketch(&self, drawing: &str, level: &str) {
        self.write("drawing.txt", drawing);
        assert_eq!(
            self.run(&format!("sketch drawing.txt --mode gauntlet --out {level}"))
                .status,
            0
        );
    }
}

#[test]
fn a_recorded_run_verifies_and_the_save_is_left_alone() {
    let shell = Shell::new();
    let played = shell.result("simulate gauntlet --seed 5 --record runs/a.replay", 0);
    assert_eq!(
        (&played["outcome"], &played["deaths"]),
        (&json!("cleared"), &json!(0))
    );
    assert_eq!(shell.result("verify runs/a.replay", 0), played);
    assert_eq!(shell.result("simulate gauntlet --seed 5", 0), played);
    assert!(!shell.0.path().join("home").exists());
}

#[test]
fn a_run_that_is_cut_short_is_a_timeout_and_verifies() {
    let shell = Shell::new();
    for ticks in [0, 100] {
        let played = shell.result(
            &format!("simulate gauntlet --ticks {ticks} --date 2026-12-25 --record a.replay"),
            0,
        );
        assert_eq!(
            (&played["outcome"], &played["ticks"]),
            (&json!("timeout"), &json!(ticks))
        );
        assert_eq!(shell.result("verify a.replay", 0), played);
    }
}

#[test]
fn verify_says_no_to_an_altered_replay() {
    let shell = Shell::new();
    shell.sketch(DRAWING, "a.rgs");
    shell.result("simulate a.rgs --record a.replay", 0);
    let honest = Replay::read(&shell.0.path().join("a.replay")).unwrap();
    let lies: [fn(&mut Replay); 5] = [
        |it| it.result.score = 99,
        |it| it.result.ticks = 5,
        |it| it.inputs = vec![(it.result.ticks, Input::toward(-1, 0))].into(),
        |it| it.setup.seed.0 = 1,
        |it| {
            let own = it.setup.loadout.get();
            it.setup
                .loadout
                .set(&gauntlet_rules::Upgrades { boosts: 3, ..own });
        },
    ];
    let says_no = |line: &str, cause: &str| {
        let outcome = shell.run(line);
        assert_eq!(outcome.status, 1, "{line}");
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    };
    for lie in lies {
        let mut altered = honest.clone();
        lie(&mut altered);
        altered.write(&shell.0.path().join("b.replay")).unwrap();
        says_no("verify b.replay", "the replay was altered");
    }
    shell.sketch(&DRAWING.replacen('o', ".", 1), "changed.rgs");
    says_no(
        "verify a.replay --level changed.rgs",
        "since it was recorded: the level.",
    );
    shell.write(
        "c.replay",
        &shell.read("a.replay").replace("cleared", "died"),
    );
    shell.refuses("verify c.replay", &["c.replay", "damaged"]);
}

#[test]
fn a_sketch_becomes_a_level_whose_replay_needs_no_other_file() {
    let shell = Shell::new();
    shell.sketch(DRAWING, "new/a.rgs");
    let played = shell.result("simulate new/a.rgs --record a.replay", 0);
    assert_eq!(
        (&played["outcome"], &played["score"]),
        (&json!("cleared"), &json!(2))
    );
    fs::remove_dir_all(shell.0.path().join("new")).unwrap();
    assert_eq!(shell.result("verify a.replay", 0), played);
}

#[test]
fn nothing_overwrites_a_level() {
    let shell = Shell::new();
    shell.sketch(DRAWING, "a.rgs");
    let level = shell.read("a.rgs");
    shell.refuses(
        "sketch drawing.txt --mode gauntlet --out a.rgs",
        &["a.rgs", "already exists"],
    );
    shell.refuses("simulate a.rgs --record a.rgs", &["a.rgs"]);
    assert_eq!(shell.read("a.rgs"), level);
}

#[test]
fn bad_input_is_named_and_exits_with_2() {
    let shell = Shell::new();
    shell.write("bad.txt", "####\n#@x#\n");
    shell.write("bad.rgs", "FTAX:2;__ROOT__[]{Scene[");
    shell.refuses(
        "sketch bad.txt --mode gauntlet --out a.rgs",
        &["bad.txt", "line 2, column 3"],
    );
    assert!(!shell.0.path().join("a.rgs").exists());
    shell.refuses("simulate missing.rgs --json", &["missing.rgs"]);
    shell.refuses("simulate bad.rgs", &["bad.rgs"]);
    shell.refuses("play bad.rgs", &["bad.rgs"]);
    shell.refuses("simulate guantlet", &["guantlet", "gauntlet"]);
    shell.refuses("verify bad.txt", &["bad.txt", "not a replay"]);
    shell.refuses("simulate gauntlet --date 2026-02-30", &["--date"]);
    shell.refuses("simulate gauntlet --players 5", &["--players"]);
}

#[test]
fn changing_a_prefab_changes_its_instances_but_not_their_overrides() {
    let sandbox = desktop_tests::Sandbox::new().unwrap();
    let prefab = sandbox.project().join("data/prefabs/gauntlet/coin.rgs");
    let text = fs::read_to_string(&prefab).unwrap();
    fs::write(
        &prefab,
        text.replace("Value[Value<u32:1>", "Value[Value<u32:40>"),
    )
    .unwrap();
    // Of this level's two coins, one has its value overridden to 3.
    let level = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/fixtures/gauntlet_v1.rgs"
    );
    let mut simulate = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    let output = simulate
        .current_dir(sandbox.project())
        .args(["simulate", level, "--json"])
        .output()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["score"],
        43
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_game_says_so() {
    Shell::new().refuses("", &["no display"]);
}

#[test]
fn prove_plays_a_sample_of_courses_and_leaves_replays_that_verify() {
    let shell = Shell::new();
    let outcome =
        shell.run("prove courses --count 20 --seed 18446744073709551606 --record runs --json");
    assert_eq!(outcome.status, 0, "{}{}", outcome.stdout, outcome.stderr);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        (&report["count"], &report["failures"]),
        (&json!(20), &json!([]))
    );
    assert_eq!(report["pieces"].as_object().unwrap().len(), 8);
    assert_eq!(
        fs::read_dir(shell.0.path().join("runs")).unwrap().count(),
        20
    );
    assert_eq!(
        shell.result("verify runs/course-9.replay", 0)["outcome"],
        "cleared"
    );

    shell.write("file", "");
    for bad in ["--count 0", "--record file", "--level missing.rgs"] {
        assert_eq!(
            shell.run(&format!("prove courses {bad}")).status,
            2,
            "{bad}"
        );
    }
}

#[test]
fn prove_plays_a_whole_dungeon_for_every_party_size_and_difficulty() {
    let shell = Shell::new();
    let outcome = shell.run("prove dungeons --count 12 --date 2027-01-01 --record runs --json");
    assert_eq!(
        (outcome.status, outcome.stdout.trim()),
        (0, r#"{"count":12,"failures":[]}"#)
    );
    let mut parties = std::collections::BTreeSet::new();
    for seed in 20270101..=20270112 {
        let replay: Value =
            serde_json::from_str(&shell.read(&format!("runs/dungeon-{seed}.replay"))).unwrap();
        parties.insert(replay["setup"]["loadout"]["dungeon"].to_string());
    }
    assert_eq!(parties.len(), 12);
    let verified = shell.result("verify runs/dungeon-20270103.replay", 0);
    assert_eq!(verified["outcome"], "cleared");
}

#[test]
fn balance_reports_each_kind_of_room_of_a_dungeon() {
    let outcome =
        Shell::new().run("balance dungeon --count 1 --seed 3 --difficulty relaxed --json");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let figures = &report["difficulties"][0];
    assert_eq!(
        (&figures["difficulty"], &figures["cleared"]),
        (&"relaxed".into(), &1.into())
    );
    for kind in ["start", "jump", "puzzle", "fight", "boss"] {
        let mut rooms = figures["by_kind"].as_array().unwrap().iter();
        assert!(
            rooms.find(|room| room["kind"] == kind).unwrap()["seconds"]
                .as_f64()
                .unwrap()
                > 1.0
        );
    }
}

#[test]
fn a_room_or_a_party_that_cannot_be_is_refused() {
    let shell = Shell::new();
    shell.refuses("simulate dungeon --room 9", &["no room 9"]);
    shell.refuses("simulate dungeon --players 5", &["1 to 4"]);
    shell.refuses("--players 2 simulate dungeon", &["after its command"]);
}

#[test]
fn a_crash_leaves_a_report_and_says_where() {
    let shell = Shell::new();
    let crash = shell.run("crash");
    let report = shell
        .0
        .path()
        .canonicalize()
        .unwrap()
        .join("home/crash.log");
    assert_eq!(crash.status, 2);
    assert!(
        crash.stderr.contains(&*report.to_string_lossy()),
        "{}",
        crash.stderr
    );
    let report = shell.read("home/crash.log");
    for part in [env!("CARGO_PKG_VERSION"), "it was asked to", "cli::"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn the_modes_commands_and_options_are_offered_beside_the_kits() {
    let shell = Shell::new();
    let help = shell.run("--help").stdout;
    for word in [
        "simulate",
        "dungeon",
        "schedule",
        "prove",
        "puzzles",
        "word",
        "    --room",
    ] {
        assert!(help.contains(&format!("\n  {word} ")), "{word}: {help}");
    }
    let ignored = shell.run("simulate turtle --ticks 1 --room 2");
    assert_eq!(ignored.status, 0);
    assert!(ignored.stderr.contains("those options change nothing"));
    assert_eq!(
        shell.run("simulate turtle --ticks 1 --players 1").stderr,
        ""
    );
    shell.refuses("sketch a.txt --mode turtle --out a.rgs", &["gauntlet, re"]);
    shell.refuses(
        "balance turtle",
        &["/re/, Gauntlet, Wordsmith, the Descent and the dungeon, and not turtle"],
    );
    shell.refuses(
        "--override-scene a.rgs word apple",
        &["cannot go with a command"],
    );
}
