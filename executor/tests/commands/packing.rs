//! `keepsake pack` in a designer's project, and the other commands on the pack in a player's.

use desktop_tests::Sandbox;
use rules::pack::{Pack, SHIPPED_PACKS};
use rules::replay::Replay;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

const COIN: &str = "data/sprites/gauntlet/coin.png";
const HALL: &str = "#########\n#@.o.o.G#\n#...^...#\n#########\n";

/// Gives what it prints, on either stream.
#[track_caller]
fn run(sandbox: &Sandbox, line: &str, status: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keepsake"));
    command.current_dir(sandbox.project()).args(line.split(' '));
    let output = command.env("KEEPSAKE_HOME", sandbox.home()).output();
    let output = output.unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {text}");
    text
}

fn json(sandbox: &Sandbox, line: &str) -> Value {
    serde_json::from_str(&run(sandbox, &format!("{line} --json"), 0)).unwrap()
}

fn with_level(drawing: &str) -> Sandbox {
    let sandbox = Sandbox::new().unwrap();
    fs::write(sandbox.project().join("a.txt"), drawing).unwrap();
    let line = "sketch a.txt --mode gauntlet --out data/levels/gauntlet/hall.rgs";
    run(&sandbox, line, 0);
    sandbox
}

fn picture(sandbox: &Sandbox, level: &str) -> Vec<u8> {
    run(sandbox, &format!("render {level} --out seen.png"), 0);
    fs::read(sandbox.project().join("seen.png")).unwrap()
}

#[test]
fn a_change_to_our_art_travels_and_shows_only_in_its_own_pack() {
    let (designer, player) = (with_level(HALL), Sandbox::new().unwrap());
    let (project, shared) = (designer.project(), player.home().join("shared"));
    let level = "data/levels/gauntlet/hall.rgs";
    run(&designer, "note-release", 0);
    let plain = json(&designer, &format!("pack {level} --out plain --author Ann"));
    assert_eq!(plain["files"], Value::Array(Vec::new()));
    assert_eq!(plain["levels"][0]["cleared"], true);
    let before = picture(&designer, level);

    let other = project.join("data/sprites/gauntlet/gem.png");
    fs::copy(other, project.join(COIN)).unwrap();
    let line = format!("pack {level} --out gems.rgs --title Gems --author Ann");
    let files = ["data/prefabs/gauntlet/coin.rgs", COIN];
    let carried = json(&designer, &line)["files"].to_string();
    assert!(files.iter().all(|it| carried.contains(it)), "{carried}");
    assert!(!carried.contains(".ogg") && !carried.contains("spike"));
    let after = picture(&designer, level);
    assert_ne!(before, after);

    fs::create_dir_all(&shared).unwrap();
    for name in ["plain", "gems.rgs"] {
        fs::copy(project.join(name), shared.join(name)).unwrap();
    }
    assert_eq!(picture(&player, "../home/shared/gems.rgs"), after);
    assert_eq!(picture(&player, "../home/shared/plain"), before);
    let report = json(&player, "check ../home/shared");
    for level in 0..2 {
        assert_eq!(report["levels"][level]["by"], "stored_proof");
    }
    assert_eq!(
        json(&player, "verify ../home/shared/plain")["verified"],
        true
    );

    run(
        &player,
        "simulate ../home/shared/gems.rgs --record a.replay",
        0,
    );
    assert_eq!(json(&player, "verify a.replay")["verified"], true);
    fs::remove_dir_all(&shared).unwrap();
    for command in ["verify", "replay"] {
        let refusal = run(&player, &format!("{command} a.replay"), 2);
        assert!(
            refusal.contains("needs the pack \"Gems\" by Ann"),
            "{refusal}"
        );
    }
}

#[test]
fn a_level_that_is_not_cleared_is_packed_only_on_request_and_no_other_file_is_replaced() {
    let designer = with_level("#######\n#@.#.G#\n#######\n");
    let (level, pack) = (
        "data/levels/gauntlet/hall.rgs",
        designer.project().join("a"),
    );
    let refusal = run(&designer, &format!("pack {level} --out a"), 1);
    assert!(refusal.contains("hall.rgs is not cleared") && !pack.exists());
    let packed = json(
        &designer,
        &format!("pack {level} --out a --allow-uncleared"),
    );
    assert_eq!(packed["levels"][0]["cleared"], false);
    assert_eq!(packed["title"], packed["levels"][0]["title"]);
    assert!(run(&designer, "verify a", 0).contains("unproven"));
    run(&designer, "check a", 1);

    assert!(run(&designer, "pack gauntlet --out a.txt", 2).contains("left alone"));
    fs::write(designer.project().join("notes.keepsake"), "mine").unwrap();
    assert!(run(&designer, "pack gauntlet --out notes.keepsake", 2).contains("left alone"));
    let prefab = run(&designer, "pack data/prefabs/re/saw.rgs --out b", 2);
    assert!(prefab.contains("not a level"));
}

#[test]
fn a_version_1_pack_plays_and_says_what_a_game_lacks_or_a_proof_gets_wrong() {
    let (player, fixtures) = (Sandbox::new().unwrap(), env!("CARGO_MANIFEST_DIR"));
    let fixtures = Path::new(fixtures).join("../tests/fixtures");
    for name in ["pack_v1.keepsake", "pack_v1.replay"] {
        fs::copy(fixtures.join(name), player.project().join(name)).unwrap();
    }
    run(&player, "verify pack_v1.replay --level pack_v1.keepsake", 0);
    run(&player, "verify pack_v1.keepsake", 0);

    let pack = Pack::open(&fixtures.join("pack_v1.keepsake")).unwrap();
    let level = &pack.manifest.levels[0];
    let write = |manifest, files: &BTreeMap<_, _>| {
        fs::write(
            player.project().join("a"),
            Pack::write(manifest, files).unwrap(),
        )
        .unwrap();
    };
    let (mut manifest, mut files) = (pack.manifest.clone(), pack.files().clone());
    let (known, unknown) = (pack.mentions(&level.file).unwrap(), "12345678-".to_owned());
    let known = known.scripts.first().unwrap();
    let unknown = unknown + &known[9..];
    manifest
        .scripts
        .insert(unknown.clone(), "Trampoline".into());
    let text = String::from_utf8_lossy(&files[&level.file]).replace(known, &unknown);
    files.insert(level.file.clone(), text.into());
    write(&manifest, &files);
    let lack = "needs a script that this game lacks: Trampoline";
    assert!(run(&player, "simulate a", 2).contains(lack));
    assert!(run(&player, "check a", 1).contains(lack));

    let mut files = pack.files().clone();
    let mut proof = Replay::from_bytes(&files[&level.proof()], u32::MAX).unwrap();
    proof.inputs = Default::default();
    files.insert(level.proof(), proof.to_bytes().unwrap());
    write(&pack.manifest, &files);
    assert!(run(&player, "verify a", 1).contains("does not verify"));
    assert!(run(&player, "check a", 1).contains("Pack it again"));
}

#[test]
fn the_shipped_pack_is_what_its_sources_give() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let sources = project.join(SHIPPED_PACKS).join("glowcap_hollow");
    let pack = Pack::open(&sources.with_extension("keepsake")).unwrap();
    assert!(pack.manifest.levels.iter().all(|it| it.is_cleared));
    for (name, bytes) in pack.files().iter().filter(|it| !it.0.ends_with(".replay")) {
        let source = sources.join(Path::new(name).file_name().unwrap());
        let is_same = fs::read(source).is_ok_and(|it| it == *bytes);
        assert!(is_same, "{name} has changed: see docs/designers/share.md");
    }
}

#[test]
fn levels_of_one_name_outside_the_project_keep_ids_of_their_own_in_any_order() {
    let designer = with_level(HALL);
    let project = designer.project();
    for folder in ["../a", "../b"] {
        fs::create_dir(project.join(folder)).unwrap();
        run(
            &designer,
            &format!("sketch a.txt --mode gauntlet --out {folder}/hall.rgs"),
            0,
        );
    }
    let ids = |levels: &str| {
        run(&designer, &format!("pack {levels} --out both"), 0);
        let manifest = rules::pack::Manifest::of_file(&project.join("both")).unwrap();
        Vec::from_iter(manifest.levels.into_iter().map(|it| it.id))
    };
    let mut first = ids("../a/hall.rgs ../b/hall.rgs");
    assert_ne!(first[0], first[1]);
    first.reverse();
    assert_eq!(ids("../b/hall.rgs ../a/hall.rgs"), first);
}
