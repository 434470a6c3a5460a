//! Whole dungeons: going from room to room by the day's plan.

use crate::setups::{DAILY, daily, seed_where};
use check::headless::Simulation;
use dungeon::{Door, DoorState, DungeonLevel, Progress};
use dungeon_rules::plan::{Plan, RoomId, RoomKind};
use dungeon_tools::bot::{bot, walk};
use dungeon_tools::prove::dungeons;
use dungeon_tools::prove::dungeons::GivingUp;
use fyrox::scene::graph::Graph;
use proving_ground::playground::Playground;
use rules::input::Input;
use rules::party::{Difficulty, PartySize};
use rules::run::Setup;
use sim::scripts;

const LONGEST: usize = 40_000;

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
fn bots_that_stand_still_lose_their_first_fight_and_prove_nothing() {
    let Playground { mut engine, level } = daily();
    let seed = seed_where(|plan| plan.rooms[1].kind == RoomKind::Fight);
    for (party, difficulty) in [
        (PartySize::ALONE, Difficulty::Relaxed),
        (PartySize::ALL[3], Difficulty::Normal),
    ] {
        let mut walker = bot();
        let idler = Box::new(
            move |graph: &Graph| match Progress::of(graph).unwrap().room {
                RoomId(1) => Input::default(),
                _ => walker(graph),
            },
        );
        let setup = dungeons::setup(seed, party, difficulty);
        let run = dungeons::play(&mut engine, &level, setup, idler, GivingUp::AtTheFirstWipe);
        let failure = run.unwrap().failure().unwrap();
        assert!(
            failure.starts_with("the bots lost room 1 (fight)"),
            "{failure}"
        );
    }
}

#[test]
fn a_bot_that_never_sets_out_is_stuck() {
    let Playground { mut engine, level } = daily();
    let idler = Box::new(|_: &Graph| Input::default());
    let run = dungeons::play(
        &mut engine,
        &level,
        Setup::default(),
        idler,
        GivingUp::Never,
    );
    assert!(
        run.unwrap()
            .failure()
            .unwrap()
            .starts_with("the bots got stuck in room 0")
    );
}

#[test]
fn a_locked_door_opens_only_to_its_key() {
    let is_at_the_start = |plan: &Plan| plan.doors[0].lock.is_some();
    let mut playground = daily();
    let mut run = playground.begin(Setup::of_seed(seed_where(is_at_the_start)));
    let by = |doorway| {
        move |graph: &Graph| {
            let room = DungeonLevel::of(graph).unwrap().room();
            walk::out_by(graph, doorway, |cell| !room.is_safe(cell)).unwrap_or_default()
        }
    };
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
    let mut playground = daily();
    for kind in [RoomKind::Jump, RoomKind::Puzzle] {
        let comes_first = |plan: &Plan| {
            plan.rooms[1].kind == kind
                && plan.rooms[2].kind == RoomKind::Fight
                && plan.rooms.len() == 5
        };
        let mut run = playground.begin(Setup::of_seed(seed_where(comes_first)));
        for room in [1, 2] {
            assert_eq!(in_this_room(&mut run, LONGEST, bot()), RoomId(room));
            assert_eq!(doors(&run)[0], DoorState::Shut);
        }
    }
}

#[test]
fn live_tuning_keeps_the_room_and_the_key() {
    let mut playground = daily();
    let level = playground.engine.load(DAILY.as_ref()).unwrap();
    let mut run = playground.begin(Setup::of_seed(seed_where(|plan| {
        plan.doors[0].lock.is_some()
    })));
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
