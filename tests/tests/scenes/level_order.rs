//! The order of a mode's levels.

use rand::Rng;
use rand::seq::SliceRandom;
use rules::level::{ORDER_FILE, Order};
use rules::seed::Seed;
use sim::parts::scenes_in;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(names: &[&str]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        (names.iter().zip(1..)).for_each(|(name, id)| folder.add(name, id));
        folder
    }

    fn level(&self, name: &str) -> PathBuf {
        self.0.path().join(format!("{name}.rgs"))
    }

    fn order_file(&self) -> PathBuf {
        self.0.path().join(ORDER_FILE)
    }

    fn add(&self, name: &str, id: u32) {
        fs::write(self.level(name), "").unwrap();
        let meta = format!("(resource_id: \"00000000-0000-4000-8000-{id:012}\")");
        fs::write(rules::files::meta_of(&self.level(name)), meta).unwrap();
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.level(name)).unwrap();
    }

    fn store(&self, names: &[&str]) -> String {
        let levels = Vec::from_iter(names.iter().map(|name| self.level(name)));
        Order::write(self.0.path(), &levels).unwrap();
        fs::read_to_string(self.order_file()).unwrap()
    }

    fn menu(&self) -> Vec<String> {
        let levels = (Order::read(self.0.path()).unwrap()).arrange(scenes_in(self.0.path()));
        let name = |file: &PathBuf| file.file_stem().unwrap().display().to_string();
        levels.iter().map(name).collect()
    }
}

#[test]
fn the_stored_order_holds_whatever_the_files_are_called() {
    let folder = Folder::with(&["1_hall", "2_crypt", "3_forge"]);
    folder.store(&["3_forge", "1_hall", "2_crypt"]);
    assert_eq!(folder.menu(), ["3_forge", "1_hall", "2_crypt"]);
    // Two swap their names, and the third loses its id.
    folder.add("1_hall", 3);
    folder.add("3_forge", 1);
    folder.add("2_crypt", 9);
    assert_eq!(folder.menu(), ["1_hall", "3_forge", "2_crypt"]);
    folder.remove("1_hall");
    folder.add("zoo", 3);
    assert_eq!(folder.menu(), ["zoo", "3_forge", "2_crypt"]);
}

#[test]
fn a_level_that_is_dropped_in_goes_by_its_name() {
    let folder = Folder::with(&["1_hall", "2_crypt", "3_forge"]);
    folder.store(&["3_forge", "1_hall", "2_crypt"]);
    folder.add("0_first", 4);
    folder.add("4_cellar", 5);
    // A copy with its original's id.
    folder.add("copy", 3);
    let expected = [
        "0_first", "3_forge", "1_hall", "2_crypt", "4_cellar", "copy",
    ];
    assert_eq!(folder.menu(), expected);
}

#[test]
fn until_levels_are_reordered_they_are_in_the_order_of_their_names_and_none_is_ever_lost() {
    let by_name = ["0_a", "2_b", "2_C", "9_d", "10_e", "Attic", "barn", "z 1"];
    let folder = Folder::with(&by_name);
    assert_eq!(folder.menu(), by_name);
    for seed in 0..20 {
        let mut random = Seed(seed).stream("listed");
        let mut listed = Vec::from_iter(by_name.into_iter().filter(|_| random.random_bool(0.6)));
        folder.store(&listed);
        assert_eq!(folder.menu(), by_name, "seed {seed}");
        listed.shuffle(&mut random);
        folder.store(&listed);
        let mut menu = folder.menu();
        assert_eq!(menu.len(), by_name.len(), "seed {seed}");
        menu.retain(|name| listed.contains(&name.as_str()));
        assert_eq!(menu, listed, "seed {seed}");
    }
}

#[test]
fn two_branches_that_add_move_and_rename_levels_merge() {
    let folder = Folder::with(&["a", "b", "c", "mine", "new"]);
    let versions = [
        ("base", &["a", "b", "c"][..]),
        ("ours", &["c", "a", "b", "new"]),
    ];
    for (version, names) in versions {
        fs::write(folder.0.path().join(version), folder.store(names)).unwrap();
    }
    folder.remove("b");
    folder.add("renamed", 2);
    folder.store(&["a", "renamed", "c", "mine"]);
    let mut git = Command::new("git");
    git.args(["merge-file", "--union", "ours", "base", ORDER_FILE]);
    assert!(git.current_dir(&folder.0).status().unwrap().success());
    fs::rename(folder.0.path().join("ours"), folder.order_file()).unwrap();
    assert_eq!(folder.menu(), ["c", "a", "renamed", "new", "mine"]);
}

#[test]
fn a_conflict_is_read_through_and_a_later_version_is_left_alone() {
    let folder = Folder::with(&["a", "b"]);
    let text = "<<<<<<< HEAD\r\nb.rgs\r\n=======\r\na.rgs\r\nb.rgs\r\n>>>>>>> theirs\r\n";
    fs::write(folder.order_file(), text).unwrap();
    assert_eq!(folder.menu(), ["b", "a"]);
    let strange = Order::read(folder.0.path()).unwrap().strange_lines;
    assert_eq!(strange, [1, 3, 6]);

    fs::write(folder.order_file(), "# Version 2.\n").unwrap();
    let error = Order::write(folder.0.path(), &[folder.level("a")]).unwrap_err();
    assert!(error.to_string().contains("version 2"), "{error}");
    let kept = fs::read_to_string(folder.order_file()).unwrap();
    assert_eq!(kept, "# Version 2.\n");
}
