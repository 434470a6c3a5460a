//! The clear check's button.

use crate::designer::{Designer, Project};
use crate::palette::GAUNTLET;
use desktop_tests::built;
use fyrox::gui::message::KeyCode;
use rules::playtest::Playtest;
use rules::replay::Replay;
use std::path::Path;
use std::process::Command;

pub const STATUS: &[&str] = &["Level", "Status"];
const PROOF: &str = "data/templates/new/gauntlet.replay";

impl Designer {
    pub fn clear_check(&self) -> String {
        self.press(&["Level", "Clear check"]);
        self.wait_to_read(
            STATUS,
            &["Cleared", "Impossible", "No way", "failed", "did not start"],
        )
    }
}

#[test]
fn the_check_plays_unsaved_work_and_stores_its_proof_with_the_save() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.press(&["Palette", "Wall"]);
        designer.drag((23, 3), (23, 13));
        assert!(designer.clear_check().starts_with("Impossible"));

        designer.press(&["Palette", "Erase"]);
        designer.drag((23, 3), (23, 5));
        assert!(designer.clear_check().starts_with("Cleared by the bot"));
        assert!(!Path::new(PROOF).exists());
        designer.save();
        assert!(designer.read(STATUS).unwrap().contains(PROOF));
        let proof = Replay::read(PROOF.as_ref()).unwrap();
        assert!(
            designer
                .clear_check()
                .starts_with("Cleared by a recorded run")
        );

        designer.ctrl(KeyCode::KeyZ);
        assert!(designer.read(STATUS).unwrap().contains("has changed since"));
        let answer = designer.clear_check();
        assert!(
            answer.starts_with("Impossible") && answer.contains("proof"),
            "{answer}"
        );
        assert_eq!(Replay::read(PROOF.as_ref()).unwrap(), proof);
    });
}

#[test]
fn stop_cancels_a_check() {
    Project::new().edit(GAUNTLET, |designer| {
        // A check that never answers, so that it cannot finish first.
        designer.with(|editor| {
            let command = &mut editor.settings.data_mut().build.profiles[0].run_command;
            (command.command, command.args) =
                ("sh".into(), vec!["-c".into(), "exec sleep 600".into()]);
        });
        designer.press(&["Level", "Clear check"]);
        assert!(designer.read(STATUS).unwrap().starts_with("Starting"));
        designer.press(&["Level", "Stop"]);
        assert!(designer.read(STATUS).unwrap().contains("cancelled"));
    });
}

#[test]
fn the_designers_own_clear_becomes_the_proof() {
    let project = Project::new();
    // This stands in for the game's window, and reports a clear as that would.
    let keepsake = built("executor", "keepsake").unwrap();
    let recorded = Command::new(&keepsake)
        .args(["simulate", GAUNTLET, "--record", "own.replay"])
        .output();
    assert!(recorded.unwrap().status.success());
    let own = Replay::read("own.replay".as_ref()).unwrap();
    let playtest = Playtest {
        clear: Some(own.clone()),
        ..Playtest::default()
    };
    std::fs::write("playtest.json", serde_json::to_vec(&playtest).unwrap()).unwrap();
    let script = "[ $1 = job ] && exec \"$0\" \"$@\"; cp playtest.json \"$4\"";

    project.edit(GAUNTLET, |designer| {
        designer.with(move |editor| {
            let command = &mut editor.settings.data_mut().build.profiles[0].run_command;
            command.command = "sh".into();
            command.args = vec!["-c".into(), script.into(), keepsake.display().to_string()];
        });
        designer.press(&["Level", "Play"]);
        let answer = designer.wait_to_read(STATUS, &[PROOF, "stopped", "failed"]);
        assert!(answer.starts_with("Cleared by a recorded run"), "{answer}");
        assert_eq!(Replay::read(PROOF.as_ref()).unwrap().inputs, own.inputs);
    });
}

#[test]
fn a_compile_error_on_play_is_shown_with_its_file_and_line() {
    Project::new().edit(GAUNTLET, |designer| {
        let source = "#![crate_type = \"lib\"]\nuse std::fs;\nfn f() -> u32 { vlaue }\n";
        std::fs::write("coin.rs", source).unwrap();
        designer.play_with("rustc --emit metadata coin.rs", "true");
        designer.press(&["Level", "Play"]);
        let status = designer.wait_to_read(STATUS, &["did not", "stopped", "closed"]);
        let expected = "The game did not build: coin.rs:3:17: error[E0425]";
        assert!(status.starts_with(expected), "{status}");
    });
}

#[test]
fn a_build_that_play_or_the_check_waits_for_shows_its_progress() {
    Project::new().edit(GAUNTLET, |designer| {
        let cargo = r"printf '    Building [==>     ] 3/12: maze\r' >&2; exec sleep 600";
        designer.play_with(cargo, "true");
        for button in [&["Level", "Play"], &["Level", "Clear check"]] {
            designer.press(button);
            let status = designer.wait_to_read(STATUS, &["3 of 12 crates"]);
            assert!(status.starts_with("Building the game"), "{status}");
            designer.press(&["Level", "Stop"]);
            designer.wait_to_read(STATUS, &["closed", "cancelled"]);
        }
    });
}
