//! Saving changes only what the designer has changed.

use crate::designer::{Designer, Project, content, named};
use check::sketch::Draft;
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::graph::SceneGraph;
use fyrox::gui::message::KeyCode;
use fyrox::scene::base::Base;
use fyroxed_base::{scene::GameScene, ui_scene::UiScene};
use rules::sketch::Sketch;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

/// As the first release shipped it.
const HALL: &str = "data/levels/gauntlet/1_long_hall.rgs";
const OTHER: &str = "data/levels/re/other.rgs";

impl Designer {
    fn saved_text(&self, file: &str) -> String {
        self.ctrl(KeyCode::KeyS);
        self.with(|_| ());
        fs::read_to_string(file).unwrap()
    }

    /// Does to the scene what drawing it in a window does, somewhere else than last time.
    fn look_around(&self) {
        self.with(|editor| {
            let tab = editor.scenes.current_scene_entry_mut();
            tab.controller
                .on_before_render(&tab.selection, &mut editor.engine);
            tab.controller.on_after_render(&mut editor.engine);
            let scene: &GameScene = tab.controller.downcast_ref().unwrap();
            let pivot = &mut editor.engine.scenes[scene.scene].graph[scene.camera_controller.pivot];
            pivot
                .local_transform_mut()
                .offset(Vector3::new(3.3, 1.7, 0.0));
        });
    }
}

/// How many lines only the old text has, and how many only the new.
fn difference(old: &str, new: &str) -> (i32, i32) {
    let mut counts = HashMap::<_, i32>::new();
    for (text, sign) in [(old, 1), (new, -1)] {
        text.lines()
            .for_each(|line| *counts.entry(line).or_default() += sign);
    }
    let sum = |sign: i32| counts.values().map(|it| (it * sign).max(0)).sum();
    (sum(1), sum(-1))
}

#[test]
fn a_coin_or_a_wall_changes_a_few_lines_and_undoing_it_leaves_none() {
    let project = Project::new();
    let released = fs::read_to_string(HALL).unwrap();
    project.edit(HALL, |designer| {
        designer.look_around();
        assert!(designer.saved_text(HALL) == released);

        let (x, y) = designer.tile_of("Hero");
        let coin = designer.tile_of("Coin 2");
        for (tool, at, most) in [
            // The counts of the slots and of its group's children, and three nodes.
            (&["Palette", "Coin"], (x + 2, y + 1), (2, 110)),
            // A chunk of the walls, and one of the floor for the shadow.
            (&["Palette", "Wall"], (x + 2, y + 1), (2, 2)),
            (&["Palette", "Erase"], coin, (170, 70)),
        ] {
            designer.press(tool);
            designer.click(at);
            designer.look_around();
            let (gone, new) = difference(&released, &designer.saved_text(HALL));
            assert!(
                (1..=most.0).contains(&gone) && new <= most.1,
                "{tool:?}: {gone}, {new}"
            );
            designer.ctrl(KeyCode::KeyZ);
            assert!(designer.saved_text(HALL) == released, "{tool:?}");
        }
    });
}

#[test]
fn each_new_thing_has_an_id_of_its_own_which_redo_keeps() {
    Project::new().edit(crate::palette::GAUNTLET, |designer| {
        let file = crate::palette::GAUNTLET;
        designer.press(&["Palette", "Gem"]);
        designer.drag((3, 3), (5, 3));
        let placed = designer.saved_text(file);
        let ids = designer.with(|editor| {
            let prefab = named(editor, "Gem").resource();
            let things = content(editor)
                .nodes()
                .filter(|it| it.is_resource_instance_root());
            let gems = things.filter(|it| it.resource() == prefab);
            gems.map(|it| Base::instance_id(it))
                .collect::<HashSet<_>>()
                .len()
        });
        assert_eq!(ids, 3);
        designer.ctrl(KeyCode::KeyZ);
        designer.ctrl(KeyCode::KeyY);
        assert!(designer.saved_text(file) == placed);
    });
}

#[test]
fn a_level_from_elsewhere_is_saved_as_it_was() {
    let project = Project::new();
    let engine = check::headless::Headless::new(game::TOOLBOX).unwrap();
    let palette = game::TOOLBOX.palettes().find(|it| it.mode == "re").unwrap();
    // Its walls do not reach the drawing's edges, and its camera has never been drawn.
    let sketch = Sketch::parse(b"..o.....\n.@.*.G..\n.######.\n........").unwrap();
    let mut draft = Draft::from_sketch(&engine.assets(), palette, &sketch).unwrap();
    let graph = &mut draft.scene.graph;
    let saw = graph.find_by_name_from_root("Saw").unwrap().0;
    (graph[saw].local_transform_mut())
        .set_rotation(UnitQuaternion::from_euler_angles(0.0, 0.0, 0.7));
    draft.save_as(OTHER.as_ref()).unwrap();
    let sketched = fs::read_to_string(OTHER).unwrap();

    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/re_v1.rgs");
    let released = fs::read_to_string(fixture).unwrap();
    let without = |text: &str, line: &str| {
        assert!(text.contains(line), "{line}");
        String::from_iter(text.split_inclusive('\n').filter(|it| !it.contains(line)))
    };
    let files = [
        format!("\u{feff}{}", released.replace('\n', "\r\n")),
        // As if its script had gained that field since.
        without(&sketched, "ResultsDelaySeconds["),
        sketched,
    ];
    let names = ["windows", "older", "sketched"].map(|it| format!("data/levels/re/{it}.rgs"));
    (names.iter().zip(&files)).for_each(|(name, text)| fs::write(name, text).unwrap());
    project.edit(OTHER, |designer| {
        for (name, text) in names.iter().zip(&files) {
            let file = name.into();
            designer.send(|_| fyroxed_base::Message::LoadScene(file));
            designer.wait_for_tab(name);
            designer.look_around();
            assert_eq!(
                difference(text, &designer.saved_text(name)),
                (0, 0),
                "{name}"
            );
            assert!(fs::read_to_string(name).unwrap() == *text, "{name}");
        }
    });
}

#[test]
fn a_menu_keeps_no_trace_of_the_window_that_it_was_laid_out_in() {
    const MENU: &str = "data/ui/title.ui";
    let project = Project::new();
    let shipped = fs::read_to_string(MENU).unwrap();
    project.edit(MENU, |designer| {
        designer.with(|editor| {
            let tab = &mut editor.scenes.current_scene_entry_mut().controller;
            let menu = &mut tab.downcast_mut::<UiScene>().unwrap().ui;
            let root = menu.root();
            menu[root].visual_transform[6] += 40.0;
        });
        assert_eq!(difference(&shipped, &designer.saved_text(MENU)), (0, 0));
    });
}
