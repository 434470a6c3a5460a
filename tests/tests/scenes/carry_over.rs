//! A run goes on in a level that has been saved again, or starts at a chosen place.

use check::headless::{Headless, Simulation};
use check::palette::Palette;
use check::sketch::Draft;
use fyrox::scene::dim2::rigidbody::RigidBody;
use gauntlet::{GauntletLevel, Hero};
use props::{Checkpoint, Coin, Patrol};
use proving_ground::playground;
use proving_ground::playground::{RIGHT, STILL, Watch};
use re::{Gate, ReLevel};
use rules::grid::Cell;
use rules::input::{Button, Input};
use rules::playtest::Trail;
use rules::replay::Replay;
use rules::run::Setup;
use rules::sketch::Sketch;
use sim::assets::Assets;
use sim::declared::{Declared, Flame, Role};
use sim::scripts;
use sim::space::{Vec2, move_to, place_of};
use sim::{Level, LevelSource};
use turtle::{Lane, TurtleLevel};

const SEA: &str = "data/levels/turtle/1_open_sea.rgs";

fn engine() -> (Headless, Assets) {
    let engine = playground::engine();
    let assets = engine.assets();
    (engine, assets)
}

fn edited(
    assets: &Assets,
    palette: &Palette,
    drawing: &str,
    edit: impl FnOnce(&mut Draft),
) -> Level {
    let sketch = Sketch::parse(drawing.as_bytes()).unwrap();
    let mut draft = Draft::from_sketch(assets, palette, &sketch).unwrap();
    edit(&mut draft);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.rgs");
    draft.save_as(&file).unwrap();
    Level::load(game::ROSTER, assets, &LevelSource::File(file)).unwrap()
}

fn gauntlet(assets: &Assets, drawing: &str) -> Level {
    edited(assets, &gauntlet_tools::PALETTE, drawing, |_| {})
}

/// `row` stands on a floor.
fn re(assets: &Assets, row: &str) -> Level {
    let drawing = format!("{row}\n{}", "#".repeat(row.len()));
    edited(assets, &re_tools::PALETTE, &drawing, |_| {})
}

trait Tuning {
    fn carry_into(&mut self, level: &Level);
    /// Counted rightwards from the drawing's first.
    fn column(&self) -> f32;
    fn corpses(&self) -> Vec<Vec2>;
    fn give_up(&mut self);
}

impl Tuning for Simulation<'_> {
    fn carry_into(&mut self, level: &Level) {
        *self.graph_mut() = level.carry_on(self.graph()).unwrap().graph;
    }

    fn column(&self) -> f32 {
        -self.run().focus().x
    }

    fn corpses(&self) -> Vec<Vec2> {
        let graph = self.graph();
        let corpses = graph[ReLevel::of(graph).unwrap().graveyard()].children();
        corpses.iter().map(|&one| place_of(&graph[one])).collect()
    }

    fn give_up(&mut self) {
        self.hold(STILL.with(Button::GiveUp), 1);
        self.hold(STILL, 1);
    }
}

fn start_at<'a>(engine: &'a mut Headless, level: &Level, place: Vec2) -> Simulation<'a> {
    let mut play = engine.start(level, Setup::default()).unwrap();
    *play.graph_mut() = level.start_at(Setup::default(), place).unwrap().graph;
    play
}

fn columns_of<T: fyrox::script::ScriptTrait>(play: &Simulation) -> Vec<f32> {
    let nodes = scripts::all::<T>(play.graph());
    nodes
        .map(|(node, _)| -place_of(&play.graph()[node]).x)
        .collect()
}

#[test]
fn gauntlet_and_turtle_run_end_just_the_same_if_nothing_was_changed() {
    for file in ["data/levels/gauntlet/3_forge.rgs", SEA] {
        let (mut engine, _) = engine();
        let level = engine.load(file.as_ref()).unwrap();
        let [plain, carried] = [false, true].map(|is_carried| {
            let mut play = engine.start(&level, Setup::default()).unwrap();
            for round in 0..12 {
                play.hold(Input::toward(1, round % 3 - 1), 23);
                if is_carried {
                    play.carry_into(&level);
                }
            }
            play.hold(STILL, 1);
            let result = play.result().unwrap();
            (
                result.outcome,
                result.ticks,
                result.score,
                play.run().focus(),
            )
        });
        assert_eq!(plain, carried, "{file}");
    }
}

#[test]
fn gates_planks_platforms_and_corpses_keep_their_places_and_speeds() {
    let (mut engine, _) = engine();
    let level = engine
        .load("data/levels/re/3_dead_weight.rgs".as_ref())
        .unwrap();
    let proof = Replay::read(&level.file.with_extension("replay")).unwrap();
    let mut play = engine.start(&level, proof.setup.clone()).unwrap();
    let bodies = |play: &Simulation| {
        let bodies = play
            .graph()
            .linear_iter()
            .filter_map(|node| node.cast::<RigidBody>());
        let mut motions: Vec<_> = bodies
            .map(|body| {
                (
                    **body.local_transform().position(),
                    body.lin_vel(),
                    body.is_enabled(),
                )
            })
            .map(|(place, speed, is_on)| {
                format!("{:.2} {:.2} {:.2} {is_on}", place.x, place.y, speed.norm())
            })
            .collect();
        motions.sort();
        motions
    };
    for (tick, input) in proof.inputs.inputs().enumerate() {
        play.hold(input, 1);
        if tick % 100 == 99 {
            let before = bodies(&play);
            let carried = level.carry_on(play.graph()).unwrap().graph;
            let original = std::mem::replace(play.graph_mut(), carried);
            assert_eq!(before, bodies(&play), "on tick {tick}");
            *play.graph_mut() = original;
        }
    }
}

#[test]
fn taken_coins_stay_taken_and_a_new_one_can_be_had() {
    let (mut engine, assets) = engine();
    let first = gauntlet(&assets, "#@.oo.....o.G#");
    let mut play = engine.start(&first, Setup::default()).unwrap();
    play.hold(RIGHT, 60);
    let column = play.column();
    play.carry_into(&gauntlet(&assets, "#@ooo.....o.G#"));
    assert_eq!((play.column(), play.run().tick()), (column, 60));
    assert_eq!(columns_of::<Coin>(&play), [2.0, 10.0]);
    assert!(play.run().is_tuned());
    play.hold(RIGHT, 200);
    assert_eq!(play.result().unwrap().score, 3);
}

#[test]
fn a_moved_coin_stays_taken_and_a_moved_saw_patrols_from_its_new_place() {
    let (mut engine, assets) = engine();
    let drawing = |row| format!("#..........#\n{row}");
    let first = gauntlet(&assets, &drawing("#@o....*..G#"));
    let mut play = engine.start(&first, Setup::default()).unwrap();
    play.hold(RIGHT, 30);
    play.carry_into(&gauntlet(&assets, &drawing("#@...o..*.G#")));
    for _ in 0..2 {
        assert!(columns_of::<Coin>(&play).is_empty());
        assert_eq!(columns_of::<Patrol>(&play), [8.0]);
        play.hold(STILL, 10);
    }
}

#[test]
fn the_hero_keeps_its_hearts_and_gets_its_new_speed() {
    let (mut engine, assets) = engine();
    let with_speed = |speed| {
        edited(
            &assets,
            &gauntlet_tools::PALETTE,
            "#@^..............G#",
            |draft| {
                let graph = &mut draft.scene.graph;
                let (hero, _) = scripts::the_one::<Hero>(graph, "hero").unwrap();
                let hero = scripts::of_mut::<Hero>(graph, hero).unwrap();
                hero.speed.set_value_and_mark_modified(speed);
                hero.hearts.set_value_and_mark_modified(3);
            },
        )
    };
    let mut play = engine.start(&with_speed(6.0), Setup::default()).unwrap();
    play.hold(RIGHT, 30);
    play.carry_into(&with_speed(12.0));
    play.hold(RIGHT, 30);
    assert!((play.column() - 10.0).abs() < 0.01, "{}", play.column());
    assert_eq!(GauntletLevel::of(play.graph()).unwrap().life().hearts(), 2);
}

#[test]
fn a_new_wall_moves_the_hero_aside_and_an_old_one_that_it_leans_on_does_not() {
    let (mut engine, assets) = engine();
    let first = gauntlet(&assets, "#@...#G#");
    let mut play = engine.start(&first, Setup::default()).unwrap();
    play.hold(RIGHT, 90);
    let leaning = play.column();
    play.carry_into(&first);
    assert_eq!(play.column(), leaning);
    play.carry_into(&gauntlet(&assets, "#@..##G#"));
    assert_eq!(play.column(), 3.0);
}

#[test]
fn a_jump_goes_on_through_a_reload() {
    let (mut engine, assets) = engine();
    let level = re(&assets, "#@..............G#");
    let [plain, carried] = [false, true].map(|is_carried| {
        let mut play = engine.start(&level, Setup::default()).unwrap();
        play.hold(STILL, 30);
        for _ in 0..4 {
            if is_carried {
                play.carry_into(&level);
            }
            play.hold(RIGHT.with(Button::Jump), 6);
        }
        play.run().focus()
    });
    assert!(
        plain.y > 2.0 && (plain - carried).norm() < 0.02,
        "{plain} {carried}"
    );
}

#[test]
fn corpses_deaths_and_a_moved_checkpoint_are_kept() {
    let (mut engine, assets) = engine();
    let mut play = engine
        .start(&re(&assets, "#@.C..........G#"), Setup::default())
        .unwrap();
    play.hold(RIGHT, 70);
    play.hold(STILL, 60);
    play.give_up();
    let corpses = play.corpses();
    play.carry_into(&re(&assets, "#@...C........G#"));
    play.hold(STILL, 30);
    assert!(corpses.len() == 1 && (play.corpses()[0] - corpses[0]).norm() < 0.05);
    assert!(
        scripts::all::<Checkpoint>(play.graph())
            .all(|(_, one)| one.role() == Some(Role::Checkpoint(Flame::Lit)))
    );
    play.give_up();
    assert_eq!(
        (play.column().round(), play.result().unwrap().deaths),
        (5.0, 2)
    );

    play.carry_into(&re(&assets, "#@............G#"));
    play.give_up();
    assert_eq!(play.column().round(), 1.0);
}

#[test]
fn turtle_run_keeps_its_swim_and_things_go_with_their_lanes() {
    let (mut engine, _) = engine();
    let (sea, mut lower) = (
        engine.load(SEA.as_ref()).unwrap(),
        engine.load(SEA.as_ref()).unwrap(),
    );
    let graph = &mut lower.scene.graph;
    for lane in scripts::all::<Lane>(graph)
        .map(|(lane, _)| lane)
        .collect::<Vec<_>>()
    {
        move_to(graph, lane, place_of(&graph[lane]) - Vec2::y());
    }
    let look = |play: &Simulation| {
        let level = TurtleLevel::of(play.graph()).unwrap();
        let things = play.graph()[level.spawner()].children().iter();
        let things: Vec<_> = things
            .map(|&thing| place_of(&play.graph()[thing]))
            .collect();
        (level.swim().clone(), things)
    };
    let mut play = engine.start(&sea, Setup::default()).unwrap();
    play.hold(STILL, 130);
    let ((swim, things), height) = (look(&play), play.run().focus().y);
    assert!(!things.is_empty());
    play.carry_into(&lower);
    let lowered = things.iter().map(|place| place - Vec2::y()).collect();
    assert_eq!(look(&play), (swim, lowered));
    play.hold(STILL, 5);
    assert_eq!(play.run().focus().y, height - 1.0);
}

#[test]
fn a_rehearsal_finds_a_script_that_cannot_work() {
    let (_engine, assets) = engine();
    let level = edited(&assets, &re_tools::PALETTE, "#@...G#\n#######", |draft| {
        draft
            .place("re/gate", "Level", Cell { x: 3, y: 1 })
            .unwrap();
    });
    assert_eq!(scripts::all::<Gate>(&level.scene.graph).count(), 1);
    assert!(sim::rehearse(&level).unwrap_err().cause.contains("plates"));
    assert_eq!(sim::rehearse(&re(&assets, "#@.G#")), Ok(()));
}

#[test]
fn a_start_in_a_wall_or_outside_the_level_moves_to_the_nearest_open_tile() {
    let (mut engine, assets) = engine();
    let level = gauntlet(&assets, "#@..##...G#");
    for (wanted, column) in [(2.25, 2.25), (4.1, 3.0), (5.2, 6.0), (-1e30, 1.0)] {
        let play = start_at(&mut engine, &level, Vec2::new(-wanted, 0.0));
        assert_eq!((play.column(), play.run().is_tuned()), (column, true));
    }
}

#[test]
fn the_square_comes_back_at_a_chosen_start_and_the_trail_has_where_it_died() {
    let (mut engine, assets) = engine();
    let level = re(&assets, "#@..............G#");
    let mut play = start_at(&mut engine, &level, Vec2::new(-5.0, 1.0));
    play.hold(RIGHT, 40);
    play.carry_into(&level);
    let (mut trail, column) = (Trail::default(), play.column());
    play.hold(STILL.with(Button::GiveUp), 1);
    assert!(sim::trace(&mut trail, play.run()));
    assert!(column > 8.0 && (trail.deaths[0][0] + column).abs() < 0.2);
    assert_eq!(trail.lives[1], [[-5.0, 1.0]]);
}
