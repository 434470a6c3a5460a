#![allow(clippy::unwrap_used)]

use perk_finder::source;
use std::fs;
use std::path::Path;

#[test]
fn scripts_are_found_at_any_depth_and_copies_and_clutter_are_not() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("perk-finder");
    _ = fs::remove_dir_all(&root);
    for file in [
        "charms/rope.rs",
        "charms/light/lamp.rs",
        "charms/rope copy.rs",
        "charms/rope.rs.bak",
        "charms/.old/map.rs",
        "curses/fog.rs",
        "lib.rs",
    ] {
        let file = root.join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    let source = source(&root, &[("charms", "CHARM"), ("curses", "CURSE")]).unwrap();
    let rows = source
        .lines()
        .filter_map(|line| line.split_once("name: ")?.1.split_once(", read"));
    assert_eq!(
        rows.map(|(row, _)| row).collect::<Vec<_>>(),
        [
            r#""lamp", kind: CHARM"#,
            r#""rope", kind: CHARM"#,
            r#""fog", kind: CURSE"#
        ]
    );
}

#[test]
fn a_missing_folder_is_named() {
    let error = source("nowhere".as_ref(), &[("charms", "CHARM")]).unwrap_err();
    assert!(error.to_string().contains("charms"), "{error}");
}
