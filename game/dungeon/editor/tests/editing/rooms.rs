//! Building one of the dungeon's rooms with the tools.

use crate::checking::STATUS;
use crate::designer::{Designer, Project, content, widget};
use crate::palette::RE;
use check::content::root_of;
use dungeon::{Drawing, RoomMarker};
use dungeon_rules::layout::Layout;
use dungeon_rules::{Height, Tile};
use fyrox::gui::message::KeyCode;
use rules::grid::Cell;
use sim::declared::copy_of;
use std::fs;
use std::path::Path;

const ROOM: &str = "data/rooms/cave/bat_roost.rgs";

impl Designer {
    fn new_room(&self) {
        self.press(&["Level", "New level"]);
        self.press(&["New level window", "Room"]);
        self.press(&["New level window", "Cave"]);
        self.press(&["New level window", "Fight"]);
        self.type_into(|ui| widget(ui, &["Level name"]).unwrap(), "Bat roost");
        self.press(&["Create"]);
        self.wait_for_tab(ROOM);
    }

    fn layout(&self) -> Layout {
        self.with(|editor| {
            let room = content(editor);
            Drawing::read(room.graph, room.root).unwrap().layout
        })
    }

    fn named_enemies(&self) -> Vec<String> {
        self.with(|editor| {
            let markers = content(editor).nodes();
            (markers.filter_map(|node| (*copy_of::<RoomMarker>(node)?.enemy).clone()))
                .filter_map(|enemy| root_of(&enemy, |root| root.name_owned()))
                .collect()
        })
    }

    fn warnings(&self) -> String {
        self.read(&["Warnings"]).unwrap()
    }
}

#[test]
fn a_new_room_is_built_with_the_palette_and_cleared_by_the_bot() {
    Project::new().edit(RE, |designer| {
        designer.new_room();
        assert!(designer.warnings().contains("No warnings"));
        let palette = designer.read(&["Palette"]).unwrap();
        assert!(palette.contains("Stalagmite") && !palette.contains("Pillar"));
        assert!(!palette.contains("Warden"), "a boss is named by its kit");

        designer.one_step(&["Palette", "Ledge"], (1, 12), (6, 12));
        designer.one_step(&["Palette", "High ledge"], (1, 12), (2, 12));
        designer.one_step(&["Palette", "Pit"], (20, 1), (23, 1));
        designer.one_step(&["Palette", "Floor"], (20, 1), (20, 1));
        designer.one_step(&["Palette", "Wall"], (23, 2), (23, 2));
        designer.one_step(&["Palette", "Stalagmite"], (9, 10), (9, 10));
        designer.one_step(&["Palette", "Spikes"], (16, 11), (17, 11));
        designer.one_step(&["Palette", "Door Socket"], (4, 0), (4, 0));
        designer.one_step(&["Palette", "Bat"], (15, 5), (15, 5));
        let layout = designer.layout();
        let tiles = [(2, 12), (3, 12), (20, 1), (21, 1), (23, 1), (23, 2)];
        let floor = |ledges| Tile::Floor(Height(ledges));
        assert_eq!(
            tiles.map(|(x, y)| layout.tiles.get(Cell { x, y }).unwrap()),
            [
                floor(2),
                floor(1),
                floor(0),
                Tile::Pit,
                Tile::Pit,
                Tile::Wall
            ]
        );
        assert_eq!((layout.solids.len(), layout.traps.len()), (1, 2));
        assert_eq!(layout.sockets().len(), 5);

        designer.press(&["Palette", "Slime"]);
        designer.click((6, 4));
        assert_eq!(designer.layout(), layout, "the marker there is used");
        assert_eq!(designer.named_enemies(), ["Slime", "Bat"]);
        designer.ctrl(KeyCode::KeyZ);
        assert_eq!(designer.named_enemies(), ["Bat"]);
        assert!(designer.warnings().contains("No warnings"));

        let answer = designer.clear_check();
        assert!(answer.starts_with("Cleared by the bot"), "{answer}");
        designer.save();
        assert!(!designer.read(STATUS).unwrap().contains("proof"));
        assert!(!Path::new(ROOM).with_extension("replay").exists());
        let saved = fs::read_to_string(ROOM).unwrap();
        let bat = fs::read_to_string("data/prefabs/dungeon/enemies/bat.rgs.meta").unwrap();
        assert!(saved.contains(bat.split('"').nth(1).unwrap()));

        designer.new_room();
        assert!(
            designer
                .read(&["Name problem"])
                .unwrap()
                .contains("already")
        );
        assert_eq!(fs::read_to_string(ROOM).unwrap(), saved);
        designer.press(&["Cancel"]);
        let launched = designer.launch(&["Level", "Play"]);
        assert!(launched.starts_with(&format!("--override-scene {ROOM} ")));
    });
}

#[test]
fn a_rooms_warnings_follow_each_edit_and_select_what_to_change() {
    Project::new().edit(RE, |designer| {
        designer.new_room();
        designer.press(&["Palette", "Pit"]);
        designer.click((18, 4));
        assert!(designer.warnings().contains("is over a pit. Move it"));
        designer.press(&["Warnings", "Warning"]);
        assert_eq!(designer.selected(), ["Enemy Marker 2"]);
        let answer = designer.clear_check();
        assert!(answer.starts_with("Impossible at 18, 4"), "{answer}");

        designer.one_step(&["Palette", "Select"], (18, 4), (16, 4));
        assert!(designer.warnings().contains("No warnings"));
        designer.press(&["Palette", "Wall"]);
        designer.drag((21, 1), (21, 12));
        assert!(designer.warnings().contains("cannot be reached on foot"));
        designer.ctrl(KeyCode::KeyZ);
        designer.one_step(&["Palette", "Erase"], (3, 0), (3, 0));
        assert!(designer.warnings().contains("The outer wall has a gap"));
    });
}

#[test]
fn a_room_has_the_section_tools_and_its_heights_go_along() {
    Project::new().edit(RE, |designer| {
        designer.new_room();
        let ground = |x, y| designer.layout().tiles.get(Cell { x, y }).unwrap();
        designer.one_step(&["Palette", "Pit"], (2, 10), (2, 11));
        designer.one_step(&["Palette", "Ledge"], (3, 11), (3, 11));
        designer.select([(2, 11), (4, 10)]);
        designer.in_one_step(|| designer.key(KeyCode::KeyH, false));
        designer.in_one_step(|| designer.key(KeyCode::ArrowRight, false));
        let [floor, ledge] = [0, 1].map(|ledges| Tile::Floor(Height(ledges)));
        assert_eq!(
            [2, 3, 4, 5].map(|x| ground(x, 11)),
            [floor, floor, ledge, Tile::Pit]
        );

        designer.press(&["Tools", "Pick"]);
        designer.click((4, 11));
        designer.key(KeyCode::KeyG, false);
        designer.in_one_step(|| designer.click((5, 10)));
        assert_eq!([10, 11].map(|y| ground(5, y)), [ledge; 2]);

        let width = designer.layout().tiles.width();
        designer.key(KeyCode::KeyC, false);
        designer.in_one_step(|| designer.drag((9, 11), (11, 11)));
        assert_eq!(
            (designer.layout().tiles.width(), ground(10, 11)),
            (width + 2, floor)
        );
    });
}
