//! The perks that ship.

use super::*;
use rules::perk::{Kind, SCRIPTS};
use std::collections::BTreeMap;
use std::fs;

#[test]
fn every_asset_loads() {
    let (_, problems) = Catalogue::read(&project().join(PERKS_FOLDER));
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn there_are_enough_different_scripts_of_each_kind() {
    let count = |kind| SCRIPTS.iter().filter(|script| script.kind == kind).count();
    assert!(SCRIPTS.len() >= 150 && count(Kind::Modifier) >= 120 && count(Kind::Gauntlet) >= 20);
    assert!(count(Kind::Gift) >= 10 && count(Kind::Upgrade) >= 10);
}

#[test]
fn every_script_has_an_asset() {
    for script in SCRIPTS {
        assert!(
            SHIPPED
                .iter()
                .any(|(_, entry)| entry.asset.script == script.name),
            "{} has no asset",
            script.name
        );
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
    let (mut paths, mut scripts) = (vec![project().join("rules/src/perks")], 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else if path.extension() == Some("rs".as_ref()) {
            let source = fs::read_to_string(&path).unwrap();
            assert!(
                tests_an_effect_and_a_silence(&source),
                "{} lacks a test: it needs an assert_eq! of its effect, and an assert! of is_silent",
                path.display()
            );
            scripts += 1;
        }
    }
    assert_eq!(scripts, SCRIPTS.len());
}

#[test]
fn no_two_scripts_share_a_name_a_description_or_an_icon() {
    let mut owners = BTreeMap::new();
    for (_, Entry { asset, .. }) in SHIPPED.iter() {
        for text in [&asset.name, &asset.description, &asset.icon] {
            let owner = owners.entry(text.to_lowercase()).or_insert(&asset.script);
            assert_eq!(*owner, &asset.script, "both have {text:?}");
        }
    }
}
