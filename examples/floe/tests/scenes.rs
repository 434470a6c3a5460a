//! The real scenes and scripts, played through a player's inputs in a game that has no other mode.
#![allow(clippy::unwrap_used, reason = "a test should fail there")]

use check::content::Content;
use check::headless::{Headless, Simulation};
use check::sketch::Draft;
use check::toolbox::Toolbox;
use floe::tools::{FloeTools, PALETTE};
use floe::{Floe, FloeLevel, Penguin};
use fyrox::scene::graph::Graph;
use rules::input::Input;
use rules::proof::Answer;
use rules::run::{Outcome, Setup};
use rules::save::Save;
use rules::sketch::Sketch;
use shell::{lineup::Lineup, presented::Presented, showing::Showing};
use sim::declared::{Role, with_role};
use sim::space::{Vec2, mirror, move_to};
use sim::{Level, Run, mode::level_files, roster::Roster};
use std::{collections::VecDeque, sync::Once, time::Duration};

const LINEUP: Lineup = Lineup {
    roster: Roster {
        modes: &[&Floe],
        perks: &[],
        scripts: props::register,
    },
    modes: &[&Floe],
    off_the_title: &[],
};
const TOOLBOX: Toolbox = Toolbox {
    lineup: LINEUP,
    modes: &[&FloeTools],
};

const RIGHT: Input = Input::toward(1, 0);
const LEFT: Input = Input::toward(-1, 0);
const UP: Input = Input::toward(0, 1);
const DOWN: Input = Input::toward(0, -1);

/// Right and down clears it. Down leads into a hole.
const CORNER: &str = "\
    #######\n\
    #@....#\n\
    #^....#\n\
    #....G#\n\
    #######";

fn engine() -> Headless {
    static ENTER: Once = Once::new();
    ENTER.call_once(|| {
        host::log_to(None);
        host::Project::enter().unwrap();
    });
    Headless::new(TOOLBOX).unwrap()
}

fn drawn(engine: &Headless, drawing: &str) -> Level {
    let (folder, sketch) = (
        tempfile::tempdir().unwrap(),
        Sketch::parse(drawing.as_bytes()).unwrap(),
    );
    let file = folder.path().join("level.rgs");
    Draft::from_sketch(&engine.assets(), &PALETTE, &sketch)
        .unwrap()
        .save_as(&file)
        .unwrap();
    engine.load(&file).unwrap()
}

/// Taps each key, and waits two seconds after it.
fn played<'a>(engine: &'a mut Headless, level: &Level, keys: &[Input]) -> Simulation<'a> {
    let mut run = engine.start(level, Setup::default()).unwrap();
    for &key in keys {
        run.play([key].into_iter().chain([Input::default(); 120]))
            .unwrap();
    }
    run
}

/// The penguin's column and row in its drawing, from the lower left.
fn tile(graph: &Graph) -> [f32; 2] {
    mirror(Run::of(graph).unwrap().focus()).into()
}

fn slides(graph: &Graph) -> u32 {
    Penguin::of(graph).unwrap().1.trip.slides
}

fn clear_check(engine: &mut Headless, level: &Level) -> Answer {
    let limit = Duration::from_secs(120);
    TOOLBOX
        .clear_check(engine, level, None, limit, &mut |_| {})
        .unwrap()
        .answer
}

/// By playing every way to every place at which the penguin can stop.
fn fewest_slides(engine: &mut Headless, level: &Level) -> Option<u32> {
    let (mut ways, mut stops) = (VecDeque::from([Vec::new()]), Vec::new());
    while let Some(keys) = ways.pop_front() {
        let run = played(engine, level, &keys);
        match run.result().unwrap().outcome {
            Outcome::Cleared => return Some(slides(run.graph())),
            Outcome::Timeout if !stops.contains(&tile(run.graph())) => {
                stops.push(tile(run.graph()));
                ways.extend([RIGHT, LEFT, UP, DOWN].map(|key| [&keys[..], &[key]].concat()));
            }
            _ => {}
        }
    }
    None
}

fn warnings(engine: &Headless, level: &Level) -> Vec<String> {
    let found = TOOLBOX.warnings(
        Content::of(&level.scene.graph),
        &engine.engine.resource_manager,
    );
    found.into_iter().map(|it| it.message).collect()
}

#[test]
fn a_slide_ends_at_a_bank_and_a_push_against_the_bank_is_free() {
    let mut engine = engine();
    let level = drawn(&engine, CORNER);
    let run = played(&mut engine, &level, &[LEFT, RIGHT, RIGHT]);
    assert_eq!((tile(run.graph()), slides(run.graph())), ([5.0, 3.0], 1));
    assert_eq!(run.result().unwrap().outcome, Outcome::Timeout);
}

#[test]
fn a_press_during_a_slide_starts_the_next_and_the_fish_clears_the_level() {
    let mut engine = engine();
    let level = drawn(&engine, CORNER);
    let mut run = played(&mut engine, &level, &[]);
    run.play([RIGHT, DOWN].into_iter().chain([Input::default(); 60]))
        .unwrap();
    let result = run.result().unwrap();
    assert_eq!((result.outcome, result.score), (Outcome::Cleared, 998));
}

#[test]
fn a_hole_ends_the_run() {
    let mut engine = engine();
    let level = drawn(&engine, CORNER);
    let run = played(&mut engine, &level, &[DOWN]);
    assert_eq!(
        (run.result().unwrap().outcome, tile(run.graph())),
        (Outcome::Died, [1.0, 2.0])
    );
}

#[test]
fn every_level_and_the_starter_is_free_of_warnings_and_cleared_at_par() {
    let mut engine = engine();
    for file in level_files(&Floe).into_iter().chain([PALETTE.starter()]) {
        let level = engine.load(&file).unwrap();
        assert_eq!(warnings(&engine, &level), [""; 0], "{file:?}");
        let answer = clear_check(&mut engine, &level);
        assert!(matches!(answer, Answer::Cleared { .. }), "{file:?}");
        let par = *FloeLevel::of(&level.scene.graph).unwrap().par;
        assert_eq!(fewest_slides(&mut engine, &level), Some(par), "{file:?}");
    }
}

#[test]
fn the_palette_offers_the_modes_prefabs() {
    let engine = engine();
    let level = engine.load(&PALETTE.starter()).unwrap();
    let offered = TOOLBOX
        .palette_of(Content::of(&level.scene.graph))
        .unwrap()
        .prefabs();
    for name in ["penguin.rgs", "fish.rgs", "hole.rgs"] {
        assert!(offered.iter().any(|it| it.ends_with(name)), "{name}");
    }
}

#[test]
fn a_fish_that_no_slides_lead_to_gets_no_clear() {
    let mut engine = engine();
    for drawing in ["#####\n#@..#\n#.G.#\n#...#\n#####", "#####\n#@^G#\n#####"] {
        let level = drawn(&engine, drawing);
        assert_eq!(fewest_slides(&mut engine, &level), None);
        assert!(matches!(
            clear_check(&mut engine, &level),
            Answer::NotFound { .. }
        ));
    }
}

#[test]
fn a_fish_on_a_hole_gets_a_warning() {
    let engine = engine();
    let mut level = drawn(&engine, CORNER);
    let graph = &mut level.scene.graph;
    let fish = with_role(graph, Role::Goal).next().unwrap();
    move_to(graph, fish, mirror(Vec2::new(1.0, 2.0)));
    graph.update_hierarchical_data();
    assert!(warnings(&engine, &level).concat().contains("on a hole"));
}

#[test]
fn a_level_with_no_penguin_or_no_fish_says_what_it_needs() {
    let engine = engine();
    let level = drawn(&engine, "####\n#..#\n####");
    let warnings = warnings(&engine, &level).concat();
    assert!(
        warnings.contains("no start") && warnings.contains("no goal"),
        "{warnings}"
    );
    let problem = level.start(Setup::default()).err().unwrap();
    assert!(problem.to_string().contains("no penguin"), "{problem}");
}

#[test]
fn a_replay_verifies_unless_its_score_is_forged() {
    let mut engine = engine();
    let level = drawn(&engine, CORNER);
    let Answer::Cleared { mut replay, .. } = clear_check(&mut engine, &level) else {
        panic!("it was not cleared");
    };
    for is_honest in [true, false] {
        let verdict = check::verify::verify(&mut engine, &level, &replay, || {}).unwrap();
        assert_eq!(verdict.verified, is_honest);
        replay.result.score += 1;
    }
}

#[test]
fn play_from_here_starts_in_the_middle_of_an_open_tile() {
    let level = drawn(&engine(), CORNER);
    for (wanted, start) in [([3.2, 1.9], [3.0, 2.0]), ([4.1, -9.0], [4.0, 1.0])] {
        let scene = level
            .start_at(Setup::default(), mirror(Vec2::from(wanted)))
            .unwrap();
        assert_eq!(tile(&scene.graph), start);
    }
}

#[test]
fn a_run_goes_on_in_a_level_that_is_saved_again() {
    let mut engine = engine();
    let (level, edited) = (
        drawn(&engine, CORNER),
        drawn(&engine, &CORNER.replace('^', ".")),
    );
    let scene = edited
        .carry_on(played(&mut engine, &level, &[RIGHT]).graph())
        .unwrap();
    assert_eq!((tile(&scene.graph), slides(&scene.graph)), ([5.0, 3.0], 1));
}

#[test]
fn the_save_keeps_the_fewest_slides_of_a_clear_that_was_not_tuned() {
    let mut engine = engine();
    let (level, formats) = (drawn(&engine, CORNER), LINEUP.save_formats());
    let mut results = shell::widgets::load(&engine.assets(), LINEUP, Floe.screens().results)
        .unwrap()
        .strict();
    let mut save = Save::new(&formats);
    let (long_way, short_way) = (&[RIGHT, LEFT, RIGHT, DOWN][..], &[RIGHT, DOWN][..]);
    for (keys, is_tuned, best) in [
        (&[DOWN][..], false, "Not cleared yet"),
        (long_way, false, "Fewest slides: 4"),
        (short_way, true, "Fewest slides: 4"),
        (short_way, false, "Fewest slides: 2"),
        (long_way, false, "Fewest slides: 2"),
    ] {
        let mut run = played(&mut engine, &level, keys);
        if is_tuned {
            Run::of_mut(run.graph_mut()).unwrap().mark_tuned();
        }
        let (graph, level) = (run.graph(), &level.key);
        let run = Run::of(graph).unwrap();
        if let Some(change) = Floe.keeper().unwrap().keepsake(&Showing {
            graph,
            run,
            save: &save,
            level,
        }) {
            save.apply(&change);
        }
        save = Save::parse(&save.to_json().unwrap(), &formats).unwrap();
        Floe.show(
            &mut results,
            &Showing {
                graph,
                run,
                save: &save,
                level,
            },
        )
        .unwrap();
        results.lay_out();
        assert_eq!(results.text("Best").unwrap(), best);
        assert_ne!(results.is_visible("Fed"), results.is_visible("Hungry"));
    }
}
