//! File, Import, and a source that is saved while its level is open.

use crate::designer::{Designer, Project, content, widget};
use crate::palette::RE;
use desktop_tests::maps::{CAVE, object, start_and_goal, write_map};
use fyrox::gui::{dropdown_list::DropdownListMessage, menu::MenuItemMessage, message::KeyCode};
use fyroxed_base::Editor;
use std::fs;

const MAP: &str = "maps/cave.tmx";
const LEVEL: &str = "data/levels/re/cave.rgs";
const STATUS: &[&str] = &["Import window", "Status"];

fn has(name: &'static str) -> impl Fn(&mut Editor) -> bool + Clone {
    move |editor| content(editor).nodes().any(|node| node.name() == name)
}

impl Designer {
    fn open_import(&self) {
        self.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.post(
                widget(ui, &["Import item"]).unwrap(),
                MenuItemMessage::Click,
            );
        });
    }

    fn pick_source(&self, file: &str) {
        self.type_into(|ui| widget(ui, &["Import window", "Source"]).unwrap(), file);
        self.key(KeyCode::Enter, false);
    }
}

#[test]
fn a_map_is_imported_by_its_mapping_and_then_followed_with_unsaved_work_kept() {
    Project::new().edit(RE, |designer| {
        let objects = start_and_goal() + &object(3, "Thorn", (9, 6), "");
        write_map(MAP.as_ref(), CAVE, &objects).unwrap();
        designer.open_import();
        designer.pick_source("maps/none.tmx");
        designer.wait_to_read(STATUS, &["none.tmx"]);
        designer.pick_source(MAP);
        designer.wait_to_read(&["Import window", "Mapping"], &["Thorn"]);
        designer.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.send(
                widget(ui, &["Mapping", "Thorn"]).unwrap(),
                DropdownListMessage::Selection(Some(0)),
            );
        });
        designer.press(&["Import window", "Import"]);
        designer.wait_to_read(STATUS, &["Made 1 level."]);
        designer.press(&["Import window", "Close"]);
        designer.wait_for_tab(LEVEL);
        let record = fs::read_to_string("data/levels/re/cave.import").unwrap();
        assert!(record.contains("\"Thorn\": \"wall\""));

        let imported = fs::read(LEVEL).unwrap();
        designer.ctrl(KeyCode::KeyS);
        designer.with(|_| ());
        assert!(fs::read(LEVEL).unwrap() == imported);

        designer.press(&["Palette", "Spring"]);
        designer.click((4, 1));
        designer.wait("the spring", has("Spring"));
        write_map(
            MAP.as_ref(),
            CAVE,
            &(objects + &object(4, "Coin", (5, 4), "")),
        )
        .unwrap();
        designer.wait("the map's coin", has("Coin"));
        assert_eq!(
            [designer.tile_of("Coin"), designer.tile_of("Spring")],
            [(5, 3), (4, 1)]
        );

        fs::write(MAP, "<map").unwrap();
        designer.wait_to_read(&["The map was not imported"], &["cave.tmx"]);
        assert!(designer.with(has("Coin")));
    });
}
