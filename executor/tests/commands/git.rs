//! `describe` and `merge`, by themselves and as real git runs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const KEEPSAKE: &str = env!("CARGO_BIN_EXE_keepsake");
const DRIVER: &str = "kit/cli/git-driver";
const LEVEL: &str = "my level's.rgs";
const HALL: &str = "\
############
#@.o.....T.#
#....##....#
#.T.....o.G#
############
";

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A repository with the project's attributes and its driver, and nothing else of it.
struct Checkout(TempDir);

impl Checkout {
    fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("keepsake é ").tempdir();
        let checkout = Self(folder.unwrap());
        fs::create_dir_all(checkout.file("kit/cli")).unwrap();
        for file in [DRIVER, ".gitattributes", ".gitignore"] {
            fs::copy(workspace().join(file), checkout.file(file)).unwrap();
        }
        // Outside a checkout it does nothing.
        assert_eq!(
            checkout.run("bash", &[DRIVER, "configure"]),
            (0, String::new())
        );
        checkout.git("init --initial-branch=main");
        checkout.git("add .");
        checkout.use_target(Path::new(KEEPSAKE).ancestors().nth(2).unwrap());
        checkout
    }

    fn use_target(&self, folder: &Path) {
        let outcome = self.run("bash", &[DRIVER, "configure", folder.to_str().unwrap()]);
        assert_eq!(outcome, (0, String::new()));
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Gives its status, and all that it printed.
    fn run(&self, program: &str, arguments: &[&str]) -> (i32, String) {
        let mut command = Command::new(program);
        let outer = std::env::vars_os().map(|it| it.0);
        for name in outer.filter(|it| it.to_string_lossy().starts_with("GIT_")) {
            command.env_remove(name);
        }
        for who in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{who}_NAME"), "Ann");
            command.env(format!("GIT_{who}_EMAIL"), "ann@example.com");
        }
        command.env("GIT_CONFIG_GLOBAL", self.file("none"));
        command.env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("KEEPSAKE_HOME", self.file(".editor"));
        command.env_remove("CARGO_TARGET_DIR");
        let output = command
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    }

    fn try_git(&self, line: &str) -> (i32, String) {
        self.run("git", &Vec::from_iter(line.split(' ')))
    }

    fn git(&self, line: &str) -> String {
        let (status, text) = self.try_git(line);
        assert_eq!(status, 0, "git {line}: {text}");
        text
    }

    fn sketch(&self, drawing: &str) {
        _ = fs::remove_file(self.file(LEVEL));
        fs::write(self.file("drawing.log"), drawing).unwrap();
        let arguments = [
            "sketch",
            "drawing.log",
            "--mode",
            "gauntlet",
            "--out",
            LEVEL,
        ];
        assert_eq!(self.run(KEEPSAKE, &arguments).0, 0);
    }

    fn commit(&self) {
        self.git("add .");
        self.git("commit --message=Work");
    }

    /// Leaves `main` checked out, with a branch `other`.
    fn branch_out(&self, ours: &str, theirs: &str) {
        self.sketch(HALL);
        self.commit();
        self.git("checkout -b other");
        self.sketch(theirs);
        self.commit();
        self.git("checkout main");
        self.sketch(ours);
        self.commit();
    }

    fn describe(&self, file: &str) -> String {
        let (status, text) = self.run(KEEPSAKE, &["describe", file]);
        assert_eq!(status, 0, "{text}");
        text
    }

    /// The lines that `git diff` takes away and adds.
    fn changes(&self) -> Vec<String> {
        let diff = self.git("diff");
        let lines = diff.lines().skip_while(|it| !it.starts_with("@@"));
        (lines
            .filter(|it| it.starts_with(['-', '+']))
            .map(Into::into))
        .collect()
    }
}

#[test]
fn describe_gives_the_walls_and_each_thing_with_its_place_and_links() {
    let checkout = Checkout::new();
    checkout.sketch(HALL);
    let text = checkout.describe(LEVEL);
    let walls = HALL.replace(['@', 'o', 'T', 'G'], ".");
    assert!(
        text.starts_with(&format!("[Walls, from 0, 0 to 11, 4]\n{walls}")),
        "{text}"
    );
    for line in [
        "1, 3  Hero (gauntlet/hero): Gauntlet Hero",
        "2, 1  Teleporter (gauntlet/teleporter): Teleporter.Partner = Teleporter 2 at 9, 3",
        "0, 2 to 11, 2  floor",
    ] {
        assert!(text.lines().any(|it| it == line), "{line} in {text}");
    }
    let (status, complaint) = checkout.run(KEEPSAKE, &["describe", "drawing.log"]);
    assert!(status == 2 && complaint.contains("drawing.log: it is not a file from"));
}

#[test]
fn git_diff_shows_a_small_edit_as_a_few_lines_and_never_fails() {
    let checkout = Checkout::new();
    checkout.sketch(HALL);
    checkout.commit();
    checkout.sketch(&HALL.replace("#....##....#", "#....###.^.#"));
    assert_eq!(
        checkout.changes(),
        [
            "-#....##....#",
            "+#....###...#",
            "+9, 2  Hazards/Spike (gauntlet/spike): Hazard"
        ]
    );

    // With no program, and for a file that is broken, it shows the text itself.
    let text = fs::read_to_string(checkout.file(LEVEL)).unwrap();
    fs::write(checkout.file(LEVEL), &text[..text.len() / 2]).unwrap();
    assert!(checkout.changes().contains(&"+FTAX:0;".into()));
    fs::write(checkout.file(LEVEL), text).unwrap();
    checkout.use_target(&checkout.file("unbuilt"));
    assert!(checkout.git("diff").contains("Name<str:\"Spike\">"));
}

#[test]
fn git_merges_and_rebases_edits_to_different_places() {
    let with = |edits: &[(&str, &str)]| {
        (edits.iter()).fold(HALL.to_owned(), |all, it| all.replace(it.0, it.1))
    };
    let (ours, theirs) = (
        [("@.o.", "@oo#")],
        [("T.....", "T^...o"), ("##....#", "###...#")],
    );
    for command in ["merge other --no-edit", "rebase other"] {
        let checkout = Checkout::new();
        checkout.branch_out(&with(&ours), &with(&theirs));
        checkout.git(command);
        let unnumbered = |text: String| {
            let names = (2..9).map(|number| format!("Coin {number} "));
            names.fold(text, |text, name| text.replace(&name, "Coin "))
        };
        let merged = unnumbered(checkout.describe(LEVEL));
        assert_eq!(checkout.git("status --short"), "");
        let (status, text) = checkout.run(KEEPSAKE, &["simulate", LEVEL, "--ticks", "5"]);
        assert!(status < 2, "{text}");
        checkout.sketch(&with(&[&ours[..], &theirs].concat()));
        assert_eq!(merged, unnumbered(checkout.describe(LEVEL)));
    }
}

#[test]
fn a_conflict_is_named_by_place_and_both_choices_are_whole_levels() {
    let checkout = Checkout::new();
    let theirs = HALL.replace("@.", ".@").replace("##....#", "##..^.#");
    checkout.branch_out(&HALL.replace("@.o.", "..o@"), &theirs);
    let (status, text) = checkout.try_git("merge other");
    assert_eq!(status, 1);
    assert!(text.contains(&format!("{LEVEL} has 1 conflict")), "{text}");
    assert!(text.contains(
        "Conflict at 4, 3: Hero, Local Position: ours has it at 4, 3, and theirs has it at 2, 3."
    ));
    assert!(checkout.git("status --short").starts_with("UU "));
    for (file, hero) in [
        (LEVEL, "4, 3  Hero"),
        (&format!("{LEVEL}.theirs.orig"), "2, 3  Hero"),
    ] {
        let level = checkout.describe(file);
        assert!(level.contains(hero) && level.contains("9, 2  Hazards/Spike"));
    }
}

#[test]
fn a_merge_with_no_program_stops_and_its_advice_works() {
    let checkout = Checkout::new();
    checkout.branch_out(&HALL.replace("@.", "@o"), &HALL.replace(".G", "^G"));
    let ours = fs::read(checkout.file(LEVEL)).unwrap();
    checkout.use_target(&checkout.file("unbuilt"));
    let (status, text) = checkout.try_git("merge other");
    assert!(status == 1 && fs::read(checkout.file(LEVEL)).unwrap() == ours);

    checkout.use_target(Path::new(KEEPSAKE).ancestors().nth(2).unwrap());
    let advice = text.lines().find_map(|it| it.split_once("&& ")).unwrap().1;
    assert_eq!(checkout.run("bash", &["-c", advice]).0, 0);
    let level = checkout.describe(LEVEL);
    assert!(level.contains("2, 3  Coins/Coin") && level.contains("9, 1  Hazards/Spike"));
}

#[test]
fn merge_leaves_ours_alone_if_a_version_cannot_be_read() {
    let checkout = Checkout::new();
    checkout.sketch(HALL);
    let ours = fs::read(checkout.file(LEVEL)).unwrap();
    fs::write(checkout.file("base.rgs"), &ours).unwrap();
    fs::write(checkout.file("cut.rgs"), &ours[..ours.len() / 2]).unwrap();
    for theirs in ["cut.rgs", "missing.rgs"] {
        let (status, text) = checkout.run(KEEPSAKE, &["merge", "base.rgs", LEVEL, theirs]);
        assert!(status == 2 && text.contains(theirs), "{text}");
        assert!(fs::read(checkout.file(LEVEL)).unwrap() == ours);
    }
}

#[test]
fn marks_merge_one_by_one_and_our_proof_stays() {
    let checkout = Checkout::new();
    let marks = |columns: &[i32]| {
        let mark = |x| format!(r#"{{"kind":"dead_end","place":[{x}.0,2.0]}}"#);
        let lines = Vec::from_iter(columns.iter().map(mark)).join(",\n    ");
        format!("{{\n  \"version\": 1,\n  \"meant\": [\n    {lines}\n  ]\n}}\n")
    };
    let files = ["data/levels/a.meant", "data/levels/a.replay"].map(|it| checkout.file(it));
    let commit = |columns: &[i32], proof: &str| {
        fs::write(&files[0], marks(columns)).unwrap();
        fs::write(&files[1], proof).unwrap();
        checkout.commit();
    };
    fs::create_dir_all(checkout.file("data/levels")).unwrap();
    commit(&[1, 2], "first");
    checkout.git("checkout -b other");
    commit(&[2, 4], "theirs");
    checkout.git("checkout main");
    commit(&[1, 2, 3], "ours");
    checkout.git("merge other --no-edit");
    let merged = files.each_ref().map(|it| fs::read_to_string(it).unwrap());
    assert_eq!(merged, [marks(&[2, 3, 4]), "ours".into()]);
}
