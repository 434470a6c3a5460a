//! Whole dungeons: going from room to room by the day's plan.

use crate::playground::Playground;
use fyrox::scene::graph::Graph;
use game::dungeon::{Door, DoorState, DungeonLevel, Progress};
use game::scripts;
use rules::dungeon::plan::{Plan, RoomId, RoomKind};
use rules::input::Input;
use rules::run::{Outcome, Setup};
use rules::seed::Seed;
use tools::bot::dungeon::{bot, walk};
use tools::headless::Simulation;

const LEVEL: &str = "data/levels/dungeon/1_daily.rgs";
const LONGEST: usize = 40_000;

fn start(playground: &mut Playground, seed: Seed) -> Simulation<'_> {
    let setup = Setup {
        seed,
        ..Setup::default()
    };
    playground.engine.start(&playground.level, setup).unwrap()
}

fn seed_where(fits: impl Fn(&Plan) -> bool) -> Seed {
    (0..).map(Seed).find(|&seed| fits(&Plan::of(seed))).unwrap()
}

/// Steers for so many ticks, or until the hero is in another room.
fn in_this_room(
    run: &mut Simulation,
    ticks: usize,
    mut choose: impl FnMut(&Graph) -> Input,
) -> RoomId {
    let room = |graph: &Graph| Progress::of(graph).unwrap().room;
    let (first, mut ticks) = (room(run.graph()), 0..ticks);
    run.steer(|graph| {
        ticks
            .next()
            .filter(|_| room(graph) == first)
            .map(|_| choose(graph))
    })
    .unwrap();
    room(run.graph())
}

fn doors(run: &Simulation) -> Vec<DoorState> {
    let doors = DungeonLevel::of(run.graph()).unwrap().room().doors().iter();
    doors
        .map(|&door| scripts::of::<Door>(run.graph(), door).unwrap().state())
        .collect()
}

#[test]
fn the_bot_walks_a_week_of_dungeons_and_its_inputs_replay() {
    let mut playground = Playground::of_file(LEVEL);
    for seed in (20270101..=20270107).map(Seed) {
        let (mut run, mut bot, mut ticks) = (start(&mut playground, seed), bot(), 0..LONGEST);
        let inputs = run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
        let (result, progress) = (
            run.result().unwrap(),
            Progress::of(run.graph()).unwrap().clone(),
        );
        assert_eq!(
            (result.outcome, result.deaths),
            (Outcome::Cleared, 0),
            "{seed:?} in {:?}",
            progress.here()
        );
        assert_eq!(progress.visited.len(), Plan::of(seed).rooms.len());
        drop(run);
        let mut again = start(&mut playground, seed);
        again.play(inputs.inputs()).unwrap();
        assert_eq!(again.result().unwrap(), result);
    }
}

#[test]
fn a_locked_door_opens_only_to_its_key() {
    let is_at_the_start = |plan: &Plan| plan.doors[0].lock.is_some();
    let mut playground = Playground::of_file(LEVEL);
    let mut run = start(&mut playground, seed_where(is_at_the_start));
    let by =
        |doorway| move |graph: &Graph| walk::out_by(graph, doorway, |_| false).unwrap_or_default();
    assert_eq!(in_this_room(&mut run, 400, by(1)), RoomId(0));
    assert_eq!(
        doors(&run),
        [DoorState::Shut, DoorState::Locked, DoorState::Open]
    );

    // Looking into the side room is not enough.
    assert_ne!(in_this_room(&mut run, 600, by(2)), RoomId(0));
    assert_eq!(in_this_room(&mut run, 600, by(0)), RoomId(0));
    assert_eq!(in_this_room(&mut run, 600, by(1)), RoomId(0));

    for _ in 0..2 {
        in_this_room(&mut run, 600, bot());
    }
    assert_eq!(in_this_room(&mut run, 600, by(1)), RoomId(1));
}

#[test]
fn the_door_of_a_course_or_a_puzzle_shuts_behind_the_hero() {
    let mut playground = Playground::of_file(LEVEL);
    for kind in [RoomKind::Jump, RoomKind::Puzzle] {
        let comes_first = |plan: &Plan| {
            plan.rooms[1].kind == kind
                && plan.rooms[2].kind == RoomKind::Fight
                && plan.rooms.len() == 5
        };
        let mut run = start(&mut playground, seed_where(comes_first));
        for room in [1, 2] {
            assert_eq!(in_this_room(&mut run, LONGEST, bot()), RoomId(room));
            assert_eq!(doors(&run)[0], DoorState::Shut);
        }
    }
}

#[test]
fn live_tuning_keeps_the_room_and_the_key() {
    let mut playground = Playground::of_file(LEVEL);
    let level = playground.engine.load(LEVEL.as_ref()).unwrap();
    let mut run = start(
        &mut playground,
        seed_where(|plan| plan.doors[0].lock.is_some()),
    );
    for _ in 0..2 {
        in_this_room(&mut run, 600, bot());
    }
    let tuned = level.carry_on(run.graph()).unwrap();
    let progress = Progress::of(&tuned.graph).unwrap();
    assert_eq!(
        (
            progress.room,
            progress.emptied.len(),
            progress.visited.len()
        ),
        (RoomId(0), 1, 2)
    );
}
