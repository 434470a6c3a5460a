//! The dungeon's arrival in the save, beside the other modes' parts.

use dungeon_rules::records::Records;
use proving_ground::playground::{new_save, open_store};
use rules::day::Day;
use rules::run::Aid;
use rules::save::{Notice, SaveStore};
use rules::seed::Seed;
use serde_json::json;
use std::fs;

const VERSION_1: &str = include_str!("../../../../../tests/fixtures/save_v1.json");
const VERSION_2: &str = include_str!("../../../../../tests/fixtures/save_v2.json");
const VERSION_3: &str = include_str!("../../../../../tests/fixtures/save_v3.json");

/// What a save of version 4 has that one of version 3 has too. That leaves out a newcomer's parts.
fn without_version_4(mut save: serde_json::Value) -> serde_json::Value {
    assert_eq!(std::mem::replace(&mut save["version"], 3.into()), 4);
    let fresh: serde_json::Value = serde_json::from_slice(&new_save().to_json().unwrap()).unwrap();
    let gauntlet = save["gauntlet"].as_object_mut().unwrap();
    for key in ["medals", "assisted_medals", "without_gear"] {
        assert_eq!(gauntlet.remove(key).unwrap(), fresh["gauntlet"][key]);
    }
    let parts = save.as_object_mut().unwrap();
    parts.remove("versions").unwrap();
    parts.retain(|key, part| *part != fresh[key]);
    let turtle = parts["turtle"].as_object_mut().unwrap();
    assert_eq!(turtle.remove("goals").unwrap(), fresh["turtle"]["goals"]);
    if let Some(re) = parts.get_mut("re") {
        re.as_object_mut().unwrap().remove("explored");
    }
    save
}

/// What a save of version 3 has that one of version 2 has too.
fn without_version_3(save: serde_json::Value) -> serde_json::Value {
    let mut save = without_version_4(save);
    save["version"] = 2.into();
    let parts = save.as_object_mut().unwrap();
    parts.remove("levels").unwrap();
    for part in parts.values_mut().filter_map(|part| part.as_object_mut()) {
        let is_empty = |value: &_| [json!({}), json!([])].contains(value);
        part.retain(|key, value| !(key.starts_with("assisted_") && is_empty(value)));
    }
    save
}

fn opened(text: &str) -> (SaveStore, serde_json::Value) {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("save.json");
    fs::write(&file, text).unwrap();
    let store = open_store(home.path());
    (
        store,
        serde_json::from_slice(&fs::read(file).unwrap()).unwrap(),
    )
}

#[test]
fn a_version_1_save_is_migrated_and_loses_nothing() {
    let (mut store, written) = opened(VERSION_1);
    assert_eq!(store.take_notices(), []);
    assert_eq!(
        (store.save().part(), &written["version"]),
        (&Records::default(), &4.into())
    );
    let old: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    for mode in ["gauntlet", "re", "turtle"] {
        assert_eq!(without_version_3(written.clone())[mode], old[mode]);
    }
}

#[test]
fn a_version_2_save_keeps_all_that_it_had() {
    let (mut store, written) = opened(VERSION_2);
    assert_eq!(store.take_notices(), []);
    assert_eq!(
        without_version_3(written),
        serde_json::from_str::<serde_json::Value>(VERSION_2).unwrap()
    );
    assert_eq!(
        store
            .save()
            .part::<Records>()
            .streak(Day::of_seed(Seed(20261225)).unwrap(), Aid::Unaided),
        2
    );
}

#[test]
fn a_version_2_save_with_a_damaged_dungeon_is_set_aside() {
    for (whole, damaged) in [
        ("\"dungeon\"", "\"dungeom\""),
        ("2026-12-23", "2026-13-23"),
        ("\"party\": 4", "\"party\": 5"),
        ("\"version\": 2", "\"version\": 0"),
    ] {
        let notices = opened(&VERSION_2.replace(whole, damaged)).0.take_notices();
        assert!(matches!(notices[..], [Notice::SetAside(_)]), "{damaged}");
    }
}

#[test]
fn gauntlets_perks_are_written_back_and_a_damaged_key_does_not_lose_them() {
    let mut save: serde_json::Value = serde_json::from_str(VERSION_2).unwrap();
    save["gauntlet"]["perks"] = serde_json::json!({"owned": [], "found": ["pinata"]});
    let text = save.to_string();
    assert_eq!(without_version_3(opened(&text).1), save);
    let notices = opened(&text.replace("\"perks\"", "\"perkz\""))
        .0
        .take_notices();
    assert!(matches!(notices[..], [Notice::SetAside(_)]));
}

#[test]
fn a_version_3_save_is_written_back_as_it_was_and_a_damaged_key_is_noticed() {
    let (mut store, written) = opened(VERSION_3);
    assert_eq!(store.take_notices(), []);
    assert_eq!(
        without_version_4(written),
        VERSION_3.parse::<serde_json::Value>().unwrap()
    );
    for key in ["levels", "assisted_bests", "assisted_days"] {
        let notices = opened(&VERSION_3.replace(key, "x")).0.take_notices();
        assert!(matches!(notices[..], [Notice::SetAside(_)]), "{key}");
    }
}

#[test]
fn version_4_of_the_dungeons_part_opens_with_its_boons_and_is_written_back() {
    let stored = include_str!("../../../../../tests/fixtures/save_v4_dungeon_boons.json");
    let (mut store, _) = opened(stored);
    assert_eq!(store.take_notices(), []);
    assert!(store.save().has_found(&"buckler".into()));
    let records = store.save().part::<Records>();
    let (_, left) = records.left.first_key_value().unwrap();
    assert_eq!(left.bookmark.trail.perks[1].me.count, 2);
    let stored: serde_json::Value = stored.parse().unwrap();
    assert_eq!(json!(records), stored["dungeon"]);
}
