//! A level's records follow it through renames, moves and edits, and a copy starts afresh.

use rules::level::{LevelKey, Mark};
use rules::save::SaveStore;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// As the engine does for a level in the project.
    fn give_id(&self, name: &str, id: &str) {
        self.write(
            &format!("{name}.meta"),
            &format!("(\n    resource_id: \"{id}\",\n)"),
        );
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// The game is started afresh each time.
    fn play(&self, name: &str) -> LevelKey {
        SaveStore::open(&self.path("home"), &game::LINEUP.save_formats())
            .enter(Mark::of_file(&self.path(name)))
    }
}

#[test]
fn a_level_with_an_id_is_followed_whatever_happens_to_its_name_and_contents() {
    let folder = Folder::new();
    for (name, id) in [("a.rgs", "1"), ("b.rgs", "2")] {
        folder.write(name, id);
        folder.give_id(name, id);
    }
    let keys = ["a.rgs", "b.rgs"].map(|name| folder.play(name));
    for (name, id) in [("a.rgs", "2"), ("deep/c.rgs", "1")] {
        folder.write(name, "edited");
        folder.give_id(name, id);
    }
    fs::remove_file(folder.path("b.rgs")).unwrap();
    assert_eq!(["deep/c.rgs", "a.rgs"].map(|name| folder.play(name)), keys);
}

#[test]
fn a_level_is_followed_when_its_meta_file_is_left_behind() {
    let folder = Folder::new();
    folder.write("1_hall.rgs", "first");
    folder.give_id("1_hall.rgs", "1");
    let key = folder.play("1_hall.rgs");
    folder.rename("1_hall.rgs", "1_crypt.rgs");
    folder.give_id("1_crypt.rgs", "2");
    assert_eq!(folder.play("1_crypt.rgs"), key);
    folder.rename("1_crypt.rgs", "4_crypt.rgs");
    folder.write("4_crypt.rgs", "edited too");
    assert_eq!(folder.play("4_crypt.rgs"), key);
}

#[test]
fn a_copy_is_a_new_level_even_with_its_originals_id_and_even_if_it_is_played_first() {
    for id in [None, Some("1"), Some("2")] {
        let folder = Folder::new();
        folder.write("a.rgs", "level");
        id.inspect(|_| folder.give_id("a.rgs", "1"));
        let key = folder.play("a.rgs");
        folder.write("a copy.rgs", "level");
        id.inspect(|id| folder.give_id("a copy.rgs", id));
        let copy = folder.play("a copy.rgs");
        assert_ne!(copy, key, "{id:?}");
        folder.write("a.rgs", "edited");
        assert_eq!(
            ["a.rgs", "a copy.rgs"].map(|it| folder.play(it)),
            [key, copy]
        );
    }
}

#[test]
fn a_shared_level_is_followed_and_a_new_one_under_its_old_name_is_not_taken_for_it() {
    let folder = Folder::new();
    folder.write("shared/a.rgs", "one\ntwo");
    let key = folder.play("shared/a.rgs");
    folder.rename("shared/a.rgs", "shared/b.rgs");
    folder.write("shared/a.rgs", "another");
    let other = folder.play("shared/a.rgs");
    assert_ne!(other, key);
    folder.rename("shared/b.rgs", "shared/friends/c.rgs");
    folder.write("shared/friends/c.rgs", "one\r\ntwo");
    assert_eq!(folder.play("shared/friends/c.rgs"), key);
    folder.write("shared/friends/c.rgs", "the friend's next version");
    assert_eq!(folder.play("shared/friends/c.rgs"), key);
    assert_eq!(folder.play("shared/a.rgs"), other);
}

/// It runs itself again in a project with no levels, where the shipped one cannot claim its records.
#[test]
fn a_version_2_saves_levels_are_found_under_new_names_and_in_a_moved_home() {
    let folder = Folder::new();
    if std::env::var_os("IN_AN_EMPTY_PROJECT").is_none() {
        let names = include_str!("../../../data/levels/first_names.json");
        folder.write("data/levels/first_names.json", names);
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .arg("a_version_2_saves_levels")
            .env("IN_AN_EMPTY_PROJECT", "1")
            .current_dir(folder.0.path())
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&child.stdout);
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let old = include_str!("../../fixtures/save_v2.json");
    folder.write(
        "home/save.json",
        &old.replace("re/2_sawmill", "/gone/shared/mill.rgs"),
    );
    folder.write("home/shared/mill.rgs", "shared");
    folder.write("anything.rgs", "shipped");
    folder.give_id("anything.rgs", "605b9873-15c4-403a-923c-2663c6da7d3b");
    let keys = ["home/shared/mill.rgs", "anything.rgs"].map(|name| folder.play(name).to_string());
    assert_eq!(keys, ["/gone/shared/mill.rgs", "gauntlet/2_mossy_crypt"]);
}
