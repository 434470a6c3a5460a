//! The search that needs no model of a level.

use super::*;
use check::explore::{SETTLING_TICKS, Sandbox};
use check::prove::{Hints, Inquiry};
use props::Patrol;
use re::{Gate, Graveyard};
use rules::finding::Stopped;
use rules::grid::Cell;
use rules::input::Button;
use rules::run::Setup;
use sim::space::Vec2;
use sim::{Run, scripts};

#[test]
fn a_run_that_is_taken_back_has_its_bodies_and_coins_again_and_goes_on_much_as_it_did() {
    let mut playground =
        re_level("........................\n@..o........o..........G\n########################");
    playground.start();
    let mut sandbox = Sandbox::new(&playground.level, &Setup::default()).unwrap();
    let play = |sandbox: &mut Sandbox, script: &[(_, u32)]| {
        for &(input, ticks) in script {
            (0..ticks).for_each(|_| sandbox.tick(input).unwrap());
        }
        let (graph, level) = (sandbox.graph(), ReLevel::of(sandbox.graph()).unwrap());
        let counts = (
            level.coins(),
            level.journey().deaths,
            graph[level.graveyard()].children().len(),
        );
        (
            counts,
            Run::of(graph).unwrap().tick(),
            Run::of(graph).unwrap().focus(),
        )
    };
    let give_up = (STILL.with(Button::GiveUp), 1);
    play(
        &mut sandbox,
        &[(STILL, SETTLING_TICKS), (RIGHT, 60), give_up, (STILL, 40)],
    );
    let (moment, script) = (
        sandbox.save().unwrap(),
        [(RIGHT, 35), (RIGHT.with(Button::Jump), 30), (RIGHT, 70)],
    );
    let first = play(&mut sandbox, &script);
    assert_eq!(first.0, (2, 1, 1));
    let elsewhere = play(
        &mut sandbox,
        &[
            (STILL.with(Button::Restart), 1),
            give_up,
            (STILL, 1),
            give_up,
        ],
    );
    assert_eq!(elsewhere.0, (2, 3, 2));

    sandbox.restore(&moment).unwrap();
    assert_eq!(play(&mut sandbox, &[]).0, (1, 1, 1));
    let again = play(&mut sandbox, &script);
    assert_eq!((again.0, again.1), (first.0, first.1));
    assert_near((again.2 - first.2).norm(), 0.0, 0.5);
}

#[test]
fn every_shipped_level_with_hints_is_cleared_without_them_and_without_its_proof() {
    for file in sim::mode::level_files(&re::Re) {
        let mut playground = Playground::of_file(&file);
        if !suits_bot(&playground.level) {
            continue;
        }
        let proof = Replay::read(&rules::proof::file_for(&file)).unwrap();
        let inquiry = Inquiry {
            hints: Hints::Ignored,
            ..(AMPLE * 5).into()
        };
        let (engine, level) = (&mut playground.engine, &playground.level);
        let check = game::TOOLBOX.clear_check(engine, level, Some(&proof), inquiry, &mut |_| {});
        let Answer::Cleared {
            by: Prover::Bot,
            replay,
        } = check.unwrap().answer
        else {
            panic!("{file:?} was not cleared");
        };
        playground.verify(&replay);
    }
}

/// A plate far from its gate, a lift up a cliff of 24 tiles, and a saw on the top.
#[test]
fn a_large_level_with_a_plate_a_gate_a_lift_and_a_saw_is_cleared() {
    let mut playground =
        Playground::made_with(&re_tools::PALETTE, include_str!("works.txt"), |draft| {
            let mut put = |prefab, x, y| draft.place(prefab, "Machines", Cell { x, y }).unwrap();
            let [plate, _, lift, saw] = [
                put("re/plate", 14, 4),
                put("re/gate", 36, 2),
                put("re/platform", 54, 1),
                put("re/moving_saw", 70, 26),
            ];
            *inspect::<Gate>(draft).plates = vec![plate];
            for (node, rise, seconds) in [(lift, 24.0, 6.0), (saw, 4.0, 1.0)] {
                let patrol = scripts::of_mut::<Patrol>(&mut draft.scene.graph, node).unwrap();
                (*patrol.travel, *patrol.seconds, *patrol.wait_seconds) =
                    (Vec2::y() * rise, seconds, seconds / 6.0);
            }
        });
    assert!(playground.cleared().result.deaths > 0);
}

#[test]
fn a_key_that_lies_before_a_lantern_with_no_way_back_is_fetched_first() {
    let drawing = format!(
        "################\n#k.....@..######\n#########.######\n{}#########C.....#\n##############L#\n##############G#\n################",
        "#########.######\n".repeat(24)
    );
    re_level(&drawing).cleared();
}

#[test]
fn with_no_way_it_says_that_it_is_stuck_and_what_it_reached() {
    // With a machine in it, it cannot be called impossible.
    let drawing = "@...............................G\n######....................#>#####";
    let check = Playground::made_with(&re_tools::PALETTE, drawing, |draft| {
        *inspect::<Graveyard>(draft).most_corpses = 0;
    })
    .check();
    assert!(
        matches!(
            check.answer,
            Answer::NotFound {
                stopped: Stopped::Stuck,
                ..
            }
        ),
        "{:?}",
        check.answer
    );
    let reached: Vec<_> = check.reached.iter().map(|it| tile(it.place)).collect();
    assert!((0..6).all(|x| reached.contains(&Vec2::new(x as f32, 1.0))));
    assert!(reached.iter().any(|it| it.y == 3.0) && reached.iter().all(|it| it.x < 20.0));
}
