//! Springs, conveyors and the manual's fan.

use super::fan::Fan;
use super::*;
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use props::{Checkpoint, Spring};
use rules::grid::Cell;

const SPRING: &str = "@..S......G\n###########";

#[test]
fn a_spring_throws_the_hero_to_its_height_whatever_the_jump_key_does() {
    let mut playground = level(SPRING);
    for (before, after) in [(STILL, STILL), (STILL, JUMP), (JUMP, STILL)] {
        let mut run = playground.start();
        hold_until(&mut run, RIGHT, |run| run.rising() > 15.0);
        run.hold(before, 2);
        let hero = run.level().hero();
        assert_near(peak(&mut run, hero, after, 40), 7.3, 0.4);
    }
}

#[test]
fn a_spring_throws_a_corpse_again_and_again() {
    let mut playground = edited(SPRING, |draft| *inspect::<Spring>(draft).height = 3.0);
    let mut run = playground.start();
    let corpse = drop_corpse(&mut run, 3.0, 1.5);
    for _ in 0..3 {
        assert_near(peak(&mut run, corpse, STILL, 70), 4.2, 0.3);
    }
}

#[test]
fn a_spring_that_is_turned_throws_aslant() {
    let mut playground = edited(SPRING, |draft| {
        let (spring, _) = scripts::all::<Spring>(&draft.scene.graph).next().unwrap();
        let turn = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), 0.2);
        (draft.scene.graph[spring].local_transform_mut()).set_rotation(turn);
    });
    let mut run = playground.start();
    let corpse = drop_corpse(&mut run, 3.0, 1.0);
    run.hold(STILL, 60);
    assert!(run.place(corpse).x > 6.0, "{}", run.place(corpse));
}

#[test]
fn a_conveyor_adds_its_speed_to_the_heros() {
    for (belt, input, speed) in [(">", STILL, 3.0), (">", RIGHT, 9.5), ("<", RIGHT, 3.5)] {
        let mut playground = level(&format!(".@{}G\n#{}#", ".".repeat(17), belt.repeat(18)));
        let mut run = playground.start();
        run.hold(input, 30);
        let from = run.square().x;
        run.hold(input, 60);
        // A tumbling square is off the belt for some of the time.
        assert_near(run.square().x - from, speed, 0.4);
    }
}

#[test]
fn a_conveyor_carries_a_pile_of_corpses_to_its_end() {
    let mut playground = level("@...........G\n###>>>>>>####");
    let mut run = playground.start();
    let lower = drop_corpse(&mut run, 3.0, 1.0);
    let upper = drop_corpse(&mut run, 3.3, 1.9);
    run.hold(STILL, 200);
    assert_near(run.place(lower).x, 9.0, 0.4);
    assert!(run.place(upper).x > 7.0, "{}", run.place(upper));
}

#[test]
fn the_manuals_fan_lifts_the_hero_and_a_corpse() {
    let manual = include_str!("../../../../../../docs/programmers/scripts.md");
    assert!(manual.contains(include_str!("fan.rs")));

    let mut playground = level("@..C...G\n########");
    let graph = &mut playground.level.scene.graph;
    let (lantern, _) = scripts::all::<Checkpoint>(graph).next().unwrap();
    graph[lantern].remove_all_scripts();
    graph[lantern].add_script(Fan {
        wind: Vec2::new(0.0, 5.0).into(),
    });
    let mut run = playground.start();
    let corpse = drop_corpse(&mut run, 3.0, 1.0);
    assert!(peak(&mut run, corpse, STILL, 60) > 3.5);
    run.hold(RESTART, 1);
    hold_until(&mut run, RIGHT, |run| run.square().x > 2.6);
    let hero = run.level().hero();
    assert!(peak(&mut run, hero, STILL, 60) > 3.5);
}

#[test]
fn a_spring_that_throws_each_new_life_into_a_saw_is_a_loop_of_deaths() {
    let mut playground = edited("*\n.\n.\n.\n@..G\n####", |draft| {
        draft
            .place("re/spring", "Machines", Cell { x: 0, y: 1 })
            .unwrap();
    });
    let mut run = playground.start();
    hold_until(&mut run, STILL, |run| run.run().is_over());
    assert_eq!(run.deaths(), 0);
}

#[test]
fn parts_work_in_a_level_so_large_that_they_sleep() {
    let (far, ledges) = (".".repeat(60), "-".repeat(60));
    let belts = ">".repeat(400);
    let mut playground = level(&format!("@.T{far}T.{far}G\n###{ledges}--{ledges}{belts}"));
    let mut run = playground.start();
    run.hold(STILL, 20);
    assert!(sim::Whole::of(run.graph()).has_sleepers());
    hold_until(&mut run, RIGHT, |run| run.square().x > 100.0);
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    assert_eq!(run.deaths(), 0);
}
