//! The real editor opens and saves every scene, prefab, tile set, brush and menu that ships.

use desktop_tests::Sandbox;
use fyrox::walkdir::WalkDir;
use std::fs;
use std::path::Path;
use std::process::Command;

/// A file's lines, without where the editor's own camera was listening from. The chunks of a tile
/// map are in no fixed order, so they come apart, sorted.
pub fn content(file: &Path) -> (Vec<String>, Vec<String>) {
    let (mut lines, mut chunks) = (Vec::new(), Vec::new());
    for line in fs::read_to_string(file)
        .unwrap()
        .lines()
        .map(str::trim_start)
    {
        match line.split_once("[Key<vec2i32") {
            Some((_, chunk)) => chunks.push(chunk.to_owned()),
            None if line.starts_with("Listener[") => {}
            None => lines.push(line.to_owned()),
        }
    }
    chunks.sort();
    (lines, chunks)
}

#[test]
fn the_editor_saves_every_shipped_file_byte_for_byte() {
    let sandbox = Sandbox::new().unwrap();
    let files = WalkDir::new(sandbox.project().join("data"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files
        .filter(|file| {
            file.extension().is_some_and(|kind| {
                ["rgs", "ui", "tileset", "tile_map_brush"]
                    .iter()
                    .any(|known| kind == *known)
            })
        })
        .collect();
    let before: Vec<_> = files
        .iter()
        .map(|file| {
            (
                fs::read_to_string(file).unwrap(),
                file.metadata().unwrap().modified().unwrap(),
            )
        })
        .collect();
    assert!(files.len() > 40);

    let editor = Command::new(env!("CARGO_BIN_EXE_editor"))
        .current_dir(sandbox.project())
        .arg("--resave")
        .args(&files)
        .output()
        .unwrap();
    assert!(
        editor.status.success(),
        "{}",
        String::from_utf8_lossy(&editor.stderr)
    );
    for (file, (text, modified)) in files.iter().zip(before) {
        assert_ne!(
            file.metadata().unwrap().modified().unwrap(),
            modified,
            "{} was not saved",
            file.display()
        );
        let saved = fs::read_to_string(file).unwrap();
        let changed = text.lines().zip(saved.lines()).find(|it| it.0 != it.1);
        assert!(saved == text, "{}: {changed:?}", file.display());
    }
}

#[test]
fn resave_leaves_a_file_with_an_unknown_script_alone() {
    let sandbox = Sandbox::new().unwrap();
    let file = sandbox.project().join("data/prefabs/re/saw.rgs");
    let text = fs::read_to_string(&file)
        .unwrap()
        .replace("24d9c390", "00000000");
    fs::write(&file, &text).unwrap();
    let mut editor = Command::new(env!("CARGO_BIN_EXE_editor"));
    let editor = editor
        .current_dir(sandbox.project())
        .arg("--resave")
        .arg(&file)
        .output()
        .unwrap();
    assert_eq!(editor.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&editor.stderr).contains("unknown script"));
    assert!(fs::read_to_string(&file).unwrap() == text);
}
