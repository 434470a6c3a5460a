//! Charters, offers and the bots' times.

use dungeon_rules::boon::{Offer, Waits};
use dungeon_rules::bot_times::BotTimes;
use dungeon_rules::charter::Charter;
use dungeon_rules::plan::{Plan, RoomId, RoomKind, solve};
use dungeon_rules::schedule::{SCHEDULE_FILE, Schedule};
use rules::day::Day;
use rules::input::{Button, Input, Seat};
use rules::leaderboard::{BoardId, RankedBy};
use rules::perk::PerkId;
use rules::seed::Seed;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const IDLE: Input = Input::toward(0, 0);
const JUMP: Input = IDLE.with(Button::Jump);
const LEFT: Input = Input::toward(-1, 0);
const RIGHT: Input = Input::toward(1, 0);

fn in_project(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../..")
        .join(file)
}

fn day(digits: u64) -> Day {
    Day::of_seed(Seed(digits)).unwrap()
}

fn first_charter() -> Charter {
    let schedule = Schedule::read(&in_project(SCHEDULE_FILE)).unwrap();
    schedule.charter_of(Seed(20270102)).unwrap().clone()
}

/// Plays each seat's inputs, one a tick, and gives the boon with the tick that decided it.
fn decide(seats: &[&[Input]]) -> Option<(String, usize)> {
    let waits = Waits {
        guard: 2,
        for_friends: 10,
    };
    let mut offer = Offer::new(["a", "b", "c"].map(PerkId::from).into(), 0, waits).unwrap();
    (0..100).find_map(|tick| {
        let own = (Seat::ALL.into_iter().zip(seats)).map(|(seat, it)| (seat, it.get(tick)));
        let input = own.fold(IDLE, |all, (seat, it)| {
            all.with_seat(seat, *it.unwrap_or(&IDLE))
        });
        Some((offer.tick(input, &Seat::ALL[..seats.len()])?.0, tick))
    })
}

#[test]
fn a_player_moves_a_card_at_a_time_and_takes_one_with_a_fresh_press() {
    let take = |inputs: &[Input]| decide(&[inputs]).map(|it| it.0);
    assert_eq!(take(&[IDLE, IDLE, JUMP]).unwrap(), "b");
    assert_eq!(take(&[IDLE, IDLE, LEFT, IDLE, LEFT, JUMP]).unwrap(), "a");
    assert_eq!(take(&[IDLE, IDLE, LEFT, RIGHT, RIGHT, JUMP]).unwrap(), "b");
    // What was held or pressed on the way through the door does nothing.
    assert_eq!(take(&[JUMP; 50]), None);
    assert_eq!(take(&[IDLE, JUMP, IDLE]), None);
    assert_eq!(take(&[RIGHT, RIGHT, RIGHT, RIGHT, JUMP]).unwrap(), "b");
}

#[test]
fn most_votes_win_a_tie_goes_to_the_first_and_nobody_can_hold_a_party_up() {
    let (early_a, late_c) = ([IDLE, IDLE, LEFT, JUMP], [IDLE, IDLE, RIGHT, IDLE, JUMP]);
    assert_eq!(decide(&[&early_a, &late_c, &late_c]), Some(("c".into(), 4)));
    assert_eq!(decide(&[&late_c, &early_a]), Some(("a".into(), 4)));
    assert_eq!(decide(&[&[], &late_c]), Some(("c".into(), 14)));
    assert_eq!(decide(&[&[], &[]]), None);
}

#[test]
fn only_days_from_the_second_of_january_2027_have_a_charter() {
    let schedule = Schedule::read(&in_project(SCHEDULE_FILE)).unwrap();
    for seed in [0, 42, 20200101, 20261225, 20270101, 20270132].map(Seed) {
        assert_eq!(schedule.plan_of(seed), Plan::of(seed));
        assert_eq!(schedule.charter_of(seed), None);
    }
    assert!(first_charter().boons.len() >= 20);
    let old = Schedule::read(&in_project("tests/fixtures/schedule_v1.json")).unwrap();
    assert_eq!(old.stock_of(Seed(20270102)).unwrap().charter, None);
}

#[test]
fn a_charters_days_have_its_rooms_can_be_walked_and_never_repeat_a_twist() {
    let (charter, mut keys) = (first_charter(), 0);
    for day in std::iter::successors(Some(day(20270102)), |it| it.next()).take(1000) {
        let plan = Plan::dealt(day.seed(), &charter.deck);
        let count = |kind| plan.rooms.iter().filter(|it| it.kind == kind).count();
        let kinds = [RoomKind::Jump, RoomKind::Puzzle].map(count);
        assert_eq!((plan.rooms.len(), kinds), (8, [2, 2]));
        assert!(solve(&plan).is_ok());
        keys += plan.rooms.iter().filter(|it| it.key.is_some()).count();
        assert_ne!(charter.twist_on(day), charter.twist_on(day.next().unwrap()));
    }
    assert!((750..870).contains(&keys), "{keys}");
}

#[test]
fn an_offer_has_three_different_boons_that_the_party_lacks_and_every_boon_comes_up() {
    let (charter, mut seen) = (first_charter(), BTreeSet::new());
    for seed in (0..200).map(Seed) {
        let first = charter.cards(seed, RoomId(1), &|_| true);
        let again = charter.cards(seed, RoomId(1), &|id| *id != first[0]);
        assert_eq!(
            (BTreeSet::from_iter(&again).len(), &again[..2]),
            (3, &first[1..])
        );
        seen.extend(first);
    }
    assert_eq!(seen.len(), charter.boons.len());
    assert_eq!(charter.cards(Seed(0), RoomId(1), &|_| false), []);
}

#[test]
fn a_board_gets_its_days_times_or_else_the_medians_of_its_period_marked_as_such() {
    let mut times = BotTimes::read(&in_project("tests/fixtures/bot_times_v1.json")).unwrap();
    let board = |digits, by| BoardId {
        day: day(digits),
        difficulty: Default::default(),
        players: Default::default(),
        by,
    };
    assert_eq!(times.to_beat(board(20270103, RankedBy::Depth)), []);
    let on = |times: &BotTimes, digits| {
        let all = times.to_beat(board(digits, RankedBy::Time));
        assert!(all.iter().all(|(name, _)| name.starts_with("Bot ")));
        Vec::from_iter(all.iter().map(|it| (it.1, it.0.ends_with("on other days"))))
    };
    assert_eq!(on(&times, 20270103), [(500, false), (700, false)]);
    assert_eq!(on(&times, 20280101), [(400, true), (800, true)]);
    assert_eq!(on(&times, 20260101), [(100, true), (200, true)]);
    times.forget_from(day(20270102));
    assert_eq!(on(&times, 20270103), []);
    assert!(BotTimes::read(&in_project("tests/fixtures/save_v4.json")).is_err());
}
