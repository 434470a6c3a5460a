use crate::designer::Project;
use desktop_tests::{Sandbox, built, wait_until};
use fyrox::gui::message::KeyCode;
use proving_ground::art::AsepriteFile;
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

const LEVEL: &str = "data/levels/re/2_sawmill.rgs";
const CLAY: [u8; 4] = [121, 71, 23, 255];
const MOSS: [u8; 4] = [11, 203, 57, 255];

fn keepsake(project: &Path, words: &[&str]) {
    let mut command = Command::new(built("executor", "keepsake").unwrap());
    let output = command.current_dir(project).args(words).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_theme_and_a_thing_from_aseprite_files_show_in_another_copy_of_the_game() {
    Project::new().edit(LEVEL, |designer| {
        let moss = AsepriteFile::new(16).frame(MOSS, 100).frame([255; 4], 100);
        fs::write("../moss.aseprite", moss.bytes()).unwrap();
        fs::write(
            "../clay.aseprite",
            AsepriteFile::new(16).frame(CLAY, 100).bytes(),
        )
        .unwrap();
        let before = fs::read(LEVEL).unwrap();

        designer.art("New theme...");
        designer.fill_in(
            "New theme window",
            &[("Name", "Clay"), ("Walls", "../clay.aseprite")],
        );
        designer.press(&["New theme window", "Create"]);
        designer.art("New thing...");
        designer.fill_in(
            "New thing window",
            &[("Name", "Moss"), ("Picture", "../moss.aseprite")],
        );
        designer.press(&["New thing window", "Decorates"]);
        designer.press(&["New thing window", "Create"]);
        designer.wait_to_read(&["Palette"], &["Moss"]);
        designer.press(&["Palette", "Moss"]);
        designer.click((8, 9));
        designer.ctrl(KeyCode::KeyS);
        wait_until(
            "the save",
            || Ok((fs::read(LEVEL)? != before).then_some(())),
        )
        .unwrap();

        let player = Sandbox::new().unwrap();
        let [pack, seen] = ["clay.keepsake", "seen.png"].map(|it| player.project().join(it));
        keepsake(
            ".".as_ref(),
            &["pack", LEVEL, "--out", pack.to_str().unwrap()],
        );
        keepsake(
            &player.project(),
            &["render", "clay.keepsake", "--out", "seen.png"],
        );
        let picture = image::open(seen).unwrap().into_rgba8();
        let colours: HashSet<_> = picture.pixels().map(|it| it.0).collect();
        assert!(colours.contains(&CLAY) && colours.contains(&MOSS));
    });
}
