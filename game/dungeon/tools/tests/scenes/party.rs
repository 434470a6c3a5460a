//! A dungeon's party: hearts, helping up, staying together, leaving and resuming.

use crate::setups::{DAILY, change, daily, seed_where};
use check::headless::Simulation;
use dungeon::party;
use dungeon::party::{Blow, Company};
use dungeon::{DungeonHero, DungeonLevel, Progress, bookmark, clock};
use dungeon_rules::Outing;
use dungeon_rules::plan::{Plan, RoomId, RoomKind};
use dungeon_tools::bot::bot;
use dungeon_tools::bot::walk::Guide;
use dungeon_tools::prove::dungeons;
use fyrox::scene::graph::Graph;
use proving_ground::playground::STILL;
use rules::input::{Button, Input, Seat};
use rules::party::{Difficulty, PartySize};
use rules::run::{Outcome, Setup};
use rules::seed::Seed;
use sim::Run;
use sim::scripts::FollowCamera;
use sim::space::half_view;

fn setup(seed: Seed, players: u8) -> Setup {
    dungeons::setup(seed, players.try_into().unwrap(), Difficulty::Normal)
}

/// The first room of its kind in any dungeon, by itself.
fn lone_room(players: u8, fits: impl Fn(&dungeon_rules::plan::Room) -> bool) -> Setup {
    let seed = seed_where(|plan| plan.rooms.iter().any(&fits));
    let mut setup = setup(seed, players);
    change(&mut setup, |it| {
        it.outing = Outing::Room(Plan::of(seed).rooms.into_iter().find(&fits).unwrap().id)
    });
    setup
}

fn hearts(graph: &Graph) -> Vec<u32> {
    party::heroes(graph)
        .map(|(_, hero)| hero.hearts())
        .collect()
}

fn hero(graph: &Graph, seat: Seat) -> &DungeonHero {
    party::in_seat(graph, seat).unwrap().1
}

fn hurt(run: &mut Simulation, seat: Seat, damage: u32) {
    let (node, _) = party::in_seat(run.graph(), seat).unwrap();
    let blow = Blow { damage, from: None };
    assert!(
        Run::with(run.graph_mut(), |graph, run| Ok(party::hurt(
            graph, run, node, blow
        )))
        .unwrap()
    );
}

fn hold(run: &mut Simulation, input: Input, ticks: usize) {
    run.play(std::iter::repeat_n(input, ticks)).unwrap();
}

fn bot_until(run: &mut Simulation, is_done: impl Fn(&Graph) -> bool) {
    let (mut bot, mut ticks) = (bot(), 0..90_000);
    run.steer(|graph| ticks.next().filter(|_| !is_done(graph)).map(|_| bot(graph)))
        .unwrap();
}

fn room(graph: &Graph) -> RoomId {
    Progress::of(graph).unwrap().room
}

#[test]
fn each_seat_moves_its_own_hero_and_all_begin_apart() {
    let mut playground = daily();
    let mut run = playground.begin(setup(Seed(1), 4));
    let places = |graph: &Graph| Seat::ALL.map(|seat| hero(graph, seat).place());
    let before = places(run.graph());
    assert!((1..4).all(|seat| !before[..seat].contains(&before[seat])));
    hold(
        &mut run,
        STILL.with_seat(Seat::Third, Input::toward(1, 1)),
        3,
    );
    let after = places(run.graph());
    for (node, hero) in party::heroes(run.graph()) {
        assert_eq!(
            run.graph()[run.graph()[*hero.picture].parent()].parent(),
            node
        );
    }
    assert_eq!(
        [0, 1, 2, 3].map(|seat| before[seat] != after[seat]),
        [false, false, true, false]
    );
}

#[test]
fn difficulty_changes_the_hearts_and_not_the_layout() {
    let mut playground = daily();
    for room in 0..5 {
        let [relaxed, normal, hard] = Difficulty::ALL.map(|difficulty| {
            let mut setup = setup(Seed(20270101), 1 + difficulty as u8);
            change(&mut setup, |it| {
                (it.difficulty, it.outing) = (difficulty, Outing::Room(RoomId(room)))
            });
            let run = playground.begin(setup);
            (
                DungeonLevel::of(run.graph()).unwrap().room().plan().clone(),
                hearts(run.graph())[0],
            )
        });
        assert!(relaxed.0 == normal.0 && normal.0 == hard.0);
        assert!(relaxed.1 > normal.1 && normal.1 > hard.1);
    }
}

#[test]
fn a_hero_who_is_down_cannot_move_until_a_friend_has_stood_by() {
    let mut playground = daily();
    let mut run = playground.begin(setup(Seed(1), 2));
    let inwards = hero(run.graph(), Seat::First).facing().step();
    let inwards = Input::toward(inwards.0, inwards.1);
    hold(&mut run, inwards, 30);
    hurt(&mut run, Seat::Second, 99);
    let lies_at = hero(run.graph(), Seat::Second).place();
    hold(
        &mut run,
        STILL.with_seat(Seat::Second, inwards.with(Button::Jump)),
        300,
    );
    assert_eq!(
        (hearts(run.graph()), hero(run.graph(), Seat::Second).place()),
        (vec![6, 0], lies_at)
    );

    run.steer(|graph| Guide::of(graph, Seat::First)?.toward(lies_at))
        .unwrap();
    hold(&mut run, STILL, 30);
    assert_eq!(hearts(run.graph()), [6, 0]);
    hold(&mut run, STILL, 60);
    assert_eq!(
        (hearts(run.graph()), run.result().unwrap().deaths),
        (vec![6, 3], 1)
    );
}

#[test]
fn when_all_are_down_the_room_begins_again_and_the_clock_runs_on() {
    let mut playground = daily();
    let mut run = playground.begin(setup(Seed(1), 2));
    hurt(&mut run, Seat::First, 99);
    hurt(&mut run, Seat::Second, 99);
    hold(&mut run, STILL, 60);
    assert!(DungeonLevel::of(run.graph()).unwrap().is_wiped());
    hold(&mut run, STILL, 70);
    let graph = run.graph();
    assert_eq!(
        (hearts(graph), Progress::of(graph).unwrap().wipes),
        (vec![6, 6], 1)
    );
    assert_eq!(clock(graph, Run::of(graph).unwrap()), 130);
}

#[test]
fn a_door_brings_the_idle_and_the_fallen_along() {
    let mut playground = daily();
    let mut run = playground.begin(setup(seed_where(|plan| plan.rooms.len() == 5), 3));
    hurt(&mut run, Seat::Third, 99);
    let (mut bot, mut ticks) = (bot(), 0..2_000);
    run.steer(|graph| {
        ticks
            .next()
            .filter(|_| room(graph) == RoomId(0))
            .map(|_| bot(graph).of(Seat::First))
    })
    .unwrap();
    let graph = run.graph();
    assert_eq!((room(graph), hearts(graph)), (RoomId(1), vec![6, 6, 3]));
    let first = hero(graph, Seat::First).place();
    assert!(party::heroes(graph).all(|(_, hero)| (hero.place() - first).norm() < 1.5));
}

#[test]
fn the_camera_shows_everyone_even_if_one_runs_the_course_alone() {
    let mut playground = daily();
    for seed in (0..3).map(Seed) {
        let mut lone = dungeon_tools::prove::courses::setup(seed, PartySize::ALONE);
        let mut run = playground.begin(lone.clone());
        let (mut bot, mut ticks) = (bot(), 0..1_500);
        let inputs = run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
        drop(run);
        change(&mut lone, |it| it.party = 4.try_into().unwrap());
        let mut run = playground.begin(lone);
        for input in inputs.inputs() {
            run.step(input).unwrap();
            let camera = FollowCamera::place_between_ticks(run.graph(), 1.0);
            for (_, hero) in party::heroes(run.graph()) {
                assert!(
                    (hero.place() - camera).abs() < half_view().add_scalar(-0.4),
                    "{seed:?}"
                );
            }
        }
        assert!(
            Company::of(run.graph()).unwrap().brought_along >= 3,
            "{seed:?}"
        );
        assert_eq!(hero(run.graph(), Seat::First).falls(), 0);
    }
}

#[test]
fn a_player_who_leaves_hands_the_key_on_and_the_last_cannot_leave() {
    let mut playground = daily();
    let mut run = playground.begin(setup(seed_where(|plan| plan.doors[0].lock.is_some()), 2));
    let holder = |graph: &Graph| Progress::of(graph).unwrap().key_holder;
    bot_until(&mut run, |graph| holder(graph).is_some());
    let leaver = holder(run.graph()).unwrap();
    let leave = STILL.with(Button::Leave);
    hold(&mut run, STILL.with_seat(leaver, leave), 2);
    hold(&mut run, leave.with_seat(Seat::Second, leave), 2);
    let left: Vec<_> = party::heroes(run.graph())
        .map(|(_, hero)| hero.seat())
        .collect();
    assert!(left.len() == 1 && left[0] != leaver);
    assert_eq!(holder(run.graph()), Some(left[0]));
    bot_until(&mut run, |graph| room(graph) == RoomId(1));
    assert_eq!((room(run.graph()), holder(run.graph())), (RoomId(1), None));
}

#[test]
fn a_quiet_room_heals_and_a_treasure_adds_a_heart() {
    let mut playground = daily();
    for (setup, expected) in [
        (lone_room(2, |room| room.kind == RoomKind::Rest), [6, 6]),
        (
            lone_room(2, |room| room.kind == RoomKind::Side && room.key.is_none()),
            [7, 7],
        ),
        (lone_room(2, |room| room.kind == RoomKind::Start), [6, 2]),
    ] {
        let mut run = playground.begin(setup);
        hurt(&mut run, Seat::Second, 4);
        bot_until(&mut run, |_| false);
        assert_eq!(run.result().unwrap().outcome, Outcome::Cleared);
        assert_eq!(hearts(run.graph()), expected);
    }
}

#[test]
fn a_run_that_was_left_goes_on_from_its_door_with_its_clock_and_hearts() {
    let mut playground = daily();
    let mut setup = setup(
        seed_where(|plan| plan.rooms.len() == 5 && plan.rooms[1].kind == RoomKind::Puzzle),
        3,
    );
    let mut run = playground.begin(setup.clone());
    bot_until(&mut run, |graph| room(graph) == RoomId(2));
    hurt(&mut run, Seat::Third, 2);
    hold(&mut run, STILL.with(Button::Leave), 1);
    let left = bookmark(run.graph(), Run::of(run.graph()).unwrap()).unwrap();
    assert_eq!(
        (left.trail.splits.len(), left.ticks),
        (2, run.result().unwrap().ticks)
    );
    drop(run);

    change(&mut setup, |it| it.resume = Some(left.clone()));
    let mut run = playground.begin(setup.clone());
    assert_eq!(
        (room(run.graph()), hearts(run.graph())),
        (RoomId(2), vec![6, 4])
    );
    bot_until(&mut run, |graph| room(graph) == RoomId(3));
    let split = Progress::of(run.graph()).unwrap().splits[2];
    assert_eq!(
        (split.room, split.ticks),
        (RoomId(2), left.ticks + run.result().unwrap().ticks)
    );
    drop(run);

    let mut damaged = left;
    damaged.trail.room = RoomId(200);
    change(&mut setup, |it| it.resume = Some(damaged));
    assert!(
        playground
            .level
            .start(setup)
            .err()
            .unwrap()
            .to_string()
            .contains("no room 200")
    );
}

#[test]
fn live_tuning_keeps_each_hero_once_with_its_hearts() {
    let mut playground = daily();
    let level = playground.engine.load(DAILY.as_ref()).unwrap();
    let mut run = playground.begin(setup(Seed(1), 3));
    hurt(&mut run, Seat::Third, 2);
    hold(
        &mut run,
        STILL.with_seat(Seat::Second, STILL.with(Button::Leave)),
        2,
    );
    let tuned = level.carry_on(run.graph()).unwrap();
    assert_eq!(hearts(&tuned.graph), [6, 4]);
    let parts = |graph: &Graph| {
        party::heroes(graph)
            .map(|(node, _)| graph[node].children().len())
            .collect::<Vec<_>>()
    };
    assert_eq!(parts(&tuned.graph), parts(run.graph()));
}
