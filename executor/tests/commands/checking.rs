//! `keepsake check`, on the shipped data, on levels that are meant to fail, and on damaged files.

use desktop_tests::Sandbox;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Checked {
    status: i32,
    report: Value,
}

/// The verdicts alone.
fn check(project: &Path, arguments: &str) -> Checked {
    check_fully(project, &format!("--quick {arguments}"))
}

fn check_fully(project: &Path, arguments: &str) -> Checked {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    command
        .current_dir(project)
        .args(["check", "--json"])
        .args(arguments.split_whitespace());
    let output = command.output().unwrap();
    Checked {
        status: output.status.code().unwrap(),
        report: serde_json::from_slice(&output.stdout).unwrap_or_default(),
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

impl Checked {
    /// Each entry of a list, as its file's name and some of its other values.
    fn list(&self, list: &str, keys: &[&str]) -> Vec<String> {
        let line = |entry: &Value| {
            let file = Path::new(entry["file"].as_str().unwrap())
                .file_name()
                .unwrap()
                .to_str()
                .unwrap();
            let values = keys.iter().map(|key| entry[key].as_str().unwrap_or("-"));
            [file]
                .into_iter()
                .chain(values)
                .collect::<Vec<_>>()
                .join(" | ")
        };
        self.report[list]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    #[track_caller]
    fn has_problem(&self, start: &str) {
        let problems = self.list("problems", &["node", "message"]);
        assert!(
            problems.iter().any(|problem| problem.starts_with(start)),
            "{start} is not among {problems:#?}"
        );
    }
}

#[test]
fn everything_that_ships_is_sound_and_every_level_is_cleared() {
    let checked = check(&workspace(), "--seconds 600");
    assert_eq!(checked.list("problems", &["node", "message"]), [""; 0]);
    let levels = checked.list("levels", &["verdict"]);
    assert!(
        levels.len() >= 10 && levels.iter().all(|level| level.ends_with("| cleared")),
        "{levels:#?}"
    );
    assert!(checked.report["files"].as_u64().unwrap() > 200);
    assert_eq!(checked.status, 0);
}

/// World X runs leftwards, and a cell's middle is on whole numbers.
#[track_caller]
fn assert_cell_is_place(entry: &Value) {
    let axes = [(0, -1.0), (1, 1.0)];
    let expected =
        axes.map(|(axis, way)| Some((entry["place"][axis].as_f64()? * way + 0.5).floor()));
    assert_eq!([0, 1].map(|axis| entry["cell"][axis].as_f64()), expected);
}

#[test]
fn each_warning_has_a_level_that_gets_it_and_no_other() {
    let checked = check(&workspace(), "tests/levels/warnings --seconds 1");
    assert_eq!(
        checked.list("problems", &["node", "kind"]),
        [
            "gap_in_outer_wall.rgs | Walls | gap_in_outer_wall",
            "hazard_on_checkpoint.rgs | Saw | hazard_on_checkpoint",
            "hole_in_side_wall.rgs | Walls | gap_in_outer_wall",
            "inside_wall.rgs | Coin | inside_wall",
            "no_collider.rgs | Coin | missing_collider",
            "no_goal.rgs | Level | missing_part",
            "no_graveyard.rgs | Level | missing_part",
            "no_link.rgs | Gate | missing_link",
            "no_resource.rgs | Graveyard | missing_resource",
            "no_start.rgs | Level | missing_part",
            "out_of_range.rgs | Coin | out_of_range",
            "turned_walls.rgs | Walls | bad_terrain",
            "two_starts.rgs | Hero 2 | spare_part",
        ]
    );
    let problems = checked.report["problems"].as_array().unwrap();
    problems.iter().for_each(assert_cell_is_place);
    assert!(
        checked
            .list("levels", &["verdict"])
            .contains(&"no_start.rgs | impossible".into())
    );
    assert_eq!(checked.status, 1);
}

#[test]
fn each_answer_has_a_level_that_gets_it() {
    for (answer, status) in [("cleared", 0), ("impossible", 1), ("not_found", 1)] {
        let checked = check(
            &workspace(),
            &format!("tests/levels/answers/{answer}.rgs --seconds 600"),
        );
        assert_eq!(
            checked.list("levels", &["verdict"]),
            [format!("{answer}.rgs | {answer}")]
        );
        assert_eq!(
            (checked.status, checked.list("problems", &[]).len()),
            (status, 0)
        );
        let stopped = checked.report["levels"][0]["stopped"].as_str();
        assert_eq!(stopped, (answer == "not_found").then_some("stuck"));
        let level = &checked.report["levels"][0];
        let reached = level["reached"].as_array().into_iter().flatten();
        reached.chain([level]).for_each(assert_cell_is_place);
    }
}

#[test]
fn one_bad_file_hides_no_other_and_the_check_changes_none() {
    let sandbox = Sandbox::new().unwrap();
    let data = |file: &str| sandbox.project().join("data").join(file);
    let edit = |file, from, to| {
        fs::write(
            data(file),
            fs::read_to_string(data(file))
                .unwrap()
                .replacen(from, to, 1),
        )
        .unwrap()
    };
    let cut_off = [
        "levels/gauntlet/3_forge.rgs",
        "levels/re/2_sawmill.replay",
        "sounds/buy.wav",
        "sounds/music/title.ogg",
        "sprites/turtle/eel.png",
        "tiles/re_decor.tile_map_brush",
        "ui/pause.ui",
    ];
    for file in cut_off {
        let bytes = fs::read(data(file)).unwrap();
        fs::write(data(file), &bytes[..bytes.len() / 2]).unwrap();
    }
    fs::write(data("puzzles/library.xsb"), "#####").unwrap();
    edit("prefabs/re/corpse.rgs", "c2f293da", "00000000");
    edit("prefabs/gauntlet/gem.rgs", "\tEffect[", "\tSparkle[");
    fs::remove_file(data("sprites/re/plank.png.meta")).unwrap();
    fs::write(data("sprites/ui/flask.png.meta"), "(").unwrap();
    for file in ["coin.rgs", "coin.rgs.meta"] {
        fs::copy(
            data("prefabs/gauntlet").join(file),
            data("prefabs/gauntlet").join(format!("z_{file}")),
        )
        .unwrap();
    }

    let checked = check(&sandbox.project(), "--seconds 600");
    for file in cut_off {
        checked.has_problem(&format!(
            "{} | - | It cannot be read",
            file.rsplit('/').next().unwrap()
        ));
    }
    checked.has_problem("library.xsb | - | It cannot be read");
    checked.has_problem("eel.rgs | Picture | It needs data/sprites/turtle/eel.png");
    checked.has_problem("corpse.rgs | Picture | It has an unknown script");
    checked.has_problem("gem.rgs | Gem | Its Coin script no longer has a field Sparkle");
    checked.has_problem("plank.png | - | Its .meta file is missing");
    checked.has_problem(
        "plank.rgs | Picture | It needs data/sprites/re/plank.png, whose .meta file is missing",
    );
    checked.has_problem("flask.png | - | Its .meta file is damaged");
    checked.has_problem("z_coin.rgs | - | Its .meta file has the same id");
    assert!(
        checked
            .list("levels", &["verdict"])
            .contains(&"1_long_hall.rgs | cleared".into())
    );
    assert_eq!(checked.status, 1);
    assert!(!data("sprites/re/plank.png.meta").exists());
    assert_eq!(fs::read(data("sprites/ui/flask.png.meta")).unwrap(), b"(");
}

#[test]
fn a_missing_file_is_named_and_an_unusable_sound_has_its_cause() {
    let sandbox = Sandbox::new().unwrap();
    let data = |file: &str| sandbox.project().join("data").join(file);
    // As in a fresh clone of a commit that deleted them.
    _ = fs::remove_file(data("resources.registry"));
    for file in ["turtle/eel.png", "turtle/eel.png.meta", "re/plank.png"] {
        fs::remove_file(data("sprites").join(file)).unwrap();
    }
    let opus = workspace().join("tests/fixtures/tone_opus.ogg");
    fs::copy(opus, data("sounds/music/gauntlet.ogg")).unwrap();
    let checked = check(
        &sandbox.project(),
        "data/prefabs/turtle/eel.rgs data/prefabs/re/plank.rgs data/sounds/music \
         data/levels/gauntlet/1_long_hall.rgs --seconds 600",
    );
    checked
        .has_problem("eel.rgs | Picture | It needs data/sprites/turtle/eel.png, which is missing");
    checked
        .has_problem("plank.rgs | Picture | It needs data/sprites/re/plank.png, which is missing");
    checked.has_problem("gauntlet.ogg | - | It cannot be read: it is Ogg Opus");
    assert_eq!(
        checked.list("levels", &["verdict"]),
        ["1_long_hall.rgs | cleared"]
    );
    assert_eq!(checked.status, 1);
}

#[test]
fn clutter_is_not_checked_or_registered_and_gets_no_meta_file() {
    let sandbox = Sandbox::new().unwrap();
    let project = sandbox.project();
    let arguments = "data/sounds data/perks --seconds 600";
    let before = check(&project, arguments).report;
    let clutter = [
        "data/sounds/._coin.wav",
        "data/sounds/__MACOSX/coin.wav",
        "data/perks/._sprint.perk",
        "data/perks/.#sprint.perk",
    ];
    for file in clutter.map(|file| project.join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, b"\0\x05\x16\x07").unwrap();
    }
    let after = check(&project, &format!("{arguments} {}", clutter[0]));
    assert_eq!((after.status, after.report), (0, before));

    let mut simulate = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    simulate.args(["simulate", "gauntlet", "--ticks", "1"]);
    let output = simulate.current_dir(&project).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    let registry = fs::read_to_string(project.join("data/resources.registry")).unwrap();
    for file in clutter {
        assert!(!registry.contains(file) && !project.join(format!("{file}.meta")).exists());
    }
}

#[test]
fn a_stale_proof_is_a_problem_until_it_is_recorded_again() {
    let sandbox = Sandbox::new().unwrap();
    let (project, level) = (sandbox.project(), "data/templates/new/gauntlet.rgs");
    let prover = |arguments: &str| {
        let checked = check(&project, &format!("{level} --seconds 600 {arguments}"));
        (checked.status, checked.list("levels", &["by"]).concat())
    };
    assert_eq!(prover("--record"), (0, "gauntlet.rgs | bot".into()));
    assert_eq!(prover(""), (0, "gauntlet.rgs | stored_proof".into()));

    let text = fs::read_to_string(project.join(level)).unwrap();
    fs::write(
        project.join(level),
        text.replace("vec3f32:-26; 8; 0", "vec3f32:-26; 12; 0"),
    )
    .unwrap();
    assert_eq!(prover(""), (1, "gauntlet.rgs | bot".into()));
    check(&project, level).has_problem("gauntlet.replay | - |");
    assert_eq!(prover("--record"), (0, "gauntlet.rgs | bot".into()));
    assert_eq!(prover(""), (0, "gauntlet.rgs | stored_proof".into()));
}

/// Makes `data/levels/re/NAME.rgs`, and gives that.
fn sketched(project: &Path, name: &str, rows: &[&str]) -> String {
    let level = format!("data/levels/re/{name}.rgs");
    fs::write(project.join("sketch.txt"), rows.join("\n")).unwrap();
    let mut sketch = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    sketch.args(["sketch", "sketch.txt", "--mode", "re", "--out", &level]);
    assert!(
        sketch
            .current_dir(project)
            .output()
            .unwrap()
            .status
            .success()
    );
    level
}

#[test]
fn simulate_follows_the_proof_of_a_level_with_no_hints_and_searches_once_that_is_stale() {
    let sandbox = Sandbox::new().unwrap();
    let project = sandbox.project();
    let keepsake = |words: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
        let command = command.args(words).current_dir(&project);
        let output = command
            .env("KEEPSAKE_HOME", sandbox.home())
            .output()
            .unwrap();
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap())
    };
    let rows = |row| ["############", row, "############"];
    let back = sketched(&project, "back", &rows("#G.T#..@..T#"));
    let moved = sketched(&project, "moved", &rows("#T..@..#T.G#"));
    keepsake(&["check", "--quick", "--record", &back]);
    let proof = |level: &str| project.join(level).with_extension("replay");
    fs::copy(proof(&back), proof(&moved)).unwrap();
    for (level, is_followed) in [(back, true), (moved, false)] {
        let [result, remarks] = keepsake(&["simulate", &level, "--ticks", "3000"]);
        assert!(result.contains("cleared"), "{result}");
        assert_eq!(remarks.contains("follows the stored proof"), is_followed);
    }
}

impl Checked {
    /// The first level's finding of a kind, from `findings` or from `meant`.
    fn finding(&self, list: &str, kind: &str) -> Option<&Value> {
        let list = self.report["levels"][0][list].as_array().unwrap();
        list.iter().find(|it| it["kind"] == kind)
    }
}

#[test]
fn a_death_loop_fails_the_check_until_it_is_marked_as_meant() {
    let sandbox = Sandbox::new().unwrap();
    let project = sandbox.project();
    let rows = [
        "#...C......#",
        "#..........#",
        "#@..*.....G#",
        "############",
    ];
    let level = sketched(&project, "loop", &rows);
    let marks = project.join(&level).with_extension("meant");
    let checked = || check_fully(&project, &format!("{level} --seconds 2 --replays shown"));

    let unmarked = checked();
    assert_eq!(
        unmarked.list("levels", &["verdict"]),
        ["loop.rgs | cleared"]
    );
    assert_eq!(
        (unmarked.status, unmarked.list("problems", &[]).len()),
        (1, 0)
    );
    let found = unmarked.finding("findings", "death_loop").unwrap();
    assert_eq!(
        (&found["certainty"], found["place"][0].as_f64()),
        (&"certain".into(), Some(-4.0))
    );
    assert!(found["message"].as_str().is_some_and(|it| !it.is_empty()));
    let mut verify = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    verify.args(["verify", found["replay"].as_str().unwrap()]);
    assert!(
        verify
            .current_dir(&project)
            .output()
            .unwrap()
            .status
            .success()
    );

    let mark = serde_json::json!({"kind": "death_loop", "place": found["place"]});
    fs::write(&marks, format!(r#"{{"version": 1, "meant": [{mark}]}}"#)).unwrap();
    let marked = checked();
    assert_eq!(
        (marked.status, marked.finding("findings", "death_loop")),
        (0, None)
    );
    assert!(marked.finding("meant", "death_loop").is_some());

    fs::write(&marks, "<<<<<<< HEAD").unwrap();
    let damaged = check(&project, &format!("{level} {}", marks.display()));
    damaged.has_problem("loop.meant | - | It cannot be read");
    assert_eq!(
        (damaged.status, damaged.list("problems", &[]).len()),
        (1, 1)
    );
}

#[test]
fn other_findings_are_listed_and_do_not_fail_the_check() {
    let sandbox = Sandbox::new().unwrap();
    let project = sandbox.project();
    let level = sketched(
        &project,
        "sealed",
        &["########", "#@....G#", "########", "#..o...#", "########"],
    );
    let checked = check_fully(&project, &format!("{level} --seconds 2"));
    let coin = checked.finding("findings", "out_of_reach").unwrap();
    assert_eq!(coin["place"][0], -3.0);
    assert_eq!(coin["cell"], serde_json::json!([3, 1]));
    let par = checked.finding("findings", "par").unwrap();
    assert_eq!(par["fewest_deaths"], serde_json::json!([0]));
    assert_eq!(checked.status, 0);
    assert_eq!(
        check(&project, &level).report["levels"][0]["findings"],
        serde_json::json!([])
    );
}

#[test]
fn a_path_that_is_no_asset_is_bad_usage() {
    for arguments in ["data/nowhere.rgs", "README.md", "--seconds 0"] {
        assert_eq!(check(&workspace(), arguments).status, 2, "{arguments}");
    }
}

#[test]
fn a_screen_that_lacks_a_widget_or_is_gone_is_a_problem() {
    let sandbox = Sandbox::new().unwrap();
    let (project, pause) = (sandbox.project(), "data/ui/pause.ui");
    let text = fs::read_to_string(project.join(pause)).unwrap();
    fs::write(project.join(pause), text.replace("\"Resume\"", "\"GoOn\"")).unwrap();
    fs::remove_file(project.join("data/ui/unsaved.ui")).unwrap();

    let alone = check(&project, pause);
    let problems = alone.list("problems", &["message"]);
    assert!(
        matches!(&problems[..], [only] if only.contains("Resume")),
        "{problems:#?}"
    );
    assert_eq!(alone.status, 1);
    check(&project, "data/ui").has_problem("unsaved.ui | - | It cannot be read");
}
