use super::*;
use rules::perk::{AssetError, MAX_ASSET_BYTES, Rarity};
use std::fs;

const VERSION_1: &str = include_str!("../fixtures/perk_v1.perk");

fn load(bytes: &[u8]) -> Result<Entry, AssetError> {
    Entry::of(Asset::parse(bytes)?, SCRIPTS)
}

#[test]
fn version_1_loads_and_its_numbers_reach_the_script_and_the_description() {
    let entry = load(VERSION_1.as_bytes()).unwrap();
    assert_eq!(
        (entry.kind, entry.asset.rarity),
        (PerkRole::Modifier.kind(), Rarity::Uncommon)
    );
    assert_eq!(entry.asset.described(), "×2.25 if the word has no E.");
    let mut desk =
        Desk::tuned(|library| Arc::make_mut(&mut library.perks).insert("variant".into(), entry));
    desk.own(&["variant"]);
    // 5 × 2.25, rounded down.
    assert_eq!((desk.score_of("cat"), desk.score_of("tea")), (11, 3));
}

#[test]
fn an_asset_is_read_as_it_was_written() {
    let asset = Asset::parse(VERSION_1.as_bytes()).unwrap();
    assert_eq!(
        Asset::parse(asset.to_text().unwrap().as_bytes()).unwrap(),
        asset
    );
}

#[test]
fn an_asset_may_be_saved_as_notepad_saves_it() {
    let text = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(
            Asset::parse(bytes).unwrap(),
            Asset::parse(VERSION_1.as_bytes()).unwrap()
        );
    }
    let latin: Vec<_> = VERSION_1.chars().map(|sign| sign as u8).collect();
    assert!(
        Asset::parse(&latin)
            .unwrap_err()
            .to_string()
            .contains("UTF-8")
    );
}

#[test]
fn each_mistake_is_named() {
    for (right, wrong, cause) in [
        ("version: 1", "version: 2", "format version 2"),
        ("version: 1,", "", "damaged or not a perk"),
        ("uncommon", "mythic", "mythic"),
        ("letters:", "leters:", "leters"),
        (
            "script: \"lipogram\"",
            "script: \"nope\"",
            "no script called \"nope\"",
        ),
        ("No Ease", " ", "its name"),
        ("\"factor\": 2.25,", "", "needs a number called factor"),
        ("2.25,", "2.25, \"extra\": 1,", "no use for extra"),
        ("2.25", "-1", "factor must be from 0 to 10000"),
        ("2.25", "10001", "factor must be from 0 to 10000"),
        ("2.25", "NaN", "factor must be from 0 to 10000"),
        ("letters: \"e\"", "letters: \"é\"", "A to Z"),
        ("×{factor}", "Doubles", "must show {factor}"),
        (
            "no {letters}",
            "no {letters} {other}",
            "braces around something other",
        ),
        ("no {letters}", "no {letters} in 3", "has a digit"),
    ] {
        assert!(VERSION_1.contains(right), "{right}");
        let error = load(VERSION_1.replace(right, wrong).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{wrong}: {error}");
    }
}

#[test]
fn a_count_must_be_whole() {
    let mut asset = library()
        .perks
        .get(&"paperweight".into())
        .unwrap()
        .asset
        .clone();
    asset.numbers.insert("points".into(), 1.5);
    assert_eq!(
        Entry::of(asset, SCRIPTS).unwrap_err().to_string(),
        "points must be a whole number"
    );
}

#[test]
fn an_asset_cut_short_anywhere_is_refused() {
    let whole = VERSION_1.trim_end().as_bytes();
    assert!((0..whole.len()).all(|length| load(&whole[..length]).is_err()));
    assert!(load("(a:".repeat(100_000).as_bytes()).is_err());
}

#[test]
fn a_broken_asset_is_named_and_harms_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let huge = " ".repeat(MAX_ASSET_BYTES as usize) + VERSION_1;
    for (name, text) in [
        ("a.perk", "("),
        ("b.perk", VERSION_1),
        ("c.perk", &huge),
        ("d.txt", ""),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (catalogue, problems) = Catalogue::read(folder.path(), SCRIPTS);
    assert_eq!(
        catalogue.iter().map(|(id, _)| &*id.0).collect::<Vec<_>>(),
        ["b"]
    );
    let problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert!(
        matches!(&problems[..], [a, c] if a.contains("a.perk: it is damaged") && c.contains("c.perk: the file is over the limit of 1 MiB")),
        "{problems:?}"
    );
}
