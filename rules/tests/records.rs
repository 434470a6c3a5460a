//! The dungeon's days, streaks and rewards, and its arrival in the save.
#![cfg(test)]

use rules::day::Day;
use rules::dungeon::records::{Best, Change, Records, Reward};
use rules::dungeon::{Difficulty, PartySize};
use rules::input::Seat;
use rules::run::Aid;
use rules::save::{Notice, SaveStore};
use rules::seed::Seed;
use rules::tick::{as_clock, as_exact_clock};
use serde_json::json;
use std::fs;

const VERSION_1: &str = include_str!("fixtures/save_v1.json");
const VERSION_3: &str = include_str!("fixtures/save_v3.json");
const VERSION_2: &str = include_str!("fixtures/save_v2.json");

fn day(digits: u64) -> Day {
    Day::of_seed(Seed(digits)).unwrap()
}

fn reward(style: &str, difficulty: Difficulty) -> Reward {
    Reward {
        style: style.into(),
        difficulty,
    }
}

fn clear(digits: u64, began: u64, difficulty: Difficulty, ticks: u32) -> Change {
    Change::Cleared {
        day: day(digits),
        began: day(began),
        reward: reward("stone", difficulty),
        time: Best {
            ticks,
            party: PartySize::ALONE,
        },
        aid: Aid::Unaided,
    }
}

/// What a save of version 3 has that one of version 2 has too.
fn without_version_3(mut save: serde_json::Value) -> serde_json::Value {
    assert_eq!(std::mem::replace(&mut save["version"], 2.into()), 3);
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
    let store = SaveStore::open(home.path());
    (
        store,
        serde_json::from_slice(&fs::read(file).unwrap()).unwrap(),
    )
}

#[test]
fn only_a_real_date_is_a_day() {
    for seed in [
        0,
        10_101,
        20270229,
        20271301,
        20270100,
        20270101 + (1 << 32),
        u64::MAX,
    ] {
        assert_eq!(Day::of_seed(Seed(seed)), None, "{seed}");
    }
    assert_eq!(day(20280229).seed(), Seed(20280229));
    assert_eq!(day(20280229).in_full(), "Tuesday 29 February 2028");
}

#[test]
fn the_clock_is_read_from_ticks() {
    assert_eq!(
        [59, 3_661, 216_060].map(as_clock),
        ["0:00", "1:01", "1:00:01"]
    );
    assert_eq!([3_661, 3_719].map(as_exact_clock), ["1:01.01", "1:01.98"]);
}

#[test]
fn a_streak_crosses_the_new_year_and_lasts_until_a_whole_day_is_missed() {
    let mut records = Records::default();
    for digits in [20261228, 20261230, 20261231, 20270101] {
        records.apply(&clear(digits, digits, Difficulty::Relaxed, 1));
    }
    let streaks =
        [20270101, 20270102, 20270103].map(|today| records.streak(day(today), Aid::Unaided));
    assert_eq!(
        (streaks, records.longest_streak(Aid::Unaided)),
        ([3, 3, 0], 3)
    );
}

#[test]
fn catching_up_on_a_past_day_mends_no_streak_and_spoils_none() {
    let mut records = Records::default();
    for (digits, began) in [
        (20270101, 20270101),
        (20270103, 20270103),
        (20270102, 20270103),
        (20270103, 20270104),
    ] {
        records.apply(&clear(digits, began, Difficulty::Normal, 1));
    }
    assert_eq!(
        (
            records.streak(day(20270104), Aid::Unaided),
            records.longest_streak(Aid::Unaided)
        ),
        (1, 1)
    );
    assert!(
        records
            .best(day(20270102), Difficulty::Normal, Aid::Unaided)
            .is_some()
    );
}

#[test]
fn each_difficulty_keeps_its_own_best_time_and_gives_its_own_reward() {
    let mut records = Records::default();
    for (difficulty, ticks) in [
        (Difficulty::Hard, 90),
        (Difficulty::Normal, 50),
        (Difficulty::Hard, 70),
        (Difficulty::Hard, 80),
    ] {
        records.apply(&clear(20270101, 20270101, difficulty, ticks));
    }
    let bests = Difficulty::ALL.map(|it| {
        records
            .best(day(20270101), it, Aid::Unaided)
            .map(|best| best.ticks)
    });
    assert_eq!(
        (bests, records.rewards.len()),
        ([None, Some(50), Some(70)], 2)
    );
}

#[test]
fn a_player_wears_only_what_has_been_won() {
    let mut records = opened(VERSION_2).0.save().dungeon.clone();
    records.apply(&Change::Wear(
        Seat::Third,
        Some(reward("cave", Difficulty::Hard)),
    ));
    assert_eq!(records.worn[2], None);
    let worn = [(); 3].map(|()| {
        let next = records.next_to_wear(Seat::Third, |reward| reward.style != "cave");
        records.apply(&Change::Wear(Seat::Third, next));
        records.worn[2].as_ref().map(|worn| worn.difficulty)
    });
    assert_eq!(
        worn,
        [Some(Difficulty::Normal), Some(Difficulty::Hard), None]
    );
}

#[test]
fn a_left_run_waits_until_its_own_day_is_cleared() {
    let mut records = opened(VERSION_2).0.save().dungeon.clone();
    records.apply(&clear(20261225, 20261225, Difficulty::Hard, 1));
    assert_eq!(
        records.left[&day(20261222)].resumed().resume.unwrap().ticks,
        2500
    );
    records.apply(&clear(20261222, 20261222, Difficulty::Hard, 1));
    assert!(records.left.is_empty());
}

#[test]
fn a_version_1_save_is_migrated_and_loses_nothing() {
    let (mut store, written) = opened(VERSION_1);
    assert_eq!(store.take_notices(), []);
    assert_eq!(
        (&store.save().dungeon, &written["version"]),
        (&Records::default(), &3.into())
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
    assert_eq!(store.save().dungeon.streak(day(20261225), Aid::Unaided), 2);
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
    assert_eq!(written, VERSION_3.parse::<serde_json::Value>().unwrap());
    for key in ["levels", "assisted_bests", "assisted_days"] {
        let notices = opened(&VERSION_3.replace(key, "x")).0.take_notices();
        assert!(matches!(notices[..], [Notice::SetAside(_)]), "{key}");
    }
}

#[test]
fn an_assisted_clear_has_a_time_a_reward_and_a_streak_of_its_own() {
    let mut records = Records::default();
    records.apply(&clear(20270101, 20270101, Difficulty::Normal, 90));
    for (digits, difficulty) in [(20270101, Difficulty::Normal), (20270102, Difficulty::Hard)] {
        let mut change = clear(digits, digits, difficulty, 10);
        if let Change::Cleared { aid, .. } = &mut change {
            *aid = Aid::Assisted;
        }
        records.apply(&change);
    }
    let best = |aid| records.best(day(20270101), Difficulty::Normal, aid);
    assert_eq!(Aid::ALL.map(|aid| best(aid).unwrap().ticks), [90, 10]);
    assert_eq!(Aid::ALL.map(|aid| records.longest_streak(aid)), [1, 2]);
    assert_eq!(Aid::ALL.map(|it| records.streak(day(20270103), it)), [0, 2]);
    assert_eq!(
        Difficulty::ALL.map(|difficulty| records.won(&reward("stone", difficulty))),
        [None, Some(Aid::Unaided), Some(Aid::Assisted)]
    );
}
