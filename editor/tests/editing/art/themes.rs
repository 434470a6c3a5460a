use super::{CLEAR, assert_are_sound, assets, balls, draw};
use crate::designer::{Designer, Project, content, named};
use crate::palette::GAUNTLET;
use check::art::theme::Layout;
use check::content::has;
use desktop_tests::wait_until;
use fyrox::gui::message::KeyCode;
use sim::declared::copy_of;
use sim::portrait::Portrait;
use sim::scripts::Music;
use std::collections::HashSet;
use std::path::PathBuf;

const WINDOW: &str = "New theme window";
const STATUS: &[&str] = &[WINDOW, "Status"];
const CREATE: &[&str] = &[WINDOW, "Create"];
const LEVEL: &str = "data/levels/re/1_first_deaths.rgs";

const GRASS: [u8; 4] = [40, 200, 70, 255];
const EARTH: [u8; 4] = [120, 70, 30, 255];
const SKY: [u8; 4] = [250, 180, 130, 255];
const BERRY: [u8; 4] = [200, 0, 200, 255];

/// A 3×3 box of tiles with 24 pixels.
fn walls(name: &str, rim: [u8; 4]) -> PathBuf {
    draw(name, (72, 72), |x, y| {
        if x.min(y) < 4 || x.max(y) >= 68 {
            rim
        } else {
            EARTH
        }
    })
}

impl Designer {
    fn colours(&self) -> HashSet<[u8; 4]> {
        self.with(|editor| {
            let portrait = Portrait::of(content(editor).graph, content(editor).root);
            portrait.wait_for_pictures();
            let picture = portrait.draw(8.try_into().unwrap()).unwrap();
            picture
                .pixels()
                .map(|it| [it[0], it[1], it[2], 255])
                .collect()
        })
    }

    fn shape(&self, maps: &[&'static str]) -> Vec<Vec<String>> {
        maps.iter()
            .map(|it| self.drawn(it, [(-5, -5), (150, 40)]))
            .collect()
    }

    fn change_theme(&self, card: &'static [&'static str]) {
        self.art("Change theme...");
        self.press(card);
    }
}

#[test]
fn a_theme_from_files_elsewhere_dresses_a_level_in_one_step_and_keeps_its_shape() {
    let (project, files) = (Project::new(), assets());
    walls("My walls.PNG", GRASS);
    balls("berries.png", 3, BERRY);
    draw("sky.png", (64, 90), |_, _| SKY);
    project.edit(LEVEL, |designer| {
        let (level, shape, colours) = (
            designer.level(),
            designer.shape(&["Walls", "Decor"]),
            designer.colours(),
        );
        designer.art("New theme...");
        let fields = [
            ("Name", "Wild meadow"),
            ("Walls", "../My walls.PNG"),
            ("Decoration", "../berries.png"),
            ("Backdrop", "../sky.png"),
            ("Music", "data/sounds/music/cave.ogg"),
        ];
        designer.fill_in(WINDOW, &fields);
        designer.wait_to_read(STATUS, &["3×3 box. A tile has 24×24"]);
        assert!(designer.read(&[WINDOW, "Preview"]).unwrap().contains("1+3"));
        designer.in_one_step(|| designer.press(CREATE));
        let themed = designer.colours();
        assert!(
            [GRASS, EARTH, SKY, BERRY]
                .iter()
                .all(|it| themed.contains(it))
        );
        assert!(designer.shape(&["Walls", "Decor"]) == shape);
        designer.has_no_warnings();
        designer.ctrl(KeyCode::KeyZ);
        assert!(designer.colours() == colours);
        designer.ctrl(KeyCode::KeyY);
        let track = designer.with(|editor| {
            let track = copy_of::<Music>(named(editor, "Music")).unwrap().track;
            editor
                .engine
                .resource_manager
                .resource_path((*track).as_ref().unwrap())
        });
        assert_eq!(
            track.unwrap(),
            PathBuf::from("data/themes/wild_meadow/music.ogg")
        );

        designer.in_one_step(|| designer.change_theme(&["Change theme window", "Usual for /re/"]));
        assert!(designer.level() == level && designer.colours() == colours);
        designer.change_theme(&["Change theme window", "Wild meadow"]);
        designer.ctrl(KeyCode::KeyS);
        assert_eq!(
            designer.with(|it| content(it).nodes().filter(|it| has::<Music>(it)).count()),
            2
        );

        std::fs::copy(
            walls("snow.png", [255; 4]),
            "data/themes/wild_meadow/walls_box.png",
        )
        .unwrap();
        wait_until("the painted sheet", || {
            Ok((!designer.colours().contains(&GRASS)).then_some(()))
        })
        .unwrap();
    });
    let mut new = Vec::from_iter(assets().into_iter().filter(|it| !files.contains(it)));
    new.push(LEVEL.into());
    assert_are_sound(&new);
}

#[test]
fn a_template_becomes_a_theme_and_bad_files_leave_nothing_behind() {
    let (project, files) = (Project::new(), assets());
    draw("blank.png", (48, 48), |_, _| CLEAR);
    draw("odd.png", (50, 35), |_, _| EARTH);
    draw("floor.png", (32, 16), |_, _| GRASS);
    std::fs::write("../noise.ogg", "not music").unwrap();
    project.edit(GAUNTLET, |designer| {
        let (shape, refusal) = (
            designer.shape(&["Walls", "Floor"]),
            |fields: &[_], words| {
                designer.fill_in(WINDOW, fields);
                designer.press(CREATE);
                designer.wait_to_read(STATUS, &[words]);
            },
        );
        designer.art("New theme...");
        refusal(&[("Name", "?")], "Type a name");
        refusal(
            &[("Name", "Ice"), ("Walls", "../gone.png")],
            "gone.png: there is no such file",
        );
        refusal(
            &[("Walls", "../blank.png")],
            "blank.png: it is all transparent",
        );
        let godot = Layout::ALL
            .iter()
            .position(|it| it.id == "47-godot")
            .unwrap();
        designer.pick_from([WINDOW, "Layout"], godot + 1);
        refusal(&[("Walls", "../odd.png")], "do not divide into 12×4 tiles");
        assert!(assets() == files);

        designer.press(&[WINDOW, "Write a template"]);
        designer.wait_to_read(STATUS, &["Paint over data/themes/ice/walls_47-godot.png"]);
        let with_template = assets();
        refusal(&[("Floor", "../odd.png")], "odd.png: its 50×35 pixels");
        refusal(
            &[("Floor", "../floor.png"), ("Music", "../noise.ogg")],
            "noise.ogg: ",
        );
        assert!(assets() == with_template);
        designer.fill_in(WINDOW, &[("Music", " ")]);
        designer.press(CREATE);
        assert!(
            designer.colours().contains(&GRASS) && designer.shape(&["Walls", "Floor"]) == shape
        );

        designer.one_step(&["Palette", "Wall"], (10, 5), (13, 5));
        draw(
            "project/data/themes/ice/walls_47-godot.png",
            (192, 64),
            |_, _| BERRY,
        );
        wait_until("the painted template", || {
            Ok(designer.colours().contains(&BERRY).then_some(()))
        })
        .unwrap();
        designer.art("New theme...");
        refusal(&[("Name", "ICE")], "data/themes/ice already has that name");
    });
}
