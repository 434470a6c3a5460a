//! `keepsake site`, with a stand-in for the compiled game.

use desktop_tests::Sandbox;
use flate2::read::ZlibDecoder;
use rules::level::AssetId;
use rules::site::{CONTENTS_FILE, Contents, DOWNLOADS_FILE, Downloads, Part};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

const MODULE: &[u8] = b"\0asm\x01\0\0\0";
const SITE: &str = "site --code code --page page --out";

/// Gives its status, and what it prints on either stream.
fn run(project: &Path, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    command.current_dir(project).args(line.split(' '));
    let output = command.env("KEEPSAKE_HOME", project.join("home")).output();
    let output = output.unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[track_caller]
fn json(project: &Path, line: &str) -> Value {
    let (status, text) = run(project, &format!("{line} --json"));
    assert_eq!(status, 0, "{line}: {text}");
    serde_json::from_str(&text).unwrap()
}

fn write(project: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(project.join(name).parent().unwrap()).unwrap();
    fs::write(project.join(name), bytes).unwrap();
}

fn add_stand_ins(project: &Path) {
    write(project, "code/keepsake_bg.wasm", MODULE);
    write(project, "code/keepsake.js", "export default 1;");
    write(
        project,
        "page/index.html",
        "<script src={{release}}/main.js>",
    );
    write(project, "page/worker.js", r#"["{{release}}", "{{files}}"]"#);
    write(project, "page/main.js", "start();\r\n");
    write(project, "packaging/keepsake.png", "icon");
}

/// The least that counts as a project, which is quick to pack.
fn small_project() -> tempfile::TempDir {
    let project = tempfile::tempdir().unwrap();
    let real = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for name in ["data/palette.png", "data/fonts/keepsake.ttf"] {
        write(project.path(), name, fs::read(real.join(name)).unwrap());
    }
    add_stand_ins(project.path());
    project
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.map(|it| it.into_path()).filter(|it| it.is_file());
    let read = |it: PathBuf| {
        (
            it.strip_prefix(folder).unwrap().into(),
            fs::read(it).unwrap(),
        )
    };
    files.map(read).collect()
}

struct Release {
    folder: PathBuf,
    downloads: Downloads,
}

impl Release {
    fn build(project: &Path) -> Self {
        let report = json(project, &format!("{SITE} web"));
        let folder = (project.join("web")).join(report["release"].as_str().unwrap());
        let list = fs::read(folder.join(DOWNLOADS_FILE)).unwrap();
        let downloads = serde_json::from_slice(&list).unwrap();
        Self { folder, downloads }
    }

    fn open(&self, part: &Part) -> tar::Archive<impl Read> {
        let file = fs::File::open(self.folder.join(&part.download.file)).unwrap();
        assert_eq!(file.metadata().unwrap().len(), part.download.bytes);
        tar::Archive::new(ZlibDecoder::new(file))
    }

    /// A project with only the first part and those that `mode` needs.
    fn unpacked(&self, mode: Option<&str>) -> tempfile::TempDir {
        let project = tempfile::tempdir().unwrap();
        for (number, part) in self.downloads.parts.iter().enumerate() {
            if number == 0 || part.modes.iter().any(|it| Some(it.as_str()) == mode) {
                self.open(part).unpack(project.path()).unwrap();
            }
        }
        project
    }
}

#[test]
fn each_file_is_in_one_part_and_each_mode_plays_from_its_own() {
    let designer = Sandbox::new().unwrap();
    let project = designer.project();
    add_stand_ins(&project);
    write(&project, "a.txt", "#######\n#@.o.G#\n#######\n");
    json(
        &project,
        "sketch a.txt --mode gauntlet --out data/levels/gauntlet/own.rgs",
    );
    write(&project, "data/riddles/read by a script.txt", "?");
    let clutter = ["data/ui/.DS_Store", "data/.git/HEAD", "data/ui/title.ui~"];
    clutter.iter().for_each(|it| write(&project, it, ""));
    let release = Release::build(&project);

    let (mut found, mut packed) = (Contents::new(), BTreeMap::new());
    for (number, part) in release.downloads.parts.iter().enumerate() {
        for mut entry in release.open(part).entries().unwrap().map(Result::unwrap) {
            let (file, mut bytes) = (entry.path().unwrap().into_owned(), Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            assert_eq!(found.insert(file.clone(), number), None, "{file:?}");
            packed.insert(file, bytes);
        }
    }
    assert_eq!(found.remove(Path::new(CONTENTS_FILE)), Some(0));
    let listed = packed.remove(Path::new(CONTENTS_FILE)).unwrap();
    assert!(serde_json::from_slice::<Contents>(&listed).unwrap() == found);
    let mut own = files_in(&project);
    own.retain(|file, _| file.starts_with("data") && !clutter.map(Path::new).contains(&&**file));
    assert!(packed == own);

    let part_of = |name: &str| found[Path::new(name)];
    let users = |name| &release.downloads.parts[part_of(name)].modes;
    for name in [
        "data/resources.registry",
        "data/sounds/music/title.ogg",
        "data/ui/re/about.ui",
        "data/ui/re/keepsakes.ui",
        "data/sprites/keepsakes/old_lantern.png",
    ] {
        assert_eq!(part_of(name), 0, "{name}");
    }
    assert_eq!(users("data/levels/gauntlet/own.rgs"), &["gauntlet"]);
    assert_eq!(users("data/sounds/music/cave.ogg"), &["re", "dungeon"]);
    assert_eq!(users("data/words/common.txt"), &["words"]);
    assert_eq!(
        users("data/sprites/perks/a_to_z.png"),
        &["gauntlet", "dungeon", "words", "descent"]
    );
    let everyone = &release.downloads.parts[0].modes;
    assert_eq!(users("data/riddles/read by a script.txt"), everyone);
    assert_eq!(users("data/packs/glowcap_hollow.keepsake"), everyone);
    assert!(users("data/templates/re.rgs").is_empty());

    // A run with no window needs no picture, sound or screen, so those are looked for by their ids.
    let with_id = BTreeMap::from_iter(found.keys().filter_map(|file| {
        let id = AssetId::of_file(&project.join(file))?;
        Some((id.0, found[file]))
    }));
    let mut references = 0;
    for (file, bytes) in &packed {
        let (text, parts) = (String::from_utf8_lossy(bytes), &release.downloads.parts);
        let ids = text.split("<uuid:").skip(1).filter_map(|it| it.get(..36));
        for &needed in ids.filter_map(|id| with_id.get(id)) {
            let has_it = |mode| parts[needed].modes.contains(mode);
            let is_there = found[file] != 0 && parts[found[file]].modes.iter().all(has_it);
            assert!(needed == 0 || is_there, "{file:?} needs part {needed}");
            references += 1;
        }
    }
    assert!(references > 1000, "{references}");

    for mode in everyone {
        let player = release.unpacked(Some(mode));
        let levels = files_in(&project.join("data/levels").join(mode)).into_keys();
        let levels = levels.filter(|it| it.extension() == Some("rgs".as_ref()));
        let levels =
            Vec::from_iter(levels.map(|it| format!("data/levels/{mode}/{}", it.display())));
        for level in &levels {
            let line = format!("simulate {level} --ticks 30 --seed 1");
            let (status, text) = run(player.path(), &line);
            assert_eq!(status, 0, "{line}: {text}");
        }
    }
    let player = release.unpacked(Some("turtle"));
    let level = "data/levels/re/1_first_deaths.rgs";
    write(player.path(), level, &own[Path::new(level)]);
    assert_eq!(
        run(player.path(), &format!("simulate {level} --ticks 30")).0,
        2
    );
}

#[test]
fn a_build_is_the_same_each_time_and_replaces_only_the_one_before() {
    let project = small_project();
    let (project, web) = (project.path(), project.path().join("web"));
    let old = Release::build(project);
    let name = old.folder.file_name().unwrap().to_str().unwrap();
    let text = |name: &str| fs::read_to_string(web.join(name)).unwrap();
    assert_eq!(text("index.html"), format!("<script src={name}/main.js>"));
    assert_eq!(text("host.json"), "{\"leaderboard\": null}\n");
    let worker: (String, BTreeMap<PathBuf, usize>) =
        serde_json::from_str(&text("worker.js")).unwrap();
    let inside = files_in(&old.folder);
    let sizes = inside.iter().map(|(file, it)| (file.clone(), it.len()));
    assert_eq!(worker, (name.into(), sizes.collect()));
    assert_eq!(inside[Path::new("main.js")], b"start();\n");
    assert_eq!(inside[Path::new("icon.png")], b"icon");
    let (code, mut module) = (&inside[Path::new(&old.downloads.code.file)], Vec::new());
    ZlibDecoder::new(&code[..])
        .read_to_end(&mut module)
        .unwrap();
    assert_eq!(module, MODULE);

    let before = files_in(&web);
    Release::build(project);
    assert!(files_in(&web) == before);

    let own = ["host.json", "CNAME", "0123456789abcdef/notes.txt"];
    own.iter().for_each(|name| write(&web, name, "mine"));
    let mut last = old.folder;
    for changed in ["data/new.txt", "page/index.html"] {
        write(project, changed, "{{release}}");
        let new = Release::build(project).folder;
        assert!(new.is_dir() && !last.exists(), "{changed}");
        last = new;
    }
    assert_eq!(own.map(text), ["mine"; 3]);
}

#[test]
fn a_place_that_is_taken_and_a_wrong_module_are_refused() {
    let project = small_project();
    let project = project.path();
    write(project, "blog/index.html", "mine");
    let refusals = [
        ("blog", "blog/index.html is there already"),
        ("page", "page/index.html is there already"),
        ("blog/index.html", "is not a folder"),
        ("data/web", "Everything in data"),
        (".", "the project's own folder"),
    ];
    let before = files_in(project);
    for (out, reason) in refusals {
        let (status, text) = run(project, &format!("{SITE} {out}"));
        assert!(
            status == 2 && text.replace('\\', "/").contains(reason),
            "{out}: {text}"
        );
    }
    assert!(files_in(project) == before);

    write(project, "code/keepsake_bg.wasm", "<html>");
    let (status, text) = run(project, &format!("{SITE} web"));
    assert!(
        status == 2 && text.contains("keepsake_bg.wasm: it is not"),
        "{text}"
    );
    assert!(!project.join("web").exists());
}
