//! `keepsake import`, and `check` on a source.

use desktop_tests::Sandbox;
use desktop_tests::maps::{CAVE, object, sheet, start_and_goal, write_map};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

const LEVEL: &str = "data/levels/re/cave.rgs";
const IMPORT: &str = "import maps/cave.tmx --mode re --out data/levels/re";

struct Project(Sandbox);

impl Project {
    fn with(drawing: &str, objects: &str) -> Self {
        let project = Self(Sandbox::new().unwrap());
        project.save(drawing, objects);
        project
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.project().join(name)
    }

    fn save(&self, drawing: &str, objects: &str) {
        write_map(&self.file("maps/cave.tmx"), drawing, objects).unwrap();
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.file(name)).unwrap();
        assert!(text.contains(old), "{old}");
        fs::write(self.file(name), text.replace(old, new)).unwrap();
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
        command.current_dir(self.0.project()).args(line.split(' '));
        command.env_remove("DISPLAY").output().unwrap()
    }

    fn json(&self, line: &str, status: i32) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn refusal(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    fn has_lines(&self, level: &str, wanted: &[&[&str]]) {
        let text = String::from_utf8(self.run(&format!("describe {level}")).stdout).unwrap();
        for words in wanted {
            let has_them = |line: &str| words.iter().all(|it| line.contains(it));
            assert!(text.lines().any(has_them), "{words:?} in {text}");
        }
    }
}

fn properties(all: &[(&str, &str, &str)]) -> String {
    let one = |(name, kind, value): &_| {
        format!("<property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>")
    };
    format!(
        "<properties>{}</properties>",
        String::from_iter(all.iter().map(one))
    )
}

#[test]
fn a_map_keeps_its_own_pixels_in_any_folder_and_needs_no_other_file() {
    let project = Project::with(CAVE, "");
    for mode in ["gauntlet", "re"] {
        let report = project.json(
            &format!("import maps/cave.tmx --mode {mode} --out ../{mode}"),
            0,
        );
        let level = &report["levels"][0];
        let counts = ["width", "height", "walls", "things"].map(|it| level[it].as_u64().unwrap());
        assert_eq!(counts, [16, 8, 45, 0]);
        assert!(
            report["remarks"].to_string().contains("it has no start"),
            "{report}"
        );
    }
    fs::remove_dir_all(project.file("maps")).unwrap();
    let (rows, sheet) = (Vec::from_iter(CAVE.split_whitespace()), sheet());
    for mode in ["gauntlet", "re"] {
        project.json(
            &format!("render ../{mode}/cave.rgs --out cave.png --tile-pixels 8"),
            0,
        );
        let picture = image::open(project.file("cave.png")).unwrap().into_rgba8();
        assert_eq!(picture.dimensions(), (128, 64));
        for (x, y, pixel) in picture.enumerate_pixels() {
            let across = match rows[y as usize / 8].as_bytes()[x as usize / 8] {
                b'#' => x % 8,
                b'f' => 7 - x % 8,
                _ => 8 + x % 8,
            };
            assert_eq!(*pixel, sheet[(across, y % 8)], "{mode} at {x}, {y}");
        }
    }
    let report = project.json("check ../re/cave.rgs --quick", 1);
    assert_eq!(report["problems"][0]["kind"], "missing_part", "{report}");
}

#[test]
fn objects_become_prefabs_with_their_fields_and_links_and_the_rest_is_listed() {
    let line = "<object id=\"9\" type=\"Enemy\" x=\"76\" y=\"20\"><polyline points=\"0,0 24,0\"/></object>";
    let objects = [
        start_and_goal(),
        object(
            3,
            "Button",
            (4, 6),
            &properties(&[("target", "object", "4")]),
        ),
        object(4, "Door", (9, 6), ""),
        object(
            5,
            "Lift",
            (3, 3),
            &properties(&[
                ("Seconds", "float", "2.5"),
                ("travel", "string", "2, 0"),
                ("mood", "string", "calm"),
            ]),
        ),
        object(6, "Portal", (2, 2), &properties(&[("to", "object", "7")])),
        object(7, "Portal", (5, 2), ""),
        object(8, "Ladder", (6, 6), ""),
        line.into(),
    ];
    let project = Project::with(CAVE, &objects.concat());
    let report = project.json(IMPORT, 0);
    assert_eq!(report["levels"][0]["things"], 8, "{report}");
    let remarks = report["remarks"].to_string();
    assert!(
        remarks.contains("Ladder") && remarks.contains("mood"),
        "{remarks}"
    );
    assert!(
        !remarks.contains("Seconds") && !remarks.contains("target"),
        "{remarks}"
    );
    project.has_lines(
        LEVEL,
        &[
            &["2, 1", "re/hero"],
            &["Imported/Walls", "tiles of its own"],
            &["9, 1", "re/gate", "[Plate at 4, 1]"],
            &["3, 4", "re/platform", "Seconds = 2.5", "Travel = (2, 0)"],
            &["9, 5", "re/moving_saw", "Travel = (3, 0)"],
            &["2, 5  ", "Partner = Teleporter 2 at 5, 5"],
            &["5, 5  ", "Partner = Teleporter at 2, 5"],
        ],
    );

    let report = project.json(
        &format!("{IMPORT} --map Ladder=spring --map Enemy=nothing"),
        0,
    );
    assert_eq!(report["mapping"]["Ladder"], "re/spring");
    assert_eq!(project.json(IMPORT, 0)["mapping"], report["mapping"]);
    project.has_lines(LEVEL, &[&["6, 1", "re/spring"]]);
    assert!(
        project
            .refusal(&format!("{IMPORT} --map Ladder=dragon"))
            .contains("re/spring")
    );
    assert!(
        project
            .refusal(&format!("{IMPORT} --map Stairs=wall"))
            .contains("\"Ladder\"")
    );
}

#[test]
fn importing_again_takes_the_source_s_edits_and_keeps_the_editor_s() {
    let coin = |id, column| object(id, "Coin", (column, 5), "");
    let project = Project::with(CAVE, &(start_and_goal() + &coin(3, 4) + &coin(4, 9)));
    project.json(IMPORT, 0);
    let files =
        || [LEVEL, "data/levels/re/cave.import"].map(|it| fs::read(project.file(it)).unwrap());
    let first = files();
    project.json(IMPORT, 0);
    assert!(files() == first);
    assert!(
        fs::read_to_string(project.file("data/levels/re/order.txt"))
            .unwrap()
            .contains("cave")
    );

    project.edit(LEVEL, "Name<str:\"Goal\"", "Name<str:\"Way out\"");
    project.edit(LEVEL, "vec3f32:-9; 2;", "vec3f32:-10; 2;");
    let deeper = CAVE.replace('f', "!") + " ################";
    project.save(
        &deeper,
        &(object(1, "Player", (2, 6), "") + &object(2, "Exit", (12, 6), "") + &coin(4, 8)),
    );
    let stale = project.json("check data/levels/re/cave.import", 1);
    assert!(stale["problems"].to_string().contains("has changed since"));
    let report = project.json(IMPORT, 0);
    assert_eq!(report["levels"].as_array().unwrap().len(), 1);
    assert_eq!(report["levels"][0]["walls"], 60);
    assert!(
        report["remarks"]
            .to_string()
            .contains("ours has it at 10, 2"),
        "{report}"
    );
    project.has_lines(
        LEVEL,
        &[
            &["12, 1", "Way out"],
            &["8, 2", "gauntlet/coin"],
            &["from 0, -1 to 15, 7"],
        ],
    );
    project.json("check data/levels/re/cave.import", 0);
}

#[test]
fn a_source_is_checked_as_it_stands_and_no_file_changes() {
    let project = Project::with(CAVE, &start_and_goal());
    let report = project.json("check maps/cave.tmx --quick", 0);
    assert_eq!(report["levels"][0]["file"], "maps/cave.tmx");
    assert_eq!(fs::read_dir(project.file("maps")).unwrap().count(), 2);

    // From above, the ledge is no obstacle.
    let ledge = CAVE.replace("#......f.......#", "#......#########");
    let tall = ledge.replace(
        "#..............#\n    #......#",
        &format!("{}#......#", "#......######### ".repeat(9)),
    );
    let objects = object(1, "Player", (2, 14), "") + &object(2, "Exit", (13, 4), "");
    project.save(&tall, &objects);
    project.json("check maps/cave.tmx --quick --mode gauntlet", 0);
    project.json(
        "import maps/cave.tmx --mode gauntlet --out data/levels/gauntlet",
        0,
    );
    let level = fs::read(project.file("data/levels/gauntlet/cave.rgs")).unwrap();
    let report = project.json("check maps/cave.tmx --quick", 0);
    assert_eq!(report["levels"][0]["file"], "data/levels/gauntlet/cave.rgs");

    project.save(
        &tall.replace("#..............#", "#......#.......#"),
        &objects,
    );
    project.json("check maps/cave.tmx --quick --seconds 2", 1);
    assert!(fs::read(project.file("data/levels/gauntlet/cave.rgs")).unwrap() == level);
}

#[test]
fn each_level_of_an_ldtk_project_is_made_and_a_grid_with_no_tiles_gets_our_walls() {
    let level = |uid: u32, name: &str| {
        let entity = |name: &str, x: u32| json!({"__identifier": name, "iid": format!("{name}{uid}"), "defUid": 9, "px": [x, 16], "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": []});
        let layer = |name: &str, kind: &str, uid: u32| json!({"__identifier": name, "__type": kind, "layerDefUid": uid, "__gridSize": 16, "__cWid": 6, "__cHei": 3, "__opacity": 1});
        let (mut things, mut grid) = (
            layer("Entities", "Entities", 1),
            layer("Collisions", "IntGrid", 2),
        );
        things["entityInstances"] = json!([entity("Player", 16), entity("Exit", 64)]);
        grid["intGridCsv"] = json!([1, 1, 1, 1, 1, 1, 1, 0, 2, 0, 0, 1, 1, 1, 1, 1, 1, 1]);
        json!({"identifier": name, "iid": name, "uid": uid, "pxWid": 96, "pxHei": 48, "layerInstances": [things, grid]})
    };
    let values = json!([{"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "ladder"}]);
    let world = json!({
        "jsonVersion": "1.5.3", "defaultGridSize": 16,
        "defs": {"layers": [{"uid": 2, "identifier": "Collisions", "intGridValues": values}], "entities": [], "tilesets": []},
        "levels": [level(1, "First_cave"), level(2, "Last_cave")],
    });
    let project = Project(Sandbox::new().unwrap());
    fs::write(project.file("world.ldtk"), world.to_string()).unwrap();
    let report = project.json("import world.ldtk --mode re --out data/levels/re", 0);
    assert_eq!(report["levels"][1]["file"], "data/levels/re/last_cave.rgs");
    assert_eq!(report["mapping"]["Collisions/ladder"], "picture");
    assert!(
        report["remarks"][0]
            .as_str()
            .unwrap()
            .starts_with("First_cave: \"Collisions/ladder\""),
        "{report}"
    );
    project.has_lines(
        "data/levels/re/last_cave.rgs",
        &[&["#....#"], &["Title = \"Last cave\""]],
    );
    let above = project.json("import world.ldtk --mode gauntlet --out ../above", 0);
    assert_eq!(above["levels"][0]["walls"], 14);
    let report = project.json("check world.ldtk --quick", 0);
    assert_eq!(report["levels"].as_array().unwrap().len(), 2);
}

#[test]
fn what_cannot_be_imported_is_refused_by_name_and_no_level_is_overwritten() {
    let project = Project::with(CAVE, "");
    fs::write(project.file(LEVEL), "mine").unwrap();
    assert_eq!(
        project.json(IMPORT, 0)["levels"][0]["file"],
        "data/levels/re/cave_2.rgs"
    );
    assert_eq!(fs::read_to_string(project.file(LEVEL)).unwrap(), "mine");

    let level = fs::read(project.file("data/levels/re/cave_2.rgs")).unwrap();
    project.edit("maps/cave.tmx", "orthogonal", "isometric");
    let refusal = project.refusal(IMPORT);
    assert!(
        refusal.contains("cave.tmx") && refusal.contains("isometric"),
        "{refusal}"
    );
    project.save(CAVE, "");
    project.edit(
        "data/levels/re/cave_2.import",
        "\"version\": 1",
        "\"version\": 2",
    );
    assert!(
        project
            .refusal(IMPORT)
            .contains("cave_2.import: it is of version 2")
    );
    assert!(fs::read(project.file("data/levels/re/cave_2.rgs")).unwrap() == level);
}

#[test]
fn a_level_that_was_imported_with_the_first_format_still_follows_its_source() {
    let project = Project::with(CAVE, &(start_and_goal() + &object(3, "Ladder", (4, 6), "")));
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/cave_v1.import");
    let record = check::import::Record::read(fixture.as_ref()).unwrap();
    fs::write(project.file(LEVEL), record.imported().unwrap()).unwrap();
    fs::copy(fixture, project.file("data/levels/re/cave.import")).unwrap();
    project.edit(LEVEL, "Name<str:\"Goal\"", "Name<str:\"Way out\"");
    assert_eq!(project.json(IMPORT, 0)["levels"][0]["file"], LEVEL);
    project.has_lines(LEVEL, &[&["13, 1", "Way out"], &["4, 1", "re/spring"]]);
}

#[test]
fn a_level_stays_with_a_source_that_grows_upwards_moves_or_loses_its_picture() {
    let project = Project::with(CAVE, &start_and_goal());
    project.json(IMPORT, 0);
    project.edit(LEVEL, "Name<str:\"Goal\"", "Name<str:\"Way out\"");
    let rows = ["................"; 3]
        .into_iter()
        .chain(CAVE.split_whitespace());
    let grown = String::from_iter(rows.map(|it| format!("..{it} ")));
    project.save(
        &grown,
        &(object(1, "Player", (4, 9), "") + &object(2, "Exit", (15, 9), "")),
    );
    project.json(IMPORT, 0);
    project.has_lines(LEVEL, &[&["2, 1  Hero"], &["13, 1  Way out"]]);

    project.edit("maps/cave.tmx", "\n", "\r\n");
    project.json("check data/levels/re/cave.import", 0);
    fs::rename(
        project.file("maps/cave.tmx"),
        project.file("maps/grotto.tmx"),
    )
    .unwrap();
    let again = IMPORT.replace("cave", "grotto");
    assert_eq!(project.json(&again, 0)["levels"][0]["file"], LEVEL);

    let level = fs::read(project.file(LEVEL)).unwrap();
    fs::remove_file(project.file("maps/rock.png")).unwrap();
    assert!(project.refusal(&again).contains("rock.png"));
    assert!(fs::read(project.file(LEVEL)).unwrap() == level);
    let report = project.json("check maps/grotto.tmx --quick --mode gauntlet", 1);
    assert!(report["problems"].to_string().contains("rock.png"));
}

#[test]
fn spawns_lines_and_flags_are_taken_as_people_mean_them() {
    let spawn = |id, name: &str, column| {
        object(id, "Spawn", (column, 6), "").replace(" type", &format!(" name=\"{name}\" type"))
    };
    let objects = [
        spawn(1, "Coin", 4),
        spawn(2, "Player", 2),
        spawn(3, "Player", 3),
        "<object id=\"4\" type=\"Spikes\" x=\"72\" y=\"52\"><polyline points=\"0,0 24,0\"/></object>".into(),
        object(5, "Ledge", (5, 3), &properties(&[("oneway", "bool", "true")])),
    ];
    let project = Project::with(CAVE, &objects.concat());
    project.edit("maps/cave.tmx", "\"Background\"", "\"Below Player\"");
    let report = project.json(IMPORT, 0);
    assert_eq!(report["levels"][0]["things"], 6, "{report}");
    assert!(report["remarks"].to_string().contains("2 starts"));
    project.has_lines(
        LEVEL,
        &[
            &["2, 1  Hero"],
            &["4, 1", "coin"],
            &["11, 1", "live_block"],
            &["5, 4", "one_way"],
        ],
    );
}
