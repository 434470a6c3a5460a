//! Files that another program changes while they are open.

use crate::designer::{Designer, Project, content};
use crate::palette::{GAUNTLET, RE};
use desktop_tests::wait_until;
use fyrox::core::futures::executor::block_on;
use fyrox::gui::message::KeyCode;
use fyrox::scene::tilemap::tileset::TileSet;
use fyroxed_base::{Editor, Message, ui_scene::UiScene};
use std::fs;

pub const QUESTION: &[&str] = &["The file has changed"];

/// Gives the file's new text.
pub fn pull(file: &str, old: &str, new: &str) -> String {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{old}");
    let text = text.replace(old, new);
    fs::remove_file(file).unwrap();
    fs::write(file, &text).unwrap();
    text
}

fn rename_goal(file: &str, new: &str) -> String {
    pull(file, "\"Goal\"", &format!("\"{new}\""))
}

fn has(name: &'static str) -> impl Fn(&mut Editor) -> bool + Clone {
    move |editor| content(editor).nodes().any(|node| node.name() == name)
}

fn kept(file: &str) -> String {
    let extension = file.rsplit('.').next().unwrap();
    fs::read_to_string(format!(".editor/backups/{file}/before-loss/1.{extension}")).unwrap()
}

fn is_as(file: &str, text: &str) -> bool {
    fs::read_to_string(file).unwrap() == text
}

impl Designer {
    /// Gives it time to have been answered, and to have gone.
    fn answer(&self, button: &'static [&'static str]) {
        self.wait_to_read(QUESTION, &["Another program has changed"]);
        self.press(button);
        self.with(|_| ());
    }
}

#[test]
fn a_tab_with_nothing_unsaved_follows_its_file_and_saving_it_overwrites_nothing() {
    const MENU: &str = "data/ui/pause.ui";
    Project::new().edit(GAUNTLET, |designer| {
        designer.open(MENU);
        designer.open(RE);
        let tabs = || designer.with(|it| Vec::from_iter(it.scenes.iter().map(|tab| tab.id)));
        let before = tabs();
        let pulled = [
            (GAUNTLET, rename_goal(GAUNTLET, "Behind")),
            (MENU, pull(MENU, "\"Resume\"", "\"Carry on\"")),
            (RE, rename_goal(RE, "In front")),
        ];
        designer.send(|_| Message::SaveAllScenes);
        designer.wait("the tab in front", has("In front"));
        designer.open(GAUNTLET);
        designer.wait("the tab behind", has("Behind"));
        designer.open(MENU);
        designer.wait("the menu", |editor| {
            let tab = editor.scenes.current_scene_controller_ref();
            let mut widgets = tab.downcast_ref::<UiScene>().unwrap().ui.nodes().iter();
            widgets.any(|widget| widget.name() == "Carry on")
        });
        assert!(pulled.iter().all(|(file, text)| is_as(file, text)));
        assert_eq!((tabs(), designer.read(QUESTION)), (before, None));

        designer.open(RE);
        pull(RE, "In front", "Unasked");
        designer.wait("the next pull", has("Unasked"));
    });
}

#[test]
fn a_tab_with_unsaved_work_asks_and_either_answer_keeps_the_other_version() {
    const MOVED: &str = "vec3f32:-20; 4; 0";
    Project::new().edit(RE, |designer| {
        designer.play_with("true", "cp \"$2\" played.part; mv played.part played.rgs");
        designer.drag(designer.tile_of("Goal"), (20, 4));
        let theirs = rename_goal(RE, "Theirs");
        designer.answer(&["Decide later"]);
        designer.press(&["Level", "Play"]);
        designer.answer(&["Decide later"]);
        assert!(is_as(RE, &theirs) && !fs::exists("played.rgs").unwrap());

        designer.press(&["Level", "Play"]);
        designer.answer(&["Keep my version"]);
        let played = wait_until("Play", || Ok(fs::read_to_string("played.rgs").ok())).unwrap();
        assert!(played.contains(MOVED) && is_as(RE, &played) && kept(RE) == theirs);

        fs::remove_dir_all(".editor/backups").unwrap();
        designer.drag((20, 4), (21, 4));
        let theirs = rename_goal(RE, "Theirs");
        designer.ctrl(KeyCode::KeyS);
        designer.answer(&["Take the file"]);
        designer.wait("their version", has("Theirs"));
        assert_eq!(designer.tile_of("Theirs"), (20, 4));
        assert!(is_as(RE, &theirs) && kept(RE).contains("vec3f32:-21; 4; 0"));
    });
}

#[test]
fn files_that_a_merge_has_marked_are_not_saved_over() {
    const TILES: &str = "data/tiles/gauntlet_walls.tileset";
    Project::new().edit(GAUNTLET, |designer| {
        let marked = [GAUNTLET, TILES].map(|file| {
            let text = fs::read_to_string(file).unwrap();
            let line = text.lines().find(|line| line.ends_with(">]{}")).unwrap();
            pull(
                file,
                line,
                &format!("<<<<<<< HEAD\n{line}\n=======\n{line}\n>>>>>>> theirs"),
            )
        });
        designer.ctrl(KeyCode::KeyS);
        designer.wait_to_read(QUESTION, &["cannot be read now"]);
        designer.answer(&["Decide later"]);
        designer.with(|editor| {
            let tiles = block_on(editor.engine.resource_manager.request::<TileSet>(TILES));
            tiles.unwrap().data_ref().change_flag.set();
        });
        designer.wait_to_read(&["That is not saved"], &["Mend the file first"]);
        assert!(is_as(GAUNTLET, &marked[0]) && is_as(TILES, &marked[1]));
        assert!(kept(TILES).contains("TileSet"));
        let game = check::headless::Headless::new(game::TOOLBOX).unwrap();
        let problem = game.load(GAUNTLET.as_ref()).err().unwrap();
        assert_eq!(problem.cause, "it has a merge conflict in it");
    });
}

#[test]
fn pulled_settings_are_taken_over_and_stay_as_they_were_written() {
    let (project, mut pulled) = (Project::new(), String::new());
    project.edit(GAUNTLET, |designer| {
        pulled = pull(
            "settings.ron",
            "x_snap_step: 1.0,",
            "x_snap_step: 0.5, // Ours.",
        );
        designer.wait("the setting", |editor| {
            editor.settings.move_mode_settings.x_snap_step == 0.5
        });
        designer.open(RE);
    });
    assert!(is_as("settings.ron", &pulled));
}

#[test]
fn an_open_menu_follows_a_prefab_inside_its_prefabs_when_that_is_saved() {
    const MENU: &str = "data/ui/pause.ui";
    fn menu(editor: &mut Editor) -> &mut UiScene {
        (editor.scenes.current_scene_controller_mut().downcast_mut()).unwrap()
    }
    Project::new().edit(MENU, |designer| {
        designer.open("data/ui/prefabs/button.ui");
        designer.with(|editor| {
            let ui = &mut menu(editor).ui;
            for widget in Vec::from_iter(ui.nodes().pair_iter().map(|(widget, _)| widget)) {
                ui[widget].set_opacity(Some(0.37));
            }
        });
        designer.ctrl(KeyCode::KeyS);
        designer.open(MENU);
        designer.wait("the prefab's look", |editor| {
            (menu(editor).ui.nodes().iter()).any(|widget| widget.opacity() == Some(0.37))
        });
        assert!(
            !designer.with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes)
        );
    });
}
