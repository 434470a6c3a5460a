//! Far things sleep, and no run can tell.

use check::headless::Simulation;
use fyrox::scene::dim2::collider::Collider;
use gauntlet_rules::Upgrades;
use props::{Coin, Pulse};
use proving_ground::playground::{Playground, RIGHT, STILL, Watch};
use rand::Rng;
use re::ReLevel;
use rules::grid::Cell;
use rules::input::{Button, Input};
use rules::replay::Author;
use rules::run::Setup;
use rules::seed::{Seed, Stream};
use sim::scripts::{self, prelude::*};
use sim::space::{half_view, mirror, move_to, place_of};
use sim::{Bounds, Whole};

/// So many columns hold an ordinary number of things, and a crowd.
const ORDINARY: usize = 100;
const CROWDED: usize = 420;

fn asleep(run: &Simulation) -> usize {
    let whole = Whole::of(run.graph());
    whole.pairs().count() - whole.awake().count()
}

fn re(drawing: &str) -> Playground {
    Playground::made_with(&re_tools::PALETTE, drawing, |_| {})
}

fn coins(count: usize) -> String {
    format!("@{}G\n{}", "o".repeat(count), "#".repeat(count + 2))
}

fn row(columns: usize, marks: &[u8], chance: &mut Stream) -> String {
    let mut mark = || char::from(marks[chance.random_range(0..marks.len())]);
    (0..columns).map(|_| mark()).collect()
}

fn random_re(columns: usize, chance: &mut Stream) -> Playground {
    let air = row(columns, b"ooooooooooo.", chance);
    let ground = row(columns, b"oooooooooooo...............C#", chance);
    let floor = row(columns, b"###########^", chance);
    re(&format!(
        "..{air}.\n@.{ground}G\n##{floor}#\n{}",
        "#".repeat(columns + 3)
    ))
}

fn random_gauntlet(columns: usize, chance: &mut Stream) -> Playground {
    let [upper, lower] = [(); 2].map(|()| row(columns, b"ooo^..", chance));
    let (wall, gap) = ("#".repeat(columns + 4), ".".repeat(columns));
    let drawing = format!("{wall}\n#.{upper}.#\n#@{gap}G#\n#.{lower}.#\n{wall}");
    Playground::edited(&drawing, |draft| {
        for x in (6..columns as i32).step_by(7) {
            (draft.place("gauntlet/trap", "Walls", Cell { x, y: 2 }))
                .map(|trap| {
                    draft
                        .scene
                        .graph
                        .link_nodes_keep_global_transform(trap, draft.scene.graph.get_root())
                })
                .unwrap();
        }
    })
}

/// Mostly onwards, with jumps, deaths and restarts.
fn random_inputs(chance: &mut Stream) -> Vec<Input> {
    let mut inputs = Vec::new();
    while inputs.len() < 900 {
        let x = [1, 1, 1, 1, 0, -1][chance.random_range(0..6)];
        let input = Input::toward(x, chance.random_range(-1..=1));
        inputs.extend(std::iter::repeat_n(input, chance.random_range(1..30)));
        match chance.random_range(0..30) {
            0 | 1 => inputs.push(input.with(Button::GiveUp)),
            2 => inputs.push(input.with(Button::Restart)),
            _ => {}
        }
    }
    inputs
}

/// All that happens, and the state after every tenth tick.
fn story(run: &mut Simulation, inputs: &[Input]) -> Vec<String> {
    let tell = |(nth, &input): (usize, _)| {
        run.step(input).unwrap();
        let state = nth.is_multiple_of(10).then(|| run.result().unwrap());
        format!("{nth}: {:?} {state:?}", run.run().events())
    };
    inputs.iter().enumerate().map(tell).collect()
}

#[test]
fn a_run_in_which_things_sleep_equals_one_in_which_none_does() {
    let cases = [random_re, random_gauntlet].map(|make| [(make, ORDINARY), (make, CROWDED)]);
    for (seed, (make, columns)) in (0..).zip(cases.into_iter().flatten()) {
        let chance = &mut Seed(seed).stream("sleeping");
        let mut playground = make(columns, chance);
        for boosts in [0, 8, 40] {
            let (inputs, mut setup) = (random_inputs(chance), Setup::default());
            (setup.loadout).set(&Upgrades { hearts: 50, boosts });
            let mut run = playground.begin(setup.clone());
            let told = story(&mut run, &inputs);
            assert!(asleep(&run) > 0 && told.iter().any(|it| it.contains("CoinTaken")));
            assert_eq!(run.run().log().crowded, columns == CROWDED);
            drop(run);

            let mut run = playground.begin(setup);
            sim::keep_awake(run.graph_mut());
            for (awake, asleep) in story(&mut run, &inputs).iter().zip(&told) {
                assert_eq!(awake, asleep, "seed {seed}");
            }
            assert_eq!(asleep(&run), 0);
        }
    }
}

#[test]
fn as_much_is_awake_in_a_long_level_as_in_a_short_one_and_that_is_all_in_view() {
    let awake = [ORDINARY, CROWDED].map(|count| {
        let mut playground = re(&coins(count));
        let mut run = playground.start();
        run.hold(RIGHT, 400);
        for input in [STILL, STILL.with(Button::Restart)] {
            run.step(input).unwrap();
            let camera = scripts::FollowCamera::place_between_ticks(run.graph(), 1.0);
            let view = Bounds::around(camera, half_view().x);
            let near = Whole::of(run.graph()).awake_or_within(view);
            assert!(near.iter().all(|it| run.graph().is_valid_handle(it.0)));
        }
        run.hold(STILL, 20);
        Whole::of(run.graph()).awake().count()
    });
    assert_eq!(awake[0], awake[1]);
}

/// Reports how many coins it sees.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3c1d7a90-2b6e-4f85-a1c4-9e0f5d8b7201")]
#[visit(optional)]
struct Census {}

impl Behaviour for Census {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let coins = tick
            .graph
            .linear_iter()
            .filter(|it| it.has_script::<Coin>());
        let value = coins.count() as u32;
        tick.run.report(GameEvent::CoinTaken { value });
        Ok(())
    }
}

impl_script!(Census);

#[test]
fn a_script_that_declares_nothing_runs_far_away_and_sees_every_node() {
    let mut playground = re(&coins(CROWDED));
    let graph = &mut playground.level.scene.graph;
    let (furthest, _) = scripts::all::<Coin>(graph).last().unwrap();
    graph[furthest].add_script(Census::default());
    let mut run = playground.start();
    run.hold(STILL, 20);
    assert_eq!(
        ReLevel::of(run.graph()).unwrap().coins(),
        20 * CROWDED as u64
    );
}

#[test]
fn a_coin_that_was_taken_and_fell_asleep_stays_taken_in_a_level_that_is_saved_again() {
    let mut playground = re(&coins(ORDINARY));
    let saved = playground
        .level
        .read_again(&playground.engine.assets())
        .unwrap();
    let mut run = playground.start();
    run.hold(RIGHT, 450);
    let taken = ReLevel::of(run.graph()).unwrap().coins() as usize;
    assert!(taken > 40 && scripts::all::<Coin>(run.graph()).count() < 25);

    *run.graph_mut() = saved.carry_on(run.graph()).unwrap().graph;
    assert_eq!(scripts::all::<Coin>(run.graph()).count(), ORDINARY - taken);
}

#[test]
fn a_run_that_starts_far_along_finds_the_things_there() {
    let mut playground = re(&coins(CROWDED));
    let far = mirror(Vec2::new(300.0, 1.0));
    let scene = playground.level.start_at(Setup::default(), far).unwrap();
    let mut run = playground.start();
    *run.graph_mut() = scene.graph;
    run.hold(RIGHT, 100);
    assert!(ReLevel::of(run.graph()).unwrap().coins() > 8 && asleep(&run) > 1000);
}

/// With a pillar in every other column of its upper row.
fn colonnade() -> String {
    let (pillars, way) = ("#.".repeat(CROWDED), "..".repeat(CROWDED - 2));
    format!("{pillars}\n#@{way}G#\n{}", "##".repeat(CROWDED))
}

#[test]
fn walls_that_sleep_stop_a_hero_that_is_put_beside_them() {
    let mut playground = Playground::drawn(&colonnade());
    let mut run = playground.start_with(1, 40);
    run.hold(STILL, 20);
    let walls = Whole::of(run.graph()).awake();
    assert!(walls.filter(|it| it.1.cast::<Collider>().is_some()).count() < 40);

    let (hero, under_a_pillar) = (run.hero_node(), mirror(Vec2::new(600.0, 1.0)));
    move_to(run.graph_mut(), hero, under_a_pillar);
    run.graph_mut().update_hierarchical_data();
    run.step(Input::toward(0, 1)).unwrap();
    assert!(place_of(&run.graph()[hero]).y < 1.3);
}

#[test]
fn the_bot_clears_a_level_whose_walls_sleep() {
    let (steps, sky) = ("..#".repeat(140), "ooo".repeat(140));
    let mut playground = re(&format!(".{sky}..\n@{steps}.G\n{}", "###".repeat(141)));
    assert!(playground.cleared().record.unwrap().log.crowded);
}

#[test]
fn a_trap_that_wakes_is_on_its_beat_before_the_hero_looks() {
    let mut playground = random_gauntlet(CROWDED, &mut Seed(0).stream("traps"));
    let traps = scripts::all::<Pulse>(&playground.level.scene.graph);
    let (trap, beat) = traps
        .last()
        .map(|(node, it)| (node, it.beat().unwrap()))
        .unwrap();
    let (mut run, mut seen) = (playground.start(), [false; 2]);
    for _ in 0..10 {
        run.hold(STILL, 23);
        assert!(!run.graph().is_valid_handle(trap));
        sim::wake(run.graph_mut(), trap);
        let is_armed = beat.stage_after(run.run().tick() - 1) == sim::declared::Stage::Armed;
        assert_eq!(run.graph()[beat.hit_area].is_globally_enabled(), is_armed);
        seen[usize::from(is_armed)] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn a_replay_of_a_large_level_plays_with_the_physics_that_it_was_recorded_with() {
    let mut playground = re(&coins(CROWDED));
    let Playground { engine, level } = &mut playground;
    let inputs = random_inputs(&mut Seed(1).stream("replay"));
    let mut run = engine.start(level, Setup::default()).unwrap();
    let tape = run.play(inputs.clone()).unwrap();
    let crowded = run.replay(level, tape, Author::Bot).unwrap();
    drop(run);

    let mut older = crowded.clone();
    older.record.as_mut().unwrap().log.crowded = false;
    let mut run = engine.start_like(level, &older, Setup::default()).unwrap();
    let tape = run.play(inputs).unwrap();
    let older = run.replay(level, tape, Author::Bot).unwrap();
    drop(run);
    for (replay, is_crowded) in [(crowded, true), (older, false)] {
        assert_eq!(replay.record.as_ref().unwrap().log.crowded, is_crowded);
        assert!(
            check::verify::verify(engine, level, &replay, || {})
                .unwrap()
                .verified
        );
    }
}
