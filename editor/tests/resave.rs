//! The real editor opens and saves every scene and menu that ships.
#![cfg(test)]

use desktop_tests::Sandbox;
use fyrox::walkdir::WalkDir;
use std::fs;
use std::path::Path;
use std::process::Command;

/// A file's lines, without where the editor's own camera was listening from. The chunks of a tile
/// map are in no fixed order, so they come apart, sorted.
fn content(file: &Path) -> (Vec<String>, Vec<String>) {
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
fn the_editor_saves_every_shipped_file_with_nothing_lost() {
    let sandbox = Sandbox::new().unwrap();
    let files = WalkDir::new(sandbox.project().join("data"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files
        .filter(|file| {
            file.extension()
                .is_some_and(|kind| kind == "rgs" || kind == "ui")
        })
        .collect();
    let before: Vec<_> = files
        .iter()
        .map(|file| (content(file), file.metadata().unwrap().modified().unwrap()))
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
    for (file, ((lines, chunks), modified)) in files.iter().zip(before) {
        assert_ne!(
            file.metadata().unwrap().modified().unwrap(),
            modified,
            "{} was not saved",
            file.display()
        );
        // A field that a script has gained since adds a line, which is no loss.
        let (saved_lines, saved_chunks) = content(file);
        let mut saved_lines = saved_lines.iter();
        let lost = lines
            .iter()
            .find(|&line| !saved_lines.any(|saved| saved == line));
        assert_eq!(lost, None, "in {}", file.display());
        assert!(
            saved_chunks == chunks,
            "the tiles of {} changed",
            file.display()
        );
    }
}
