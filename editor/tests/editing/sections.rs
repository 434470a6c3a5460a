//! Moving, copying, mirroring and stretching whole sections.

use crate::designer::{Designer, Project, content, named, widget};
use crate::palette::{GAUNTLET, RE};
use fyrox::gui::message::KeyCode;
use fyrox::scene::{dim2::rectangle::Rectangle, tilemap::TileMap};
use fyroxed_base::scene::GameScene;
use props::{Conveyor, Patrol};
use rules::autotile::Neighbours;
use rules::grid::Cell;
use sim::declared::copy_of;
use sim::space::{Vec2, tile_of};
use workshop::level::view::position;

pub type Tile = (i32, i32);

/// Around all that [`Designer::build_machine`] makes.
const MACHINE: [Tile; 2] = [(10, 4), (19, 9)];

impl Designer {
    pub fn select(&self, [from, to]: [Tile; 2]) {
        self.press(&["Palette", "Select"]);
        // A drag that starts on a thing or in the last box would move that.
        self.key(KeyCode::Escape, false);
        self.drag(from, to);
    }

    /// Makes sure that one undo takes all of `work` back, and one redo repeats it.
    pub fn in_one_step(&self, work: impl FnOnce()) {
        let before = self.level();
        work();
        let after = self.level();
        assert!(after != before, "it did nothing");
        self.ctrl(KeyCode::KeyZ);
        assert!(self.level() == before, "it was not undone");
        self.ctrl(KeyCode::KeyY);
        assert!(self.level() == after, "it was not redone");
    }

    /// The tiles of one map in a box, from its top row down, with `#` for each that is there.
    pub fn drawn(&self, map: &'static str, [low, high]: [Tile; 2]) -> Vec<String> {
        self.with(move |editor| {
            let map = named(editor, map).cast::<TileMap>().unwrap();
            let mark = |x, y| map.tile_handle([x, y].into()).map_or('.', |_| '#');
            let row = |y| (low.0..=high.0).map(|x| mark(x, y)).collect();
            (low.1..=high.1).rev().map(row).collect()
        })
    }

    pub fn has_no_warnings(&self) {
        let warnings = self.read(&["Warnings"]).unwrap();
        assert!(warnings.contains("No warnings"), "{warnings}");
    }

    fn has(&self, name: &'static str) -> bool {
        self.with(move |editor| content(editor).nodes().any(|it| it.name() == name))
    }

    fn travel_of(&self, name: &'static str) -> Vec2 {
        self.with(|editor| *copy_of::<Patrol>(named(editor, name)).unwrap().travel)
    }

    /// Every wall has the edges, and every floor the shadow, that its neighbours call for.
    fn has_fitting_tiles(&self) {
        let misfits = self.with(|editor| {
            let tiles = |name| {
                let map = content(editor).nodes().find(|it| it.name() == name)?;
                Some(map.cast::<TileMap>()?.tiles()?.data_ref().clone())
            };
            let (walls, floor) = (tiles("Walls").unwrap(), tiles("Floor").unwrap_or_default());
            let mut bounds = fyrox::scene::tilemap::OptionTileRect::default();
            walls.iter().for_each(|(at, _)| bounds.push(at));
            let is_wall = |it| walls.get(position(it)).is_some() || !bounds.contains(position(it));
            let edges = walls.iter().filter(|&(at, tile)| {
                let fitting = Neighbours::of(Cell { x: at.x, y: at.y }, is_wall).pictures();
                !fitting.into_iter().any(|it| tile_of(it) == tile)
            });
            let shadows = floor.iter().filter(|&(at, tile)| {
                let is_shaded = [6, 7].map(tile_of).contains(&tile);
                let is_below_wall = walls.get([at.x, at.y + 1].into()).is_some();
                walls.get(at).is_none() && is_shaded != is_below_wall
            });
            Vec::from_iter(edges.chain(shadows).map(|(at, _)| (at.x, at.y)))
        });
        assert_eq!(misfits, []);
    }

    /// A step, a tuft, a plate with its gate, a belt, a saw that goes right, and two hints.
    fn build_machine(&self) {
        let uses: [(&[&str], _, _); 10] = [
            (&["Palette", "Wall"], (11, 7), (13, 7)),
            (&["Palette", "Decoration"], (11, 8), (11, 8)),
            (&["Palette", "Plate"], (12, 4), (12, 4)),
            (&["Palette", "Gate"], (18, 4), (18, 4)),
            (&["Palette", "Link"], (12, 4), (18, 5)),
            (&["Palette", "Conveyor right"], (15, 6), (15, 6)),
            (&["Palette", "Moving saw"], (14, 9), (14, 9)),
            (&["Palette", "Select"], (14, 12), (17, 9)),
            (&["Palette", "Bot hint"], (13, 4), (13, 4)),
            (&["Palette", "Bot hint"], (16, 4), (16, 4)),
        ];
        for (tool, from, to) in uses {
            self.press(tool);
            self.drag(from, to);
        }
    }

    fn hints(&self) -> Vec<i32> {
        self.with(|editor| {
            let hints = content(editor).with::<re::BotHint>();
            Vec::from_iter(hints.map(|it| sim::space::tile_at(sim::space::place_of(it)).x))
        })
    }
}

#[test]
fn a_box_drags_terrain_decoration_and_things_together() {
    Project::new().edit(RE, |designer| {
        designer.build_machine();
        designer.select(MACHINE);
        let readout = designer.read(&["Tools"]).unwrap();
        assert!(
            readout.contains("19, 9") && readout.contains("10 by 6"),
            "{readout}"
        );

        let before = designer.level();
        designer.start_drag((14, 5), (17, 7));
        assert!(designer.is_wall(16, 9), "it shows under the cursor");
        designer.key(KeyCode::Escape, false);
        assert!(designer.level() == before);

        designer.in_one_step(|| designer.drag((14, 5), (17, 7)));
        let step = ["........", "....###.", "........", "........"];
        assert_eq!(designer.drawn("Walls", [(10, 7), (17, 10)]), step);
        assert_eq!(
            designer.drawn("Decor", [(11, 8), (14, 10)]),
            ["...#", "....", "...."]
        );
        assert_eq!(designer.tile_of("Gate"), (21, 6));
        assert_eq!(designer.plates_of("Gate"), ["Plate"]);
        designer.has_fitting_tiles();

        designer.in_one_step(|| designer.key(KeyCode::ArrowLeft, false));
        assert_eq!(designer.tile_of("Plate"), (14, 6));
        designer.in_one_step(|| designer.key(KeyCode::Delete, false));
        assert!(!designer.has("Gate") && !designer.is_wall(14, 9));
    });
}

#[test]
fn a_section_does_no_harm_to_what_it_is_nudged_across() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.press(&["Palette", "Wall"]);
        designer.drag((20, 4), (20, 6));
        designer.click((18, 5));
        designer.select([(17, 4), (18, 5)]);
        for _ in 0..5 {
            designer.key(KeyCode::ArrowRight, false);
        }
        let (area, walls) = ([(17, 4), (23, 6)], ["...#...", "...#..#", "...#..."]);
        assert_eq!(designer.drawn("Walls", area), walls);
        assert_eq!(designer.drawn("Floor", area), ["#######"; 3]);
        designer.has_fitting_tiles();
        designer.in_one_step(|| designer.press(&["Tools", "Flip"]));
        assert!(designer.is_wall(23, 4) && !designer.is_wall(23, 5));
        designer.has_fitting_tiles();
    });
}

#[test]
fn paths_conveyors_and_hints_turn_with_a_mirror() {
    Project::new().edit(RE, |designer| {
        designer.build_machine();
        let belt = |name: &'static str| {
            designer.with(move |editor| {
                let belt = copy_of::<Conveyor>(named(editor, name)).unwrap();
                let picture = content(editor).graph[*belt.picture]
                    .cast::<Rectangle>()
                    .unwrap();
                let frame = picture.uv_rect();
                (
                    belt.velocity.x,
                    frame.position.y / frame.size.y,
                    picture.is_flip_x(),
                )
            })
        };
        assert_eq!(belt("Conveyor right"), (3.0, 0.0, false));
        designer.select(MACHINE);
        designer.in_one_step(|| designer.key(KeyCode::KeyH, false));
        assert_eq!(designer.drawn("Walls", [(10, 7), (19, 7)]), ["......###."]);
        assert_eq!(designer.drawn("Decor", [(10, 8), (19, 8)]), ["........#."]);
        assert_eq!(
            [designer.tile_of("Gate"), designer.tile_of("Plate")],
            [(11, 4), (17, 4)]
        );
        assert_eq!(designer.plates_of("Gate"), ["Plate"]);
        assert_eq!(designer.travel_of("Moving saw"), Vec2::new(-3.0, 0.0));
        assert_eq!(belt("Conveyor left"), (-3.0, 1.0, false));
        assert_eq!(
            designer.hints(),
            [13, 16],
            "the hero still comes from the left"
        );
        designer.has_fitting_tiles();
    });
}

#[test]
fn a_section_pastes_into_another_level_and_another_editor_of_its_mode() {
    const OTHER: &str = "data/levels/re/2_sawmill.rgs";
    let project = Project::new();
    project.edit(RE, |designer| {
        designer.build_machine();
        designer.select([(1, 9), (19, 4)]);
        designer.in_one_step(|| designer.ctrl(KeyCode::KeyX));
        assert!(!designer.has("Hero") && !designer.has("Gate"));

        designer.open(GAUNTLET);
        designer.ctrl(KeyCode::KeyV);
        let refusal = designer.read(&["It cannot be pasted"]).unwrap();
        assert!(refusal.contains("another mode"), "{refusal}");
    });
    project.edit(OTHER, |designer| {
        designer.ctrl(KeyCode::KeyV);
        designer.key(KeyCode::KeyH, false);
        designer.in_one_step(|| designer.click((10, 23)));
        assert_eq!(designer.drawn("Walls", [(6, 23), (10, 23)]), [".###."]);
        assert_eq!(designer.plates_of("Gate 2"), ["Plate 2"]);
        assert_eq!(designer.plates_of("Gate"), ["Plate"]);
        assert_eq!(designer.tile_of("Gate 2"), (2, 20));
        assert!(!designer.has("Hero 2"), "a level has one hero");
        designer.has_fitting_tiles();
        designer.save();
    });
    project.edit(OTHER, |it| assert_eq!(it.plates_of("Gate 2"), ["Plate 2"]));
}

#[test]
fn a_duplicate_has_its_own_links_and_leaves_the_clipboard_alone() {
    Project::new().edit(RE, |designer| {
        for x in [10, 13] {
            designer.one_step(&["Palette", "Teleporter"], (x, 4), (x, 4));
        }
        designer.one_step(&["Palette", "Link"], (10, 4), (13, 4));
        designer.select([(8, 7), (14, 4)]);
        designer.ctrl(KeyCode::KeyD);
        designer.in_one_step(|| designer.click((19, 6)));
        let partners = ["Teleporter 2", "Teleporter", "Teleporter 4", "Teleporter 3"];
        assert_eq!(designer.partners(), partners);
        assert!(!rules::files::home().join("clipboard.rgs").exists());
    });
}

#[test]
fn all_beyond_a_cut_moves_and_paths_across_it_stretch() {
    Project::new().edit(RE, |designer| {
        designer.build_machine();
        let (goal, hero) = (designer.tile_of("Goal"), designer.tile_of("Hero"));
        designer.key(KeyCode::KeyC, false);
        designer.in_one_step(|| designer.drag((16, 12), (36, 12)));
        assert_eq!(designer.tile_of("Goal"), (goal.0 + 20, goal.1));
        assert_eq!(
            [designer.tile_of("Hero"), designer.tile_of("Gate")],
            [hero, (38, 4)]
        );
        assert_eq!(designer.travel_of("Moving saw"), Vec2::new(23.0, 0.0));
        let ground = [".".repeat(24), "#".repeat(24)];
        assert_eq!(designer.drawn("Walls", [(14, 3), (37, 4)]), ground);
        designer.has_fitting_tiles();
        designer.has_no_warnings();

        // This takes the saw's far end and the gate.
        designer.in_one_step(|| designer.drag((39, 12), (36, 12)));
        assert!(!designer.has("Gate"));
        assert_eq!(designer.travel_of("Moving saw"), Vec2::new(21.0, 0.0));

        designer.key(KeyCode::KeyR, false);
        designer.in_one_step(|| designer.drag((5, 7), (5, 10)));
        assert_eq!(designer.tile_of("Moving saw"), (14, 12));
        assert_eq!(designer.drawn("Walls", [(0, 7), (1, 9)]), ["#."; 3]);
        assert!(designer.is_wall(12, 10) && !designer.is_wall(12, 7));

        designer.key(KeyCode::KeyC, false);
        designer.in_one_step(|| designer.drag((hero.0 + 1, 12), (hero.0 - 1, 12)));
        assert_eq!(
            designer.tile_of("Hero"),
            (hero.0 - 1, hero.1),
            "it steps aside"
        );
    });
}

#[test]
fn a_longer_corridor_keeps_its_walls_and_floor() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.press(&["Tools", "Columns"]);
        designer.in_one_step(|| designer.drag((20, 8), (32, 8)));
        designer.press(&["Tools", "Rows"]);
        designer.in_one_step(|| designer.drag((20, 11), (20, 15)));
        assert_eq!(
            designer.drawn("Floor", [(20, 9), (31, 15)]),
            ["############"; 7]
        );
        designer.has_fitting_tiles();
        designer.has_no_warnings();
    });
}

#[test]
fn a_stamp_is_kept_in_the_palette_of_its_mode() {
    const FILE: &str = "data/stamps/re/gate_trap.rgs";
    let project = Project::new();
    project.edit(RE, |designer| {
        designer.build_machine();
        designer.select(MACHINE);
        for _ in 0..2 {
            // The second time, the key must not go into the closed window's field.
            designer.key(KeyCode::KeyT, false);
            designer.type_into(|ui| widget(ui, &["Stamp name"]).unwrap(), "Gate trap");
            designer.press(&["Stamp window", "Save"]);
        }
        assert!(
            designer
                .read(&["Stamp problem"])
                .unwrap()
                .contains("already")
        );
        assert!(designer.read(&["Palette"]).unwrap().contains("Gate trap"));
    });
    assert!(std::fs::exists(format!("{FILE}.meta")).unwrap());
    let mut check =
        std::process::Command::new(desktop_tests::built("executor", "keepsake").unwrap());
    let output = check.args(["check", FILE]).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    std::fs::write("data/stamps/re/torn.rgs", "FTAX").unwrap();
    project.edit(RE, |designer| {
        designer.press(&["Palette", "Gate trap"]);
        designer.in_one_step(|| designer.click((10, 7)));
        designer.in_one_step(|| designer.click((20, 7)));
        assert_eq!(designer.plates_of("Gate 2"), ["Plate 2"]);
        assert_eq!(
            designer.drawn("Walls", [(5, 7), (19, 7)]),
            [".###.......###."]
        );
        designer.press(&["Palette", "torn"]);
        assert!(
            designer
                .read(&["It cannot be pasted"])
                .unwrap()
                .contains("torn.rgs")
        );
        designer.open(GAUNTLET);
        assert!(!designer.read(&["Palette"]).unwrap().contains("Gate trap"));
    });
}

#[test]
fn a_stamp_of_version_1_is_put_down_whole() {
    let project = Project::new();
    std::fs::create_dir_all("data/stamps/re").unwrap();
    std::fs::write("data/stamps/re/old.rgs", include_bytes!("stamp_v1.rgs")).unwrap();
    project.edit(RE, |designer| {
        designer.press(&["Palette", "Gate trap"]);
        designer.click((15, 7));
        assert_eq!(designer.drawn("Walls", [(10, 7), (14, 7)]), [".###."]);
        assert_eq!(designer.plates_of("Gate"), ["Plate"]);
        assert_eq!(designer.travel_of("Moving saw"), Vec2::new(3.0, 0.0));
    });
}

#[test]
fn a_signpost_points_the_other_way_in_a_mirror() {
    Project::new().edit("data/levels/re/2_sawmill.rgs", |designer| {
        let points_right = |x: i32| {
            designer.with(move |editor| {
                let map = named(editor, "Decor").cast::<TileMap>().unwrap();
                let (tile, set) = (map.tile_handle([x, 5].into()), map.tile_set().unwrap());
                let picture = set
                    .data_ref()
                    .get_tile_bounds(tile.unwrap().into())
                    .unwrap();
                picture.bounds.left_top_corner.x < picture.bounds.right_top_corner.x
            })
        };
        designer.select([(6, 7), (7, 5)]);
        designer.key(KeyCode::KeyH, false);
        assert!(!points_right(7));
        designer.key(KeyCode::KeyH, false);
        assert!(points_right(6));
    });
}

#[test]
fn links_from_outside_come_back_after_a_cut_and_stay_with_the_original_after_a_copy() {
    Project::new().edit(RE, |designer| {
        designer.build_machine();
        for x in [9, 22] {
            designer.one_step(&["Palette", "Teleporter"], (x, 4), (x, 4));
        }
        designer.one_step(&["Palette", "Link"], (9, 4), (22, 4));
        for key in [KeyCode::KeyX, KeyCode::KeyC] {
            designer.select([(8, 7), (12, 4)]);
            designer.ctrl(key);
            designer.ctrl(KeyCode::KeyV);
            designer
                .in_one_step(|| designer.click((10, if key == KeyCode::KeyX { 6 } else { 12 })));
            assert_eq!(designer.plates_of("Gate"), ["Plate"]);
            assert_eq!(designer.partners()[..2], ["Teleporter 3", "Teleporter 2"]);
        }
    });
}

#[test]
fn a_mirror_aims_a_turned_spring_and_leaves_a_lone_thing_where_it_is() {
    Project::new().edit(RE, |designer| {
        designer.one_step(&["Palette", "Spring"], (14, 8), (14, 8));
        designer.with(|editor| {
            let spring = named(editor, "Spring").handle();
            let tab = editor.scenes.current_scene_controller_ref();
            let scene = tab.downcast_ref::<GameScene>().unwrap().scene;
            let spring = &mut editor.engine.scenes[scene].graph[spring];
            spring.set_rotation_z(std::f32::consts::FRAC_PI_4);
            spring.local_transform_mut().offset([0.5, 0.5, 0.0].into());
        });
        let pose = || {
            designer.with(|editor| {
                let spring = named(editor, "Spring");
                let aim = sim::space::mirror(spring.up_vector().xy());
                (sim::space::place_of(spring), [aim.x > 0.0, aim.y > 0.0])
            })
        };
        let place = Vec2::new(-13.5, 8.5);
        assert_eq!(pose(), (place, [true, true]));
        designer.press(&["Tools", "Flip"]);
        assert_eq!(pose(), (place, [true, false]));
        designer.press(&["Tools", "Mirror"]);
        assert_eq!(pose(), (place, [false, false]));
    });
}

#[test]
fn a_box_goes_when_its_level_is_read_again_or_a_stock_tool_is_taken_up() {
    Project::new().edit(RE, |designer| {
        let readout = || designer.read(&["Tools"]).unwrap();
        designer.select([(12, 4), (16, 2)]);
        designer.key(KeyCode::Digit2, false);
        designer.key(KeyCode::Delete, false);
        assert!(designer.is_wall(14, 3) && !readout().contains("selected"));

        designer.select([(12, 4), (16, 2)]);
        assert!(readout().contains("selected"));
        std::fs::copy("data/levels/re/2_sawmill.rgs", RE).unwrap();
        designer.wait("the new version", |it| {
            content(it).nodes().any(|it| it.name() == "Gate")
        });
        assert!(!readout().contains("selected"));
    });
}
