//! New level, and the palette's tools.

use crate::designer::{Designer, Project, content, named, widget};
use fyrox::gui::message::{KeyCode, KeyboardModifiers};
use fyrox::scene::{node::Node, tilemap::TileMap};
use props::{Lock, Patrol, Teleporter};
use re::Gate;
use sim::Terrain;
use sim::declared::copy_of;
use sim::space::Vec2;

pub const RE: &str = "data/templates/new/re.rgs";
pub const GAUNTLET: &str = "data/templates/new/gauntlet.rgs";

impl Designer {
    pub fn is_wall(&self, x: i32, y: i32) -> bool {
        self.with(move |editor| {
            Terrain::read(content(editor).graph)
                .unwrap()
                .is_wall_at(Vec2::new(-x as f32, y as f32))
        })
    }

    /// Every node's name, place and links, and every tile.
    pub fn level(&self) -> Vec<String> {
        self.with(|editor| {
            let describe = |node: &Node| {
                let tiles = node.cast::<TileMap>().and_then(TileMap::tiles);
                let mut tiles: Vec<_> =
                    tiles.map_or_else(Vec::new, |tiles| tiles.data_ref().iter().collect());
                tiles.sort_by_key(|(at, _)| (at.x, at.y));
                let (plates, travel) = (
                    copy_of::<Gate>(node).map(|gate| gate.plates.to_vec()),
                    copy_of::<Patrol>(node).map(|patrol| *patrol.travel),
                );
                let (keys, partner) = (
                    copy_of::<Lock>(node).map(|lock| lock.keys.to_vec()),
                    copy_of::<Teleporter>(node).map(|it| *it.partner),
                );
                format!(
                    "{} {} {plates:?} {travel:?} {keys:?} {partner:?} {tiles:?}",
                    node.name(),
                    node.global_position()
                )
            };
            let mut nodes: Vec<_> = content(editor).nodes().map(describe).collect();
            nodes.sort();
            nodes
        })
    }

    /// Uses a tool, and makes sure that one undo takes all of it back, and one redo repeats it.
    pub fn one_step(&self, tool: &'static [&'static str], from: (i32, i32), to: (i32, i32)) {
        self.press(tool);
        let before = self.level();
        self.drag(from, to);
        let after = self.level();
        assert!(after != before, "{tool:?} did nothing");
        self.ctrl(KeyCode::KeyZ);
        assert!(self.level() == before, "{tool:?} was not undone");
        self.ctrl(KeyCode::KeyY);
        assert!(self.level() == after, "{tool:?} was not redone");
    }

    /// Saves with Ctrl+S, and gives the file's lines in a fixed order, without the editor's own state.
    pub fn save(&self) -> Vec<String> {
        self.ctrl(KeyCode::KeyS);
        let file = self.with(|editor| {
            editor
                .scenes
                .current_scene_entry_ref()
                .path
                .clone()
                .unwrap()
        });
        let (mut lines, chunks) = crate::resave::content(&file);
        lines.extend(chunks);
        lines
    }

    /// The name of each teleporter's partner, if it has one.
    pub fn partners(&self) -> Vec<String> {
        self.with(|editor| {
            let level = content(editor);
            let name = |it: Teleporter| match it.partner.is_some() {
                true => level.graph[*it.partner].name_owned(),
                false => String::new(),
            };
            level.nodes().filter_map(copy_of).map(name).collect()
        })
    }

    pub fn plates_of(&self, gate: &'static str) -> Vec<String> {
        self.with(|editor| {
            let plates = copy_of::<Gate>(named(editor, gate)).unwrap().plates;
            plates
                .iter()
                .map(|&plate| content(editor).graph[plate].name_owned())
                .collect()
        })
    }
}

#[test]
fn new_level_makes_a_listed_level_of_each_mode_and_never_overwrites() {
    Project::new().edit(RE, |designer| {
        let create = |mode| {
            designer.press(&["Level", "New level"]);
            designer.press(mode);
            designer.type_into(|ui| widget(ui, &["Level name"]).unwrap(), "My Cellar");
            designer.press(&["Create"]);
        };
        for (button, mode, file) in [
            (
                &["Gauntlet"],
                "gauntlet",
                "data/levels/gauntlet/my_cellar.rgs",
            ),
            (
                &["Turtle Run"],
                "turtle",
                "data/levels/turtle/my_cellar.rgs",
            ),
            (&["Wordsmith"], "words", "data/levels/words/my_cellar.rgs"),
            (&["/re/"], "re", "data/levels/re/my_cellar.rgs"),
        ] {
            create(button);
            designer.wait_for_tab(file);
            assert!(
                designer
                    .read(&["Warnings"])
                    .unwrap()
                    .contains("No warnings")
            );
            let listed = sim::mode::level_files(game::ROSTER.named(mode).unwrap());
            assert_eq!(listed.last().unwrap().to_str(), Some(file));
            assert!(
                std::fs::read_to_string(file)
                    .unwrap()
                    .contains("Title[Value<str:\"My Cellar\">")
            );
            assert!(std::fs::exists(format!("{file}.meta")).unwrap());
        }
        let levels = sim::mode::level_files(&re::Re);
        create(&["/re/"]);
        assert!(
            designer
                .read(&["Name problem"])
                .unwrap()
                .contains("already has that name")
        );
        assert_eq!(sim::mode::level_files(&re::Re), levels);
    });
}

#[test]
fn each_tool_is_one_step_to_undo() {
    Project::new().edit(RE, |designer| {
        designer.one_step(&["Palette", "Wall"], (12, 4), (12, 7));
        assert!((4..=7).all(|y| designer.is_wall(12, y)) && !designer.is_wall(12, 8));
        designer.one_step(&["Palette", "Erase"], (12, 7), (12, 6));
        assert!(designer.is_wall(12, 5) && !designer.is_wall(12, 6));
        designer.one_step(&["Palette", "Decoration"], (4, 4), (5, 4));

        designer.one_step(&["Palette", "Coin"], (14, 8), (17, 9));
        assert_eq!(
            designer.selected(),
            ["Coin 2", "Coin 3", "Coin 4", "Coin 5"]
        );
        assert_eq!(designer.tile_of("Coin 5"), (17, 8));
        designer.one_step(&["Palette", "Erase"], (14, 8), (16, 8));
        designer.one_step(&["Palette", "Select"], (17, 8), (19, 10));
        assert_eq!(designer.tile_of("Coin 5"), (19, 10));

        // A live block takes a wall's place, and a second hero is the first one moved.
        designer.one_step(&["Palette", "Live block"], (15, 3), (18, 3));
        assert!(designer.with(|editor| {
            named(editor, "Walls")
                .cast::<TileMap>()
                .unwrap()
                .tile_handle([16, 3].into())
                .is_none()
        }));
        designer.one_step(&["Palette", "Hero"], (2, 4), (2, 4));
        assert_eq!(
            (designer.selected(), designer.tile_of("Hero")),
            (vec!["Hero".into()], (2, 4))
        );

        designer.one_step(&["Palette", "Moving saw"], (22, 9), (22, 9));
        designer.one_step(&["Palette", "Select"], (22, 12), (25, 10));
        let travel = designer
            .with(|editor| copy_of::<Patrol>(named(editor, "Moving saw")).map(|it| *it.travel));
        assert_eq!(travel, Some(Vec2::new(3.0, 1.0)));
        assert!(
            designer
                .read(&["Warnings"])
                .unwrap()
                .contains("No warnings")
        );
    });
}

#[test]
fn floor_carves_a_room_and_shift_fills_a_rectangle() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.hold(KeyboardModifiers {
            shift: true,
            ..Default::default()
        });
        designer.press(&["Palette", "Floor"]);
        designer.drag((29, 7), (32, 9));
        assert!(!designer.is_wall(29, 8) && !designer.is_wall(32, 7) && designer.is_wall(29, 10));
        assert!(
            designer
                .read(&["Warnings"])
                .unwrap()
                .contains("gap in the outer wall")
        );
        designer.hold(KeyboardModifiers::default());
        designer.ctrl(KeyCode::KeyZ);
        assert!(
            designer
                .read(&["Warnings"])
                .unwrap()
                .contains("No warnings")
        );
        designer.one_step(&["Palette", "Wall"], (20, 4), (23, 5));
    });
}

#[test]
fn undo_in_the_middle_of_a_stroke_drops_the_stroke() {
    Project::new().edit(RE, |designer| {
        let before = designer.level();
        designer.press(&["Palette", "Wall"]);
        designer.start_drag((12, 4), (12, 7));
        assert!(designer.is_wall(12, 6));
        designer.ctrl(KeyCode::KeyZ);
        assert!(designer.level() == before);
    });
}

#[test]
fn a_copied_plate_and_gate_are_linked_to_each_other() {
    Project::new().edit(RE, |designer| {
        designer.one_step(&["Palette", "Plate"], (12, 4), (12, 4));
        designer.one_step(&["Palette", "Gate"], (18, 4), (18, 4));
        assert!(
            designer
                .read(&["Warnings"])
                .unwrap()
                .contains("No plate opens this gate")
        );
        designer.one_step(&["Palette", "Link"], (12, 4), (18, 5));
        designer.press(&["Palette", "Select"]);
        designer.drag((10, 9), (20, 3));
        designer.ctrl(KeyCode::KeyC);
        designer.ctrl(KeyCode::KeyV);
        designer.click((17, 6));
        designer.ctrl(KeyCode::KeyZ);
        designer.ctrl(KeyCode::KeyY);
        assert_eq!(designer.plates_of("Gate"), ["Plate"]);
        assert_eq!(designer.plates_of("Gate 2"), ["Plate 2"]);
        assert_eq!(designer.tile_of("Gate 2"), (20, 4));

        // A gate copied alone keeps the plate that it had.
        designer.click((18, 5));
        designer.ctrl(KeyCode::KeyC);
        designer.ctrl(KeyCode::KeyV);
        designer.click((22, 4));
        assert_eq!(designer.plates_of("Gate 3"), ["Plate"]);
        assert!(
            designer
                .read(&["Warnings"])
                .unwrap()
                .contains("No warnings")
        );

        designer.one_step(&["Palette", "Erase"], (12, 4), (12, 4));
        assert!(designer.plates_of("Gate").is_empty());
    });
}

#[test]
fn the_link_tool_pairs_teleporters_and_gives_a_lock_its_key() {
    Project::new().edit(RE, |designer| {
        let warnings = || designer.read(&["Warnings"]).unwrap();
        for x in [10, 13, 16] {
            designer.one_step(&["Palette", "Teleporter"], (x, 4), (x, 4));
        }
        assert!(warnings().contains("This teleporter has no partner"));
        designer.one_step(&["Palette", "Link"], (10, 4), (13, 4));
        assert_eq!(designer.partners(), ["Teleporter 2", "Teleporter", ""]);
        designer.one_step(&["Palette", "Link"], (16, 4), (13, 4));
        assert_eq!(designer.partners(), ["", "Teleporter 3", "Teleporter 2"]);
        designer.one_step(&["Palette", "Erase"], (10, 4), (10, 4));

        designer.one_step(&["Palette", "Key"], (10, 4), (10, 4));
        designer.one_step(&["Palette", "Lock"], (19, 4), (19, 4));
        assert!(warnings().contains("No key opens this lock"));
        designer.one_step(&["Palette", "Link"], (10, 4), (19, 4));
        assert!(warnings().contains("No warnings"), "{}", warnings());
    });
}

#[test]
fn a_click_on_a_warning_selects_its_node() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.press(&["Palette", "Wall"]);
        let (x, y) = designer.tile_of("Coin 3");
        designer.click((x, y));
        assert!(
            designer
                .read(&["Warnings"])
                .unwrap()
                .contains(&format!("Coin 3 at {x}, {y}: It is inside a wall"))
        );
        designer.press(&["Warnings", "Warning"]);
        assert_eq!(designer.selected(), ["Coin 3"]);
    });
}
