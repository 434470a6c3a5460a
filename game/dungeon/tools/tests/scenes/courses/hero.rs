use super::{InCourse, along, hero_in, seed_with, start, tune_hero, world};
use crate::setups::daily;
use check::headless::Simulation;
use dungeon::{DungeonLevel, cell_at, middle_of};
use dungeon_rules::course::{Course, Gait, Step};
use dungeon_tools::bot::walk;
use proving_ground::playground::STILL;
use rules::grid::Cell;
use rules::input::{Button, Input};
use sim::colliders;

const JUMP: Input = STILL.with(Button::Jump);

fn first(course: &Course, gait: Gait) -> Option<Step> {
    course.route.iter().copied().find(|step| step.gait == gait)
}

/// The height and the ticks of a jump whose button is held for some ticks.
fn jump(run: &mut Simulation, held: u32) -> (f32, u32) {
    let (mut top, mut ticks) = (0.0f32, 0);
    while ticks == 0 || !run.hero().is_on_ground() {
        run.keep(if ticks < held { JUMP } else { STILL }, 1);
        (top, ticks) = (top.max(run.hero().height()), ticks + 1);
    }
    (top, ticks)
}

#[test]
fn a_jump_is_as_high_and_as_long_as_the_inspector_says() {
    let mut playground = daily();
    for (height, seconds) in [(0.8, 0.65), (1.5, 0.9)] {
        tune_hero(&mut playground, |hero| {
            (*hero.jump_height, *hero.air_time) = (height, seconds)
        });
        let (top, ticks) = jump(&mut start(&mut playground, 0), 100);
        assert!((top - height).abs() < 0.01, "{top}");
        assert!((ticks as f32 - seconds * 60.0).abs() <= 1.01, "{ticks}");
    }
}

#[test]
fn a_short_press_jumps_lower_and_an_early_one_still_counts() {
    let mut playground = daily();
    let mut run = start(&mut playground, 0);
    let (top, ticks) = jump(&mut run, 1);
    assert!((0.35..0.5).contains(&top), "{top}");
    for (early, jumps) in [(5, 2), (12, 1)] {
        let before = run.hero().jumps();
        run.keep(JUMP, 1);
        run.keep(STILL, ticks - 1 - early);
        run.keep(JUMP, 100);
        run.keep(STILL, 1);
        assert_eq!(run.hero().jumps() - before, jumps);
    }
}

#[test]
fn a_jump_just_after_the_edge_counts_and_a_later_one_is_a_fall() {
    let mut playground = daily();
    for (late, jumps_and_falls) in [(4, (1, 0)), (8, (0, 1))] {
        let mut run = start(&mut playground, 0);
        let step = first(run.course(), Gait::Leap).unwrap();
        run.put_hero(step.from);
        run.keep_while(along(step), |graph| hero_in(graph).is_on_ground());
        run.keep(along(step), late);
        run.keep(along(step).with(Button::Jump), 10);
        assert_eq!((run.hero().jumps(), run.hero().falls()), jumps_and_falls);
    }
}

#[test]
fn a_fall_counts_and_puts_the_hero_back_where_it_last_stood() {
    let mut playground = daily();
    let mut run = start(&mut playground, 0);
    let step = first(run.course(), Gait::Leap).unwrap();
    run.put_hero(step.from);
    run.keep_while(along(step), |graph| hero_in(graph).falls() == 0);
    assert!(run.keep_while(STILL, |graph| !hero_in(graph).is_on_ground()) < 60);
    assert!((walk::place(run.graph()).unwrap() - world(step.from)).norm() < 1.0);
    assert_eq!(
        (run.hero().falls(), run.hero().hearts()),
        (1, run.hero().most_hearts() - 1)
    );
}

#[test]
fn a_ledge_is_a_wall_until_the_heros_height_selects_other_collision_groups() {
    let mut playground = daily();
    let (seed, step) = seed_with(&mut playground, |course| {
        let floor = |point| course.plan.floor_at(Cell::containing(point)).unwrap().0;
        first(course, Gait::Ledge).filter(|step| (floor(step.from), floor(step.to)) == (0, 1))
    });
    let mut run = start(&mut playground, seed);
    let groups = |run: &Simulation| {
        let hero = DungeonLevel::of(run.graph()).unwrap().hero();
        colliders(run.graph(), hero)
            .next()
            .unwrap()
            .collision_groups()
    };
    run.put_hero(step.from);
    run.keep(along(step), 40);
    let below = groups(&run);
    assert!((walk::place(run.graph()).unwrap() - world(step.from)).norm() < 0.75);
    run.keep(along(step).with(Button::Jump), 20);
    run.keep(STILL, 30);
    assert_eq!(
        (run.hero().height(), run.hero().is_on_ground()),
        (0.5, true)
    );
    assert_ne!(groups(&run), below);
}

#[test]
fn a_shut_door_cannot_be_jumped_and_an_open_one_is_slid_into() {
    let mut playground = daily();
    let mut run = start(&mut playground, 0);
    let exit = run.course().plan.doorways[1];
    let ([x, y], (dx, dy)) = (exit.inside().centre(), exit.side.step());
    run.put_hero([x, y]);
    run.keep(Input::toward(dx, dy).with(Button::Jump), 60);
    assert_eq!(cell_at(walk::place(run.graph()).unwrap()), exit.inside());

    super::levers::pull_all(&mut run);
    run.put_hero([x + 0.6 * dy as f32, y + 0.6 * dx as f32]);
    run.keep(Input::toward(dx, dy), 60);
    assert!((walk::place(run.graph()).unwrap() - middle_of(exit.cell)).norm() < 0.6);
}
