//! `keepsake render`.

use desktop_tests::Sandbox;
use image::{RgbImage, imageops::crop_imm};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::fs;
use std::process::{Command, Output};

fn keepsake(sandbox: &Sandbox, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    command.current_dir(sandbox.project()).args(line.split(' '));
    command.env_remove("DISPLAY").output().unwrap()
}

fn render(sandbox: &Sandbox, arguments: &str) -> (Value, RgbImage) {
    let line = format!("render {arguments} --out new/level.png --json");
    let output = keepsake(sandbox, &line);
    assert!(output.status.success(), "{arguments}: {output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let picture = image::open(sandbox.project().join("new/level.png")).unwrap();
    assert_eq!(report["width"], picture.width());
    assert_eq!(report["height"], picture.height());
    (report, picture.into_rgb8())
}

fn sketch(sandbox: &Sandbox, mode: &str, drawing: &str) {
    fs::write(sandbox.project().join("sketch.txt"), drawing).unwrap();
    let line = format!("sketch sketch.txt --mode {mode} --out data/mine.rgs");
    assert!(keepsake(sandbox, &line).status.success());
}

#[test]
fn every_mode_and_a_room_are_drawn_in_our_own_colours() {
    let sandbox = Sandbox::new().unwrap();
    let palette = image::open(sandbox.project().join("data/palette.png")).unwrap();
    let palette: HashSet<_> = palette.into_rgb8().pixels().copied().collect();
    let levels = "gauntlet re turtle words dungeon floe data/rooms/cave/chasm.rgs";
    for level in levels.split(' ') {
        let (report, picture) = render(&sandbox, &format!("{level} --tile-pixels 4"));
        assert_eq!(report["remarks"], json!([]), "{level}");
        let colours: HashSet<_> = picture.pixels().copied().collect();
        assert!(colours.intersection(&palette).count() >= 6, "{level}");
    }
}

#[test]
fn a_level_comes_out_the_right_way_round_with_the_pixels_of_its_sheets() {
    let sandbox = Sandbox::new().unwrap();
    // It has no hero, so it cannot be played.
    sketch(
        &sandbox,
        "gauntlet",
        "#######\n#.....#\n#.#...#\n#.....#\n#.....#\n#######",
    );
    let (report, picture) = render(&sandbox, "data/mine.rgs");
    assert_eq!(
        (picture.dimensions(), &report["corner"]),
        ((112, 96), &json!([0, 0]))
    );
    let sheet = image::open(sandbox.project().join("data/tiles/gauntlet_walls.png")).unwrap();
    let lone_wall = crop_imm(&sheet.into_rgba8(), 0, 0, 16, 16).to_image();
    let is_wall = |&(column, row): &(u32, u32)| {
        let mut solid = lone_wall.enumerate_pixels().filter(|it| it.2[3] == 255);
        solid.all(|(x, y, it)| picture[(16 * column + x, 16 * row + y)].0 == it.0[..3])
    };
    let tiles = (0..42).map(|it| (it % 7, it / 7));
    assert_eq!(Vec::from_iter(tiles.filter(is_wall)), [(2, 2)]);
}

#[test]
fn the_sky_goes_on_behind_all_of_a_large_level() {
    let sandbox = Sandbox::new().unwrap();
    let drawing = format!("G{}@\n{}", "\n".repeat(38), "#".repeat(70));
    sketch(&sandbox, "re", &drawing);
    let (_, picture) = render(&sandbox, "data/mine.rgs");
    assert!(picture.width() == 70 * 16 && picture.height() >= 40 * 16);
    let part = |x, y, height| crop_imm(&picture, x, y, 100, height).to_image();
    let above_ground = picture.height() - 16;
    assert!(part(100, 0, above_ground) == part(580, 0, above_ground));
    let high_up: HashSet<_> = part(100, 0, 300).pixels().map(|it| it.0).collect();
    assert_eq!(high_up.len(), 1, "no star leaves a streak");
    assert!(part(100, 0, 100) != part(100, above_ground - 100, 100));
}

#[test]
fn a_damaged_sheet_and_a_room_that_cannot_be_played_are_drawn_with_a_remark() {
    let sandbox = Sandbox::new().unwrap();
    let (project, room) = (sandbox.project(), "data/rooms/cave/chasm.rgs");
    let (_, whole) = render(&sandbox, "floe");
    fs::write(project.join("data/tiles/floe/walls.png"), "no picture").unwrap();
    let (report, damaged) = render(&sandbox, "floe");
    assert!(report["remarks"][0].to_string().contains("walls.png"));
    assert!(damaged != whole);

    let text = fs::read_to_string(project.join(room)).unwrap();
    let turned = text.replacen(
        "LocalScale[Value<vec3f32:1; 1; 1>",
        "LocalScale[Value<vec3f32:2; 1; 1>",
        3,
    );
    fs::write(project.join(room), turned).unwrap();
    let (report, _) = render(&sandbox, &format!("{room} --tile-pixels 2"));
    assert!(
        report["remarks"][0]
            .to_string()
            .contains("cannot be played")
    );
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_cause_and_nothing_is_lost() {
    let sandbox = Sandbox::new().unwrap();
    let project = sandbox.project();
    fs::write(project.join("old.png"), "kept").unwrap();
    fs::write(project.join("data/cut.rgs"), "FTAX:0;\n__ROOT__[]\n{").unwrap();
    for (arguments, cause) in [
        ("data/cut.rgs --out old.png", "cut.rgs: it is"),
        ("nowhere.rgs --out old.png", "nowhere.rgs"),
        ("data/prefabs/camera.rgs --out old.png", "not a level"),
        ("floe --out old.png --tile-pixels 0", "--tile-pixels"),
        (
            "floe --out old.png --tile-pixels 4000000000",
            "limit is 100000000",
        ),
        ("floe --out data/cut.rgs", "must end in .png"),
        ("floe --out old.png/under.png", "under.png"),
    ] {
        let output = keepsake(&sandbox, &format!("render {arguments}"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(cause), "{arguments}: {said}");
        assert_eq!(output.status.code(), Some(2), "{arguments}");
    }
    assert_eq!(fs::read(project.join("old.png")).unwrap(), b"kept");
}
