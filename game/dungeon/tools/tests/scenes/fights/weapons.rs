use super::*;
use dungeon::fight::{Bolt, charges};
use rules::input::Button;

const STRIKE: Input = STILL.with(Button::Strike);
const SHOOT: Input = STILL.with(Button::Shoot);

/// An enemy of health 100 that neither moves nor attacks, and a hero so many tiles east and north
/// of it who faces west.
fn butt(arena: &mut Playground, east: f32, north: f32) -> Simulation<'_> {
    let enemy = enemy_named(arena, "skeleton");
    let mut run = arena.begin(alone(0, Outing::Boss));
    *run.kit().boss = Some(enemy);
    run.until(STILL, |graph| foes(graph).count() == 1);
    let (node, _) = foes(run.graph()).next().unwrap();
    let enemy = scripts::of_mut::<Enemy>(run.graph_mut(), node).unwrap();
    (
        *enemy.health,
        *enemy.speed,
        *enemy.weight,
        *enemy.rest_seconds,
    ) = (100.0, 0.0, 1e6, 1e6);
    run.until(STILL, |graph| foe(graph).can_be_hit());
    run.put_heroes(foe(run.graph()).place() + Vec2::new(-east, north));
    run.endure(Input { x: -1, ..STILL });
    run
}

fn damage(run: &Simulation) -> u32 {
    (100.0 - foe(run.graph()).health_left() * 100.0).round() as u32
}

fn tap(run: &mut Simulation, input: Input) -> u32 {
    run.endure(input);
    run.play([STILL; 25]).unwrap();
    damage(run)
}

#[test]
fn the_sword_cuts_what_is_near_and_ahead_and_its_third_cut_is_double() {
    let mut arena = Playground::of_file(ARENA);
    assert_eq!(tap(&mut butt(&mut arena, 3.0, 0.0), STRIKE), 0);
    assert_eq!(tap(&mut butt(&mut arena, -2.0, 0.0), STRIKE), 0);
    let mut run = butt(&mut arena, 1.0, 1.0);
    assert_eq!([(); 3].map(|()| tap(&mut run, STRIKE)), [1, 2, 4]);
}

#[test]
fn a_shot_finds_an_enemy_a_little_to_the_side_but_not_one_far_to_the_side() {
    let mut arena = Playground::of_file(ARENA);
    assert_eq!(tap(&mut butt(&mut arena, 5.0, -2.0), SHOOT), 1);
    assert_eq!(tap(&mut butt(&mut arena, 2.0, -3.0), SHOOT), 0);
}

#[test]
fn the_crossbow_shoots_its_charges_and_then_reloads() {
    let mut arena = Playground::of_file(ARENA);
    let mut run = butt(&mut arena, 4.0, 0.0);
    let left = |graph: &Graph| {
        charges(graph, DungeonLevel::of(graph).unwrap().hero())
            .unwrap()
            .left
    };
    assert_eq!(run.until(SHOOT, |graph| left(graph) == 0), 3 * 18 + 1);
    assert_eq!(run.until(SHOOT, |graph| left(graph) > 0), 89);
    assert_eq!((left(run.graph()), damage(&run)), (4, 4));
}

#[test]
fn a_hero_uses_one_weapon_at_a_time_and_an_early_press_still_counts() {
    let mut arena = Playground::of_file(ARENA);
    let mut run = butt(&mut arena, 2.0, 0.0);
    assert_eq!(tap(&mut run, STRIKE.with(Button::Shoot)), 1);
    run.endure(SHOOT);
    run.play([STILL; 12]).unwrap();
    assert_eq!(tap(&mut run, SHOOT), 3);
}

#[test]
fn weapons_work_outside_a_fight_and_leave_nothing_behind() {
    let mut playground = daily();
    let mut run = playground.begin(alone(0, Outing::Whole));
    run.play([STRIKE; 20].into_iter().chain([STILL; 20]).chain([SHOOT]))
        .unwrap();
    assert_eq!(scripts::all::<Bolt>(run.graph()).count(), 1);
    run.play([STILL; 60]).unwrap();
    assert_eq!(scripts::all::<Bolt>(run.graph()).count(), 0);
}
