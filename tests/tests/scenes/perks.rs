//! The perks that ship, of every mode.

use proving_ground::playground::enter;
use rules::perk::{Catalogue, Entry, PERKS_FOLDER};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// It fails unless every asset loads.
fn shipped() -> Catalogue {
    enter();
    let (catalogue, problems) =
        Catalogue::read(PERKS_FOLDER.as_ref(), &game::ROSTER.perk_scripts());
    assert!(problems.is_empty(), "{problems:#?}");
    catalogue
}

#[test]
fn there_are_enough_different_scripts_of_each_kind() {
    let scripts = game::ROSTER.perk_scripts();
    let count = |kind| {
        scripts
            .iter()
            .filter(|it| (it.kind.mode, it.kind.name) == kind)
            .count()
    };
    assert!(scripts.len() >= 150 && count(("gauntlet", "modifier")) >= 20);
    assert!(count(("dungeon", "boon")) >= 20 && count(("dungeon", "twist")) >= 5);
    assert!(count(("words", "modifier")) >= 120);
    assert!(count(("words", "gift")) >= 10 && count(("words", "upgrade")) >= 10);
}

#[test]
fn every_asset_loads_and_every_script_has_one() {
    let shipped = shipped();
    for script in game::ROSTER.perk_scripts() {
        let has_asset = shipped.iter().any(|(_, it)| it.asset.script == script.name);
        assert!(has_asset, "{} has no asset", script.name);
    }
}

fn tests_an_effect_and_a_silence(source: &str) -> bool {
    let tests = source.split_once("#[test]").unwrap_or_default().1;
    let asserts_silence = |line: &str| line.contains(".is_silent") && !line.contains("(!");
    tests.contains("assert_eq!") && tests.lines().any(asserts_silence)
}

#[test]
fn a_script_without_either_test_is_noticed() {
    let (effect, silence) = ("assert_eq!(score, 5);", "assert!(bench.is_silent());");
    for (source, is_tested) in [
        (format!("#[test]\n{effect}\n{silence}"), true),
        (format!("{effect}\n{silence}"), false),
        (format!("#[test]\n{silence}"), false),
        (format!("#[test]\n{effect}"), false),
        (
            format!("#[test]\n{effect}\nassert!(!bench.is_silent());"),
            false,
        ),
    ] {
        assert_eq!(
            tests_an_effect_and_a_silence(&source),
            is_tested,
            "{source}"
        );
    }
}

#[test]
fn every_script_tests_an_effect_and_a_silence() {
    enter();
    let all = game::ROSTER.perk_scripts();
    let modes: BTreeSet<_> = all.iter().map(|it| it.kind.mode).collect();
    let folder = |mode| Path::new("game").join(mode).join("perks/src");
    let (mut paths, mut scripts) = (Vec::from_iter(modes.into_iter().map(folder)), 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else if path.extension() == Some("rs".as_ref()) && !path.ends_with("src/lib.rs") {
            let source = fs::read_to_string(&path).unwrap();
            assert!(
                tests_an_effect_and_a_silence(&source),
                "{} lacks a test: it needs an assert_eq! of its effect, and an assert! of is_silent",
                path.display()
            );
            scripts += 1;
        }
    }
    assert_eq!(scripts, all.len());
}

#[test]
fn no_two_scripts_share_a_name_a_description_or_an_icon() {
    let (shipped, mut owners) = (shipped(), BTreeMap::new());
    for (_, Entry { asset, .. }) in shipped.iter() {
        for text in [&asset.name, &asset.description, &asset.icon] {
            let owner = owners.entry(text.to_lowercase()).or_insert(&asset.script);
            assert_eq!(*owner, &asset.script, "both have {text:?}");
        }
    }
}
