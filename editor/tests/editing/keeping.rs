//! Nothing is lost.

use crate::designer::{Project, widget};
use crate::palette::{GAUNTLET, RE};
use desktop_tests::wait_until;
use fyrox::core::{TypeUuidProvider, Uuid};
use fyrox::gui::message::KeyCode;
use fyrox::gui::messagebox::{MessageBoxMessage, MessageBoxResult};
use fyroxed_base::Message;
use std::fs;
use std::path::PathBuf;

const QUESTION: &[&str] = &["Saving would lose something"];

fn unsaved_files() -> Vec<PathBuf> {
    let entries = fs::read_dir(".editor/unsaved").into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_save_that_would_drop_a_script_asks_first_and_keeps_a_backup() {
    let project = Project::new();
    let known = sim::scripts::Walls::type_uuid().to_string();
    let text = fs::read_to_string(GAUNTLET)
        .unwrap()
        .replace(&known, &Uuid::from_u128(7).to_string());
    fs::write(GAUNTLET, &text).unwrap();
    project.edit(GAUNTLET, |designer| {
        let answer = |answer| {
            designer.with(move |editor| {
                let ui = editor.engine.user_interfaces.first();
                ui.post(
                    widget(ui, QUESTION).unwrap(),
                    MessageBoxMessage::Close(answer),
                );
                ui.send(
                    widget(ui, QUESTION).unwrap(),
                    fyrox::gui::window::WindowMessage::Close,
                );
            });
            designer.with(|_| ());
        };
        assert!(
            designer
                .read(&["Warnings"])
                .unwrap()
                .contains("Walls at 0, 0: It has an unknown script")
        );
        designer.ctrl(KeyCode::KeyS);
        assert!(
            designer
                .read(QUESTION)
                .unwrap()
                .contains("Walls: It has an unknown script")
        );
        // Closing counted on the save, so it waits too.
        designer.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id));
        answer(MessageBoxResult::No);
        assert_eq!(designer.with(|editor| editor.scenes.len()), 1);
        assert!(fs::read_to_string(GAUNTLET).unwrap() == text);

        designer.ctrl(KeyCode::KeyS);
        answer(MessageBoxResult::Yes);
        assert!(fs::read_to_string(GAUNTLET).unwrap() != text);
        assert!(
            fs::read_to_string(format!(".editor/backups/{GAUNTLET}/before-loss/1.rgs")).unwrap()
                == text
        );
        assert!(
            !designer
                .read(&["Warnings"])
                .unwrap()
                .contains("unknown script")
        );
    });
}

#[test]
fn a_text_may_end_in_a_backslash() {
    let project = Project::new();
    project.edit(RE, |designer| {
        designer.type_first_field("slash\\");
        designer.save();
    });
    let level = check::headless::Headless::new(game::TOOLBOX)
        .unwrap()
        .load(RE.as_ref())
        .unwrap();
    assert_eq!(level.card.title, "slash\\ ");
}

#[test]
fn unsaved_work_comes_back_after_a_crash_and_not_after_a_clean_exit() {
    let (project, mut left_behind) = (Project::new(), Vec::new());
    let file_before = fs::read(RE).unwrap();
    project.edit(RE, |designer| {
        designer.drag(designer.tile_of("Goal"), (20, 4));
        let is_copy = |file: &PathBuf| file.extension().unwrap() == "rgs";
        wait_until("the copy", || Ok(unsaved_files().into_iter().find(is_copy))).unwrap();
        left_behind.extend(
            unsaved_files()
                .into_iter()
                .map(|file| (fs::read(&file).unwrap(), file)),
        );
    });
    assert_eq!(unsaved_files(), Vec::<PathBuf>::new());

    let discarded = fs::read_to_string(format!(".editor/backups/{RE}/1.rgs")).unwrap();
    assert!(discarded.contains("vec3f32:-20; 4; 0"));

    // This is what a crash would have left.
    left_behind
        .iter()
        .for_each(|(bytes, file)| fs::write(file, bytes).unwrap());
    project.edit(RE, |designer| {
        designer.wait_to_read(&["Unsaved work is back"], &[RE]);
        assert_eq!(
            (
                designer.with(|editor| editor.scenes.len()),
                designer.tile_of("Goal")
            ),
            (1, (20, 4))
        );
        assert!(fs::read(RE).unwrap() == file_before);
        designer.save();
        assert!(fs::read(RE).unwrap() != file_before);
        assert_eq!(unsaved_files(), Vec::<PathBuf>::new());
    });
}
