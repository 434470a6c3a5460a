//! The dungeon's days, streaks and rewards.

use dungeon_rules::records::{Best, RecordChange, Records, Reward};
use rules::day::Day;
use rules::input::Seat;
use rules::party::{Difficulty, PartySize};
use rules::run::Aid;
use rules::save::{Save, SaveFormat, SavePart};
use rules::seed::Seed;
use rules::tick::{as_clock, as_exact_clock};

const VERSION_2: &str = include_str!("../../../../../tests/fixtures/save_v2.json");

fn day(digits: u64) -> Day {
    Day::of_seed(Seed(digits)).unwrap()
}

fn reward(style: &str, difficulty: Difficulty) -> Reward {
    Reward {
        style: style.into(),
        difficulty,
    }
}

fn clear(digits: u64, began: u64, difficulty: Difficulty, ticks: u32) -> RecordChange {
    RecordChange::Cleared {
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

fn stored() -> Records {
    let save = Save::parse(VERSION_2.as_bytes(), &[SaveFormat::of::<Records>()]);
    save.unwrap().part::<Records>().clone()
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
    let mut records = stored();
    records.apply(&RecordChange::Wear(
        Seat::Third,
        Some(reward("cave", Difficulty::Hard)),
    ));
    assert_eq!(records.worn[2], None);
    let worn = [(); 3].map(|()| {
        let next = records.next_to_wear(Seat::Third, |reward| reward.style != "cave");
        records.apply(&RecordChange::Wear(Seat::Third, next));
        records.worn[2].as_ref().map(|worn| worn.difficulty)
    });
    assert_eq!(
        worn,
        [Some(Difficulty::Normal), Some(Difficulty::Hard), None]
    );
}

#[test]
fn a_left_run_waits_until_its_own_day_is_cleared() {
    let mut records = stored();
    records.apply(&clear(20261225, 20261225, Difficulty::Hard, 1));
    assert_eq!(
        records.left[&day(20261222)].resumed().resume.unwrap().ticks,
        2500
    );
    records.apply(&clear(20261222, 20261222, Difficulty::Hard, 1));
    assert!(records.left.is_empty());
}

#[test]
fn an_assisted_clear_has_a_time_a_reward_and_a_streak_of_its_own() {
    let mut records = Records::default();
    records.apply(&clear(20270101, 20270101, Difficulty::Normal, 90));
    for (digits, difficulty) in [(20270101, Difficulty::Normal), (20270102, Difficulty::Hard)] {
        let mut change = clear(digits, digits, difficulty, 10);
        if let RecordChange::Cleared { aid, .. } = &mut change {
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
