use super::*;
use re::{Gate, Graveyard};
use rules::grid::Cell;

const FLAT: &str = "#@..................G#\n######################";

fn give_up(run: &mut Simulation) {
    run.step(GIVE_UP).unwrap();
    run.hold(STILL, 30);
}

#[test]
fn a_corpse_takes_the_heros_place_angle_velocity_and_spin_and_the_hero_is_back_on_that_tick() {
    let mut playground = level(FLAT);
    let motion = |run: &Simulation, node| {
        let body = run.body(node);
        (
            run.place(node),
            body.side_vector(),
            body.lin_vel(),
            body.ang_vel(),
        )
    };
    let leap = RIGHT.with(Button::Jump);
    let [lived, died] = [leap, leap.with(Button::GiveUp)].map(|last| {
        let mut run = playground.start();
        run.hold(RIGHT, 60);
        run.hold(leap, 8);
        run.step(last).unwrap();
        (
            motion(&run, run.level().hero()),
            run.corpses()
                .iter()
                .map(|&corpse| motion(&run, corpse))
                .collect::<Vec<_>>(),
        )
    });
    assert!(
        lived.0.2.x < -6.0 && lived.0.2.y > 5.0 && lived.0.3 > 1.0,
        "{lived:?}"
    );
    assert_eq!(died.1, [lived.0]);
    assert_eq!(
        (died.0.0, died.0.2, died.0.3),
        (Vec2::new(1.0, 1.0), Vec2::zeros(), 0.0)
    );
}

#[test]
fn a_thrown_corpse_flies_on_and_a_death_flashes() {
    let mut playground = level(FLAT);
    let mut run = playground.start();
    run.hold(RIGHT, 60);
    run.hold(RIGHT.with(Button::Jump), 8);
    run.step(GIVE_UP.with(Button::Jump)).unwrap();
    let flash = (*scripts::of::<SquareHero>(run.graph(), run.level().hero())
        .unwrap()
        .return_effect)
        .clone()
        .unwrap();
    assert!(
        sim::Run::of_mut(run.graph_mut())
            .unwrap()
            .take_cues()
            .iter()
            .any(|cue| cue.prefab == flash)
    );

    let thrown_from = run.place(run.corpses()[0]);
    run.hold(GIVE_UP, 90);
    assert!(run.place(run.corpses()[0]).x > thrown_from.x + 2.5);
    assert_eq!(run.deaths(), 1, "a held key gives up only once");
}

#[test]
fn electricity_leaves_a_corpse_that_it_does_not_harm_and_that_counts_as_ground() {
    let mut playground = level("#@.\n###........G#\n###^^^^^^^###");
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.deaths() == 1);
    run.hold(STILL, 300);
    let (corpse, hero) = (run.corpses()[0], run.level().hero());
    assert_near(run.place(corpse).y, 0.5 + 0.4375, 0.02);

    let above = run.graph()[corpse].global_position() + Vec2::y().push(0.0);
    run.graph_mut().set_global_position(hero, above);
    run.hold(STILL, 60);
    run.step(JUMP).unwrap();
    assert!(run.rising() > 10.0 && run.deaths() == 1);
}

#[test]
fn a_corpse_slides_over_a_row_of_live_blocks_without_catching() {
    let mut playground = level(&format!("#@{}G#\n##{}##", ".".repeat(20), "^".repeat(20)));
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.deaths() == 1);
    run.hold(STILL, 60);
    let corpse = run.corpses()[0];
    for _ in 0..200 {
        let before = run.place(corpse).x;
        let body = run.graph_mut()[corpse].cast_mut::<RigidBody>().unwrap();
        body.set_lin_vel(Vec2::new(-4.0, 0.0));
        body.set_ang_vel(0.0);
        run.step(STILL).unwrap();
        assert!(
            run.place(corpse).x - before > 3.0 / 60.0,
            "caught at {before}"
        );
    }
}

#[test]
fn a_saw_leaves_no_corpse_and_eats_one_that_is_thrown_at_it() {
    let mut playground = level("#@.........*....G#\n##################");
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.deaths() == 1);
    assert!(run.corpses().is_empty());

    hold_until(&mut run, RIGHT, |run| run.square().x > 6.5);
    run.hold(RIGHT.with(Button::Jump), 10);
    run.step(RIGHT.with(Button::Jump).with(Button::GiveUp))
        .unwrap();
    assert_eq!(run.corpses().len(), 1);
    run.hold(STILL, 60);
    assert_eq!((run.corpses().len(), run.deaths()), (0, 2));
}

#[test]
fn a_new_checkpoint_clears_the_graveyard_and_the_current_one_does_not() {
    let mut playground = level("#@...C.............G#\n#####################");
    let mut run = playground.start();
    give_up(&mut run);
    assert_eq!(run.corpses().len(), 1);
    hold_until(&mut run, RIGHT, |run| run.square().x > 9.0);
    assert!(run.corpses().is_empty());

    run.step(GIVE_UP).unwrap();
    assert_eq!(run.square(), Vec2::new(5.0, 1.0));
    run.hold(Input::toward(-1, 0), 20);
    hold_until(&mut run, RIGHT, |run| run.square().x > 6.0);
    assert_eq!(
        (run.corpses().len(), run.level().journey().checkpoints.len()),
        (1, 1)
    );
}

#[test]
fn past_the_cap_the_oldest_corpse_goes() {
    let mut playground = edited(FLAT, |draft| *inspect::<Graveyard>(draft).most_corpses = 3);
    let mut run = playground.start();
    (0..3).for_each(|_| give_up(&mut run));
    let before = run.corpses();
    give_up(&mut run);
    assert_eq!(
        (run.corpses().len(), &run.corpses()[..2]),
        (3, &before[1..])
    );
}

#[test]
fn a_pile_never_traps_the_hero() {
    // In the open it comes back on top of the pile, and under a low ceiling the pile makes way.
    for drawing in [
        FLAT,
        "#########\n#.......#\n#@...................G#\n#######################",
    ] {
        let mut playground = level(drawing);
        let mut run = playground.start();
        for _ in 0..8 {
            run.step(GIVE_UP).unwrap();
            let square = run.square();
            assert!(
                run.corpses()
                    .iter()
                    .all(|&corpse| (run.place(corpse) - square).norm() >= 0.87)
            );
            run.hold(STILL, 30);
        }
        for tick in 0..900 {
            run.step(if tick % 40 < 20 {
                RIGHT
            } else {
                RIGHT.with(Button::Jump)
            })
            .unwrap();
        }
        assert!(run.square().x > 15.0, "stuck at {}", run.square());
    }
}

#[test]
fn restarting_a_section_clears_its_corpses_and_keeps_the_count() {
    let mut playground = level(FLAT);
    let mut run = playground.start();
    give_up(&mut run);
    run.hold(RIGHT, 60);
    run.step(STILL.with(Button::Restart)).unwrap();
    assert_eq!(
        (run.corpses().len(), run.deaths(), run.square()),
        (0, 1, Vec2::new(1.0, 1.0))
    );
}

#[test]
fn a_gate_is_open_only_while_its_plate_is_down() {
    let mut playground = edited(FLAT, |draft| {
        let plate = draft
            .place("re/plate", "Machines", Cell { x: 4, y: 1 })
            .unwrap();
        draft
            .place("re/gate", "Machines", Cell { x: 12, y: 1 })
            .unwrap();
        *inspect::<Gate>(draft).plates = vec![plate];
    });
    let mut run = playground.start();
    run.hold(RIGHT, 200);
    assert!(run.square().x < 11.5, "it ran through at {}", run.square());

    hold_until(&mut run, Input::toward(-1, 0), |run| run.square().x < 4.6);
    run.hold(STILL, 30);
    give_up(&mut run);
    run.hold(RIGHT, 12);
    run.hold(RIGHT.with(Button::Jump), 30);
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
}
