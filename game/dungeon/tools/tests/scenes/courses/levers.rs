use super::{InCourse, seed_with, start};
use crate::setups::daily;
use check::headless::Simulation;
use dungeon::course::{CourseKit, Lever};
use dungeon::{Door, DoorState, DungeonLevel};
use dungeon_rules::Order;
use dungeon_rules::course::{Course, Piece, Tuning};
use dungeon_tools::prove::courses::setup;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use proving_ground::playground::{Playground, STILL};
use rules::grid::Cell;
use rules::input::{Button, Input, Seat};
use rules::party::PartySize;
use rules::seed::Seed;
use sim::Run;
use sim::scripts;

fn levers(run: &Simulation) -> Vec<Handle<Node>> {
    CourseKit::of(run.graph()).unwrap().levers().to_vec()
}

/// As another hero would.
fn pull(run: &mut Simulation, lever: Handle<Node>) {
    let now = run.now();
    scripts::of_mut::<Lever>(run.graph_mut(), lever)
        .unwrap()
        .pull(now);
}

pub fn pull_all(run: &mut Simulation) {
    levers(run).into_iter().for_each(|lever| pull(run, lever));
    run.keep(STILL, 3);
}

fn down(run: &Simulation) -> Vec<bool> {
    let is_down = |lever| {
        scripts::of::<Lever>(run.graph(), lever)
            .unwrap()
            .is_down(run.now())
    };
    levers(run).into_iter().map(is_down).collect()
}

fn exit(run: &Simulation) -> DoorState {
    let door = DungeonLevel::of(run.graph()).unwrap().room().doors()[1];
    scripts::of::<Door>(run.graph(), door).unwrap().state()
}

/// A plain lever and then two sprung ones.
fn three_levers(course: &Course) -> Option<[Cell; 3]> {
    let cells = course.pieces.iter().filter_map(|piece| match *piece {
        Piece::Lever { cell } | Piece::SprungLever { cell, .. } => Some(cell),
        _ => None,
    });
    cells.collect::<Vec<_>>().try_into().ok()
}

fn start_for_two(playground: &mut Playground, seed: u64) -> Simulation<'_> {
    playground.begin(setup(Seed(seed), PartySize::try_from(2).unwrap()))
}

#[test]
fn the_exit_opens_only_when_every_lever_is_down_at_once() {
    let mut playground = daily();
    let (seed, cells) = seed_with(&mut playground, three_levers);
    let mut run = start(&mut playground, seed);
    for cell in &cells[..2] {
        run.put_hero(cell.centre());
        run.keep(STILL, 2);
    }
    assert_eq!(down(&run), [true, true, false]);
    run.put_hero(run.course().route[0].from);
    run.keep(STILL, 900);
    run.put_hero(cells[2].centre());
    run.keep(STILL, 2);
    assert_eq!(
        (down(&run), exit(&run)),
        (vec![true, false, true], DoorState::Shut)
    );

    run.put_hero(cells[1].centre());
    run.keep(STILL, 900);
    assert_eq!((down(&run), exit(&run)), (vec![true; 3], DoorState::Open));
}

#[test]
fn a_partys_sprung_levers_take_two_until_the_friend_leaves() {
    let mut playground = daily();
    let (seed, _) = seed_with(&mut playground, three_levers);
    // The first seat plays as a lone bot would, and the friend shadows it.
    let mut alone = start(&mut playground, seed);
    let (mut bot, mut ticks) = (game::TOOLBOX.bot(&alone).unwrap(), 0..9_000);
    let lone = alone
        .steer(|graph| ticks.next().map(|_| bot(graph)))
        .unwrap();
    assert!(alone.is_solved());
    drop(alone);
    for leaves in [false, true] {
        let mut run = start_for_two(&mut playground, seed);
        let mode = run.mode();
        let door = super::world(run.course().route[0].from);
        Run::with(run.graph_mut(), |graph, run| {
            mode.tunable().move_start(graph, run, door)
        })
        .unwrap();
        let friend = |input: Input| {
            if leaves {
                STILL.with(Button::Leave)
            } else {
                input
            }
        };
        run.play(
            lone.inputs()
                .map(|input| input.with_seat(Seat::Second, friend(input))),
        )
        .unwrap();
        assert_eq!((run.is_solved(), run.hero().falls()), (leaves, 0));
    }

    let mut run = start_for_two(&mut playground, seed);
    let (mut bot, mut ticks) = (game::TOOLBOX.bot(&run).unwrap(), 0..9_000);
    run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
    assert!(run.is_solved());
}

#[test]
fn levers_are_on_side_paths_and_no_straight_run_beats_a_partys_springs() {
    let tuning = Tuning::default();
    for seed in 0..100 {
        let [alone, party] = [1, 3].map(|heroes| {
            let order = Order::by_itself(Seed(seed), heroes.try_into().unwrap());
            Course::lay_out(&order, &tuning).unwrap()
        });
        assert_eq!((&alone.plan, &alone.route), (&party.plan, &party.route));
        let (mut count, mut sprung) = (0, Vec::new());
        for piece in &party.pieces {
            if let Piece::Lever { cell } | Piece::SprungLever { cell, .. } = *piece {
                let step = party.route.iter().find(|step| step.to == cell.centre());
                assert!(step.unwrap().is_aside);
                count += 1;
            }
            if let Piece::SprungLever { cell, holds, .. } = *piece {
                sprung.push((super::world(cell.centre()), holds as f32 / 60.0));
            }
        }
        assert!(count > 0);
        if let [(one, seconds), (other, _)] = sprung[..] {
            assert!((1.5..=2.5).contains(&seconds));
            assert!((one - other).norm() - 1.6 > seconds * tuning.legs.run_speed);
        }
    }
}
