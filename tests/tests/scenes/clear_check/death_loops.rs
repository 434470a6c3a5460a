//! Respawns that give a player no chance.

use super::*;
use check::bot::Patience;
use props::{Coin, Patrol};
use rules::finding::{Certainty, Finding, FindingKind};
use rules::grid::Cell;
use rules::input::{Button, Input};
use rules::replay::Tape;
use rules::run::Outcome;
use sim::scripts::prelude::*;
use sim::{Leap, scripts};

const OVER_A_SAW: &str = include_str!("../../../fixtures/checkpoint_above_saw.txt");
const IN_A_SHAFT: &str = include_str!("../../../fixtures/checkpoint_death_loop.txt");
const JUMP_RIGHT: Input = RIGHT.with(Button::Jump);

/// Kills a hero that is near, for one second in every three, and declares nothing.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8f1f5a52-6d0b-4f0e-9d0c-5b7e1c0a7101")]
#[visit(optional)]
struct Geyser {}

impl Behaviour for Geyser {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if tick.run.tick() % 180 >= 120 && (tick.run.focus() - tick.place()).norm() < 2.0 {
            tick.run.report(GameEvent::Destroyed);
        }
        Ok(())
    }
}

impl_script!(Geyser);

/// `way` is offered as the way to every checkpoint.
fn loops(playground: &mut Playground, way: &[(u32, Input)]) -> Vec<Finding> {
    let Playground { engine, level } = playground;
    let way_to = &mut |_| (!way.is_empty()).then(|| Tape::from(way.to_vec()));
    (game::TOOLBOX.adviser(level.mode.name()))
        .death_loops(engine, level, &mut Patience::endless(), way_to)
        .unwrap()
}

#[track_caller]
fn the_loop(playground: &mut Playground, way: &[(u32, Input)], at: [f32; 2]) -> Finding {
    let [finding] = <[_; 1]>::try_from(loops(playground, way)).unwrap();
    println!("{}", finding.message);
    assert_eq!(
        (finding.kind, finding.certainty, tile(finding.place)),
        (FindingKind::DeathLoop, Certainty::Certain, at.into())
    );
    finding
}

#[track_caller]
fn assert_no_loop(playground: &mut Playground) {
    let messages = loops(playground, &[]).into_iter().map(|it| it.message);
    assert_eq!(Vec::from_iter(messages), [""; 0]);
}

/// The deaths in a finding's replay after its last key press.
fn deaths_shown(playground: &mut Playground, finding: &Finding) -> usize {
    let replay = finding.replay.as_ref().unwrap();
    playground.verify(replay);
    let (mut run, mut deaths) = (playground.start(), 0);
    for input in replay.inputs.inputs() {
        run.step(input).unwrap();
        deaths *= usize::from(input == STILL);
        deaths += usize::from(matches!(run.run().leap(), Some(Leap::Death(_))));
    }
    deaths
}

/// A level whose saw goes up from its tile and back, in four seconds.
fn with_moving_saw(drawing: &str, x: i32, y: i32, travel: f32) -> Playground {
    Playground::made_with(&re_tools::PALETTE, drawing, |draft| {
        (draft.place("re/moving_saw", "Hazards", Cell { x, y })).unwrap();
        let patrol = inspect::<Patrol>(draft);
        (*patrol.travel, *patrol.seconds) = (Vec2::y() * travel, 2.0);
    })
}

#[test]
fn a_lantern_over_a_saw_is_a_loop_that_a_replay_shows() {
    let over_the_saw = [(8, STILL), (10, RIGHT), (60, JUMP_RIGHT)];
    let into_the_shaft = [(27, RIGHT), (120, STILL)];
    for (drawing, way, at) in [
        (OVER_A_SAW, &over_the_saw[..], [4.0, 3.0]),
        (IN_A_SHAFT, &into_the_shaft, [4.0, 4.0]),
    ] {
        let mut playground = re_level(drawing);
        let finding = the_loop(&mut playground, way, at);
        assert!(finding.message.contains("killed by \"Saw\""));
        assert!(deaths_shown(&mut playground, &finding) >= 3);
    }
}

#[test]
fn a_way_that_misses_the_lantern_gives_no_replay() {
    let finding = the_loop(&mut re_level(IN_A_SHAFT), &[(60, STILL)], [4.0, 4.0]);
    assert_eq!(finding.replay, None);
}

#[test]
fn a_lantern_over_a_pit_or_down_a_long_shaft_is_a_loop() {
    let pit = the_loop(
        &mut re_level("@.....C.....G\n###.......###"),
        &[],
        [6.0, 1.0],
    );
    assert!(pit.message.contains("falls out of the level"));
    let shaft = format!("@...G\n##C##\n{}##*##", "##.##\n".repeat(60));
    the_loop(&mut re_level(&shaft), &[], [2.0, 61.0]);
}

#[test]
fn a_start_that_kills_is_a_loop_from_the_side_and_from_above() {
    let mut on_a_spike = Playground::edited("@...G", |draft| {
        (draft.place("gauntlet/spike", "Hazards", Cell::default())).unwrap();
    });
    for (playground, at) in [
        (&mut re_level("#@#...G#\n#*######\n########"), [1.0, 2.0]),
        (&mut on_a_spike, [0.0, 0.0]),
    ] {
        let replay = the_loop(playground, &[], at).replay.unwrap();
        assert_eq!(replay.result.outcome, Outcome::Died);
        playground.verify(&replay);
    }
}

#[test]
fn a_lantern_that_a_quick_player_gets_away_from_is_no_loop() {
    let high_over_a_saw = format!("....C\n{}@...*...G\n#########", ".\n".repeat(4));
    let beside_one_ledge = format!("....C\n{}@..........G\n#.....#....#", ".\n".repeat(4));
    for drawing in [&high_over_a_saw, &beside_one_ledge, "@..C.*.G\n########"] {
        println!("{drawing}");
        assert_no_loop(&mut re_level(drawing));
    }
}

#[test]
fn a_live_floor_that_one_body_covers_is_no_loop() {
    assert_no_loop(&mut re_level("@...C...G\n####.####\n####^####"));
}

#[test]
fn a_lantern_that_drops_the_hero_past_another_is_not_the_one_to_blame() {
    let drawing = "@...G\n##C##\n##.##\n##C##\n##.##\n##*##";
    the_loop(&mut re_level(drawing), &[], [2.0, 2.0]);
}

#[test]
fn a_saw_that_comes_through_a_lantern_at_times_is_a_loop_and_one_that_stops_short_is_not() {
    let on_the_ground = "@...C....G\n##########";
    let mut playground = with_moving_saw(on_the_ground, 4, 6, -5.0);
    let finding = the_loop(&mut playground, &[(40, RIGHT)], [4.0, 1.0]);
    assert!(finding.message.starts_with("At some moments"));
    assert!(deaths_shown(&mut playground, &finding) >= 3);
    assert_no_loop(&mut with_moving_saw(on_the_ground, 4, 6, -3.0));

    let in_the_air = "....C\n.\n.\n@........G\n##########";
    the_loop(
        &mut with_moving_saw(in_the_air, 4, 9, -5.0),
        &[],
        [4.0, 4.0],
    );
}

#[test]
fn a_script_that_declares_nothing_is_found_out_by_playing() {
    let level = |drawing| {
        let mut playground = re_level(drawing);
        let graph = &mut playground.level.scene.graph;
        let (coin, _) = scripts::all::<Coin>(graph).next().unwrap();
        graph[coin].add_script(Geyser::default());
        playground
    };
    let mut playground = level("@.....C....G\n############\n.\n......o");
    assert_no_loop(&mut playground);
    let mut playground = level("@.....C....G\n######o#####\n############");
    let finding = the_loop(&mut playground, &[(80, RIGHT)], [6.0, 2.0]);
    assert!(deaths_shown(&mut playground, &finding) >= 3);
}

#[test]
fn no_shipped_level_has_a_loop() {
    let modes = game::ROSTER.modes.iter();
    for file in modes.flat_map(|&mode| sim::mode::level_files(mode)) {
        println!("{}", file.display());
        assert_no_loop(&mut Playground::of_file(file));
    }
}
