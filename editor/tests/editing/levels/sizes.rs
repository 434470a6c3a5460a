use super::menu;
use crate::designer::{Project, widget};
use crate::palette::RE;
use check::content::Content;
use check::headless::Headless;
use check::new_level::{Size, create};
use fyrox::gui::message::KeyCode;
use rules::proof::Answer;
use sim::Terrain;
use std::time::Duration;

#[test]
fn new_level_asks_for_a_size_and_names_its_limits() {
    const FILE: &str = "data/levels/gauntlet/wide.rgs";
    Project::new().edit(RE, |designer| {
        designer.press(&["Level", "New level"]);
        designer.press(&["New level window", "Gauntlet"]);
        designer.type_into(|ui| widget(ui, &["Level name"]).unwrap(), "Wide");
        designer.type_into(|ui| widget(ui, &["Level height"]).unwrap(), "25");
        let enter = |width| {
            designer.type_into(|ui| widget(ui, &["Level width"]).unwrap(), width);
            designer.key(KeyCode::Enter, false);
            designer.read(&["Name problem"]).unwrap()
        };
        for (width, problem) in [
            ("29", "from 30 to 1000"),
            ("1001", "from 30 to 1000"),
            ("-5", "whole"),
        ] {
            assert!(enter(width).contains(problem), "{width}");
        }
        assert!(menu("gauntlet").len() == 3 && super::endings(FILE).is_empty());
        enter("60");
        designer.wait_for_tab(FILE);
        let places = ["Hero", "Goal"].map(|thing| designer.tile_of(thing));
        assert_eq!(places, [(3, 12), (56, 12)]);
        assert!(designer.is_wall(59, 12) && !designer.is_wall(58, 12));
        assert!(designer.is_wall(30, 22) && !designer.is_wall(30, 21));
    });
}

#[test]
fn a_new_level_of_any_size_has_no_warnings_and_can_be_cleared() {
    let _project = Project::new();
    let mut game = Headless::new(game::TOOLBOX).unwrap();
    for name in ["gauntlet", "re", "floe"] {
        let mode = game::ROSTER.named(name).unwrap();
        let palette = game::TOOLBOX.palettes().find(|it| it.mode == name).unwrap();
        for (width, height) in [(31, 17), (30, 40), (52, 22), (1000, 250)] {
            let size = Size { width, height };
            let title = size.to_string();
            let file = create(&game.assets(), mode, palette, &title, Some(size)).unwrap();
            let level = game.load(&file).unwrap();
            let walls = Terrain::read(&level.scene.graph).unwrap().walls;
            assert_eq!(
                [walls.width(), walls.height()],
                [width as i32, height as i32]
            );
            let content = Content::of(&level.scene.graph);
            let warnings = game::TOOLBOX.warnings(content, &game.engine.resource_manager);
            assert!(warnings.is_empty(), "{file:?}: {warnings:?}");
            if width == 52 {
                let limit = Duration::from_secs(300);
                let check = game::TOOLBOX.clear_check(&mut game, &level, None, limit, &mut |_| ());
                let answer = check.unwrap().answer;
                assert!(
                    matches!(answer, Answer::Cleared { .. }),
                    "{file:?}: {answer:?}"
                );
            }
        }
        let menu = menu(name);
        assert_eq!(
            menu[menu.len() - 4..],
            ["31_by_17", "30_by_40", "52_by_22", "1000_by_250"]
        );
    }
}
