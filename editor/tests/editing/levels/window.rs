use super::{ALL_ENDINGS, HALL, SAWMILL, endings, menu, small_project};
use crate::designer::{Designer, widget};
use crate::palette::GAUNTLET;
use desktop_tests::wait_until;
use fyrox::gui::image::Image;
use fyrox::gui::message::{KeyCode, MouseButton};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Message;
use rules::level::{AssetId, LevelKey, Mark};
use rules::replay::Replay;
use rules::save::SaveStore;
use sim::space::Vec2;
use std::collections::HashSet;
use std::fs;
use std::path::Path;

const NEWS: &[&str] = &["Levels news"];
const LIST: &[&str] = &["Level list"];

impl Designer {
    pub(super) fn open_levels(&self) {
        self.press(&["Level", "Levels"]);
    }

    /// Until the last step has run its course.
    pub(super) fn settle(&self) {
        self.with(|_| ());
    }

    fn rename_to(&self, title: &str) -> String {
        self.key(KeyCode::F2, false);
        self.type_into(|ui| widget(ui, &["New title"]).unwrap(), title);
        self.key(KeyCode::Enter, false);
        self.read(NEWS).unwrap()
    }

    /// Rows count from 1.
    fn drag_row(&self, from: u8, to: u8) {
        let button = MouseButton::Left;
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let list = widget(ui, LIST).unwrap();
            let at =
                |row| ui[list].screen_position() + Vec2::new(200.0, f32::from(row) * 64.0 - 32.0);
            let (pos, state) = (at(to), Default::default());
            ui.post(
                list,
                WidgetMessage::MouseDown {
                    pos: at(from),
                    button,
                },
            );
            ui.post(list, WidgetMessage::MouseMove { pos, state });
            ui.post(list, WidgetMessage::MouseUp { pos, button });
        });
        self.settle();
    }

    /// Each tab's file, and whether it has unsaved changes.
    pub(super) fn tabs(&self) -> Vec<(String, bool)> {
        self.with(|editor| {
            let tabs = editor.scenes.iter();
            tabs.filter_map(|it| {
                Some((
                    it.path.as_ref()?.display().to_string(),
                    it.has_unsaved_changes,
                ))
            })
            .collect()
        })
    }

    /// An edit that any level can take, and gives where the goal then is.
    fn nudge_goal(&self) -> (i32, i32) {
        let (x, y) = self.tile_of("Goal");
        self.drag((x, y), (x - 1, y));
        assert_eq!(self.tile_of("Goal"), (x - 1, y));
        (x - 1, y)
    }
}

/// What a player's records of it are kept under.
fn play(level: &str) -> LevelKey {
    let mut store = SaveStore::open("home".as_ref(), &game::LINEUP.save_formats());
    store.enter(Mark::of_file(level.as_ref()))
}

fn level_of_proof(level: &str) -> Option<std::path::PathBuf> {
    let proof = Replay::read(&rules::proof::file_for(level.as_ref())).unwrap();
    proof.level_mark()?.find_in_project()
}

#[test]
fn a_renamed_level_keeps_its_tab_its_unsaved_work_its_files_its_place_and_its_records() {
    const NEW: &str = "data/levels/re/room_101.rgs";
    let project = small_project();
    // As in a project from before there was one.
    fs::remove_file("data/levels/re/order.txt").unwrap();
    let (key, id) = (play(SAWMILL), AssetId::of_file(SAWMILL.as_ref()));
    let before = fs::read_to_string(SAWMILL).unwrap();
    project.edit(SAWMILL, |designer| {
        let (x, y) = designer.nudge_goal();
        let notes = || {
            let notes = rules::files::listing(".editor/unsaved".as_ref()).into_iter();
            let notes = notes.filter(|it| it.extension().unwrap() == "origin");
            String::from_iter(notes.filter_map(|it| fs::read_to_string(it).ok()))
        };
        wait_until("the copy", || Ok(notes().contains(SAWMILL).then_some(()))).unwrap();
        designer.open_levels();
        for (title, reason) in [("Dead weight", "already has that name"), ("?", "a letter")] {
            assert!(designer.rename_to(title).contains(reason));
        }
        assert!(designer.rename_to("Room \"101\"").contains(NEW));
        designer.wait_to_read(&["Row 2"], &["2. Room \"101\"\nPar "]);

        assert_eq!(designer.tabs(), [(NEW.into(), true)]);
        assert_eq!(menu("re"), ["1_first_deaths", "room_101", "3_dead_weight"]);
        assert!(endings(SAWMILL).is_empty() && endings(NEW) == ALL_ENDINGS);
        let retitled = before.replace("\"The Sawmill\"", r#""Room \"101\"""#);
        assert!(fs::read_to_string(NEW).unwrap() == retitled);
        assert_eq!((play(NEW), AssetId::of_file(NEW.as_ref())), (key, id));
        assert_eq!(level_of_proof(NEW).unwrap(), Path::new(NEW));
        // After a crash the work would come back under the new name.
        assert!(notes().starts_with(NEW), "{}", notes());

        designer.ctrl(KeyCode::KeyZ);
        assert_eq!(designer.tile_of("Goal"), (x + 1, y));
        designer.ctrl(KeyCode::KeyY);
        assert!(designer.save().concat().contains(r#"Room \"101\""#));
        assert_eq!(designer.read(crate::pulling::QUESTION), None);
        assert_eq!(designer.tabs(), [(NEW.into(), false)]);
        assert!(endings(SAWMILL).is_empty());
    });
}

#[test]
fn a_drag_or_a_key_reorders_the_menu_and_changes_no_level() {
    small_project().edit(HALL, |designer| {
        let before = fs::read(HALL).unwrap();
        designer.open_levels();
        designer.drag_row(1, 3);
        assert_eq!(
            menu("gauntlet"),
            ["2_mossy_crypt", "3_forge", "1_long_hall"]
        );
        designer.ctrl(KeyCode::ArrowUp);
        designer.settle();
        assert_eq!(
            menu("gauntlet"),
            ["2_mossy_crypt", "1_long_hall", "3_forge"]
        );
        designer.wait_to_read(&["Row 1"], &["1. The Mossy Crypt"]);
        assert!(fs::read(HALL).unwrap() == before);

        designer.drag_row(3, 3);
        designer.key(KeyCode::Enter, false);
        designer.wait_for_tab("data/levels/gauntlet/3_forge.rgs");

        designer.open_levels();
        designer.press(&["Dungeon levels"]);
        designer.ctrl(KeyCode::KeyD);
        designer.ctrl(KeyCode::ArrowUp);
        assert!(designer.read(NEWS).unwrap().contains("always comes first"));
        assert_eq!(menu("dungeon"), ["1_daily", "daily_dungeon_2"]);

        fs::write("data/levels/re/order.txt", "# Version 2.").unwrap();
        designer.press(&["/re/ levels"]);
        designer.ctrl(KeyCode::ArrowDown);
        let news = designer.read(NEWS).unwrap();
        assert!(news.contains("re/order.txt: it is of version 2"), "{news}");
        assert_eq!(menu("re")[0], "1_first_deaths");
    });
}

#[test]
fn check_names_an_order_that_is_damaged() {
    let _project = small_project();
    fs::write("data/levels/re/order.txt", "2_sawmill.rgs\n=======\n").unwrap();
    fs::write("data/levels/floe/order.txt", "# Version 2.").unwrap();
    let check = |mode: &str| {
        let program = desktop_tests::built("executor", "keepsake").unwrap();
        let file = format!("data/levels/{mode}/order.txt");
        let output = std::process::Command::new(program)
            .args(["check", &file])
            .output()
            .unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    assert_eq!(check("gauntlet").0, Some(0));
    for (mode, cause) in [("re", "Line 2 names no level"), ("floe", "version 2")] {
        let (status, report) = check(mode);
        assert!(status == Some(1) && report.contains(cause), "{report}");
    }
}

#[test]
fn a_duplicate_is_the_level_as_it_stands_with_ids_and_records_of_its_own() {
    const COPY: &str = "data/levels/re/the_sawmill_2.rgs";
    let own_ids = |level| {
        let text = fs::read_to_string(level).unwrap();
        let of_nodes = text.split("InstanceId<uuid:").skip(1).map(|it| &it[..36]);
        let before_embedded = text.match_indices("Embedded[").map(|(at, _)| &text[..at]);
        let embedded = before_embedded.map(|it| &it.rsplit_once("Uuid<uuid:").unwrap().1[..36]);
        HashSet::<String>::from_iter(of_nodes.chain(embedded).map(String::from))
    };
    let project = small_project();
    let (key, before) = (play(SAWMILL), fs::read(SAWMILL).unwrap());
    project.edit(SAWMILL, |designer| {
        let goal = designer.nudge_goal();
        designer.open_levels();
        designer.press(&["Levels window", "Duplicate"]);
        designer.wait_to_read(&["Row 3"], &["3. The Sawmill 2\nPar "]);
        assert_eq!(
            menu("re")[1..],
            ["2_sawmill", "the_sawmill_2", "3_dead_weight"]
        );
        assert_eq!(endings(COPY), ALL_ENDINGS);
        assert!(own_ids(COPY).len() > 20 && own_ids(COPY).is_disjoint(&own_ids(SAWMILL)));
        assert!(play(COPY) != key && play(SAWMILL) == key);
        assert_eq!(level_of_proof(COPY).unwrap(), Path::new(COPY));
        assert!(fs::read(SAWMILL).unwrap() == before);

        let original = designer.level();
        designer.press(&["Levels window", "Open"]);
        designer.wait_for_tab(COPY);
        assert!(designer.tile_of("Goal") == goal && designer.level().len() == original.len());
    });
}

#[test]
fn a_deleted_level_leaves_nothing_behind_and_comes_back_whole_after_a_restart() {
    let project = small_project();
    let (key, saved, mut goal) = (play(SAWMILL), fs::read(SAWMILL).unwrap(), (0, 0));
    project.edit(SAWMILL, |designer| {
        goal = designer.nudge_goal();
        designer.open_levels();
        // The key reaches neither the goal, which is selected, nor a second level.
        designer.key(KeyCode::Delete, false);
        designer.key(KeyCode::Delete, false);
        designer.settle();
        assert!(endings(SAWMILL).is_empty() && designer.tabs().is_empty());
        assert_eq!(menu("re"), ["1_first_deaths", "3_dead_weight"]);
        let backup = format!(".editor/backups/{SAWMILL}/before-loss/1.rgs");
        assert!(fs::read(backup).unwrap() == saved);
    });
    project.edit(GAUNTLET, |designer| {
        designer.open_levels();
        designer.press(&["/re/ levels"]);
        // It is given neither the deleted one's file nor its records.
        assert!(designer.rename_to("2 Sawmill").contains("2_sawmill_2.rgs"));
        assert_ne!(play("data/levels/re/2_sawmill_2.rgs"), key);

        designer.press(&["Deleted levels"]);
        designer.wait_to_read(&["Row 1"], &["The Sawmill\nPar "]);
        designer.press(&["Bring back"]);
        designer.settle();
        assert_eq!(menu("re"), ["2_sawmill_2", "2_sawmill", "3_dead_weight"]);
        assert!(endings(SAWMILL) == ALL_ENDINGS && play(SAWMILL) == key);
        designer.key(KeyCode::Enter, false);
        designer.wait_for_tab(SAWMILL);
        assert_eq!(designer.tile_of("Goal"), goal);
        designer.open_levels();
        designer.press(&["Deleted levels"]);
        assert_eq!(designer.read(NEWS).unwrap(), "No level has been deleted.");
    });
}

#[test]
fn a_level_that_is_brought_back_replaces_none() {
    small_project().edit(HALL, |designer| {
        let before = fs::read(HALL).unwrap();
        designer.open_levels();
        designer.press(&["Levels window", "Delete"]);
        designer.settle();
        fs::write(HALL, "another").unwrap();
        designer.wait_to_read(&["Row 1"], &["It cannot be read: it is not a file from"]);
        designer.press(&["Deleted levels"]);
        designer.key(KeyCode::Enter, false);
        designer.settle();
        assert!(fs::read("data/levels/gauntlet/1_long_hall_2.rgs").unwrap() == before);
        assert_eq!(fs::read(HALL).unwrap(), b"another");
    });
}

#[test]
fn the_verdict_outlasts_a_restart_and_a_rename_and_says_when_it_is_outdated() {
    const OLD: &str = "data/levels/gauntlet/0_small.rgs";
    const NEW: &str = "data/levels/gauntlet/tiny.rgs";
    let wait_for = |designer: &Designer, start: &str| {
        let verdict = || designer.read(&["Row 1", "Verdict"]);
        wait_until(start, || Ok(verdict().filter(|it| it.starts_with(start)))).unwrap()
    };
    let project = small_project();
    fs::copy(GAUNTLET, OLD).unwrap();
    project.edit(OLD, |designer| {
        designer.open_levels();
        wait_for(designer, "Not checked");
        // It has no picture of its own.
        assert!(designer.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            let picture = ui[widget(ui, &["Row 1", "Picture"]).unwrap()].cast::<Image>();
            picture.unwrap().texture.is_some()
        }));
        designer.press(&["Palette", "Wall"]);
        designer.drag((23, 3), (23, 13));
        assert!(designer.clear_check().starts_with("Impossible"));
        wait_for(designer, "Impossible");
        designer.save();
    });
    project.edit(OLD, |designer| {
        designer.open_levels();
        wait_for(designer, "Impossible");
        designer.rename_to("Tiny");
        designer.wait_to_read(&["Row 1"], &["tiny.rgs"]);
        wait_for(designer, "Impossible");

        let coin = fs::read_to_string("data/prefabs/gauntlet/coin.rgs").unwrap();
        fs::write(
            "data/prefabs/gauntlet/coin.rgs",
            coin.replace("\"Picture\"", "\"Look\""),
        )
        .unwrap();
        wait_for(designer, "A prefab has changed since: Impossible");
        designer.nudge_goal();
        wait_for(designer, "It has changed since: Impossible");
        designer.save();
        designer.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id));
        designer.open(NEW);
        wait_for(designer, "It has changed since: Impossible");
    });
}

#[test]
fn a_long_list_scrolls_and_has_rows_only_for_what_is_in_sight() {
    let project = small_project();
    for number in 4..=200 {
        fs::write(format!("data/levels/gauntlet/{number}_empty.rgs"), "").unwrap();
    }
    fs::copy(GAUNTLET, "data/levels/gauntlet/the_last.rgs").unwrap();
    project.edit(HALL, |designer| {
        designer.open_levels();
        designer.wait_to_read(&["Row 6"], &["cannot be read"]);
        assert_eq!(designer.read(&["Row 7"]), None);
        designer.key(KeyCode::End, false);
        let last = designer.wait_to_read(&["Row 6"], &["Not checked"]);
        assert!(last.starts_with("201. the last"), "{last}");
        // A drag past the top row scrolls.
        designer.drag_row(6, 0);
        assert_eq!(menu("gauntlet")[194], "the_last");
        designer.wait_to_read(&["Row 1"], &["195. the last"]);
    });
}
