//! One-way platforms and crumbling blocks.

use super::*;
use re::Crumble;

/// The ticks that it takes to run along a floor of twenty such tiles.
fn ticks_across(tile: &str) -> u32 {
    let mut playground = level(&format!("@{}G\n##{}##", ".".repeat(22), tile.repeat(20)));
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    assert_eq!(run.deaths(), 0);
    run.run().tick()
}

#[test]
fn a_row_of_tiles_has_no_seams_to_catch_on() {
    let plain = ticks_across("#");
    for tile in ["-", "%"] {
        assert_near(ticks_across(tile) as f32, plain as f32, 8.0);
    }
}

#[test]
fn the_hero_jumps_up_through_one_way_platforms_and_stands_on_each() {
    let mut playground = level("---\n...\n---\n---\n---\n.@...G\n######");
    let mut run = playground.start();
    run.hold(STILL, 10);
    for height in [3.0, 5.0, 7.0] {
        run.hold(JUMP, 30);
        run.hold(STILL, 30);
        assert_near(run.square().y, height - 0.06, 0.05);
        assert_eq!(run.ticks_off_ground(), Some(0));
    }
}

#[test]
fn the_hero_walks_through_a_one_way_platform_from_the_side() {
    assert!(is_cleared_by(&mut level("@.---.G\n#######"), RIGHT));
}

#[test]
fn a_one_way_platform_holds_a_corpse_while_the_hero_comes_up_through_it() {
    let mut playground = level("-----\n.@....G\n#######");
    let mut run = playground.start();
    let corpse = drop_corpse(&mut run, 3.0, 5.0);
    for input in [STILL, JUMP, STILL] {
        run.hold(input, 40);
        assert_near(run.place(corpse).y, 2.94, 0.05);
    }
    assert_near(run.square().y, 2.94, 0.05);
}

#[test]
fn a_corpse_that_is_thrown_up_through_a_one_way_platform_lands_on_it() {
    let mut playground = level("..---\n.\n.\n@..S..G\n#######");
    let mut run = playground.start();
    let corpse = drop_corpse(&mut run, 3.0, 1.0);
    run.hold(STILL, 120);
    assert_near(run.place(corpse).y, 4.94, 0.05);
}

#[test]
fn no_fall_goes_through_a_one_way_platform() {
    for height in [1, 2, 3, 5, 6, 7, 12, 13, 24, 60, 200] {
        let shaft = ".\n".repeat(height);
        let mut playground = bare(&format!(".@\n{shaft}---\n.\n...G\n####"));
        let mut run = playground.start();
        hold_until(&mut run, STILL, |run| run.square().y < 4.2);
        run.hold(STILL, 90);
        assert_near(run.square().y, 3.94, 0.05);
    }
}

const BRIDGE: &str = "@.......G\n##%%%%%##\n#.......#\n#.......#\n#########";

#[test]
fn a_block_gives_way_under_a_hero_that_waits_and_comes_back() {
    let mut playground = level(BRIDGE);
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.square().x > 3.6);
    run.hold(STILL, 15);
    assert!(run.square().y > 3.9);
    run.hold(STILL, 240);
    assert_near(run.square().y, 0.94, 0.05);
    let hero = run.level().hero();
    assert!(
        peak(&mut run, hero, JUMP, 30) < 2.3,
        "the bridge is a ceiling again"
    );
}

#[test]
fn a_corpse_breaks_just_the_block_under_it() {
    let mut playground = level(BRIDGE);
    let mut run = playground.start();
    let corpse = drop_corpse(&mut run, 4.0, 4.0);
    run.hold(STILL, 70);
    assert_near(run.place(corpse).y, 0.94, 0.05);
    let graph = run.graph();
    let blocks = scripts::all::<Crumble>(graph).flat_map(|(node, _)| sim::colliders(graph, node));
    let spans = blocks
        .filter_map(sim::Area::of_solid)
        .map(|it| it.corners().map(|it| -it.x));
    assert_eq!(Vec::from_iter(spans), [[3.5, 1.5], [6.5, 4.5]]);
}

#[test]
fn a_death_or_restart_brings_every_block_back_at_once() {
    let mut playground = edited(BRIDGE, |draft| {
        let graph = &mut draft.scene.graph;
        for block in Vec::from_iter(scripts::all::<Crumble>(graph).map(|it| it.0)) {
            *scripts::of_mut::<Crumble>(graph, block)
                .unwrap()
                .away_seconds = 0.0;
        }
    });
    for way_back in [GIVE_UP, RESTART] {
        let mut run = playground.start();
        hold_until(&mut run, RIGHT, |run| run.square().x > 3.6);
        run.hold(STILL, 300);
        let hero = run.level().hero();
        assert!(peak(&mut run, hero, JUMP, 30) > 2.9, "they stay away");
        run.hold(STILL, 30);
        run.hold(way_back, 1);
        hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    }
}

#[test]
fn a_block_does_not_come_back_around_a_body() {
    let mut playground = level("..%\n@.%.G\n#####");
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.square().x > 1.6);
    run.hold(STILL, 20);
    let place = run.square();
    run.hold(STILL, 300);
    assert_near((run.square() - place).norm(), 0.0, 0.3);
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
}

#[test]
fn a_broken_row_is_carried_over_into_a_level_that_is_saved_again() {
    let (mut playground, saved) = (level(BRIDGE), level(BRIDGE));
    let mut run = playground.start();
    drop_corpse(&mut run, 4.0, 4.0);
    run.hold(STILL, 70);
    *run.graph_mut() = saved.level.carry_on(run.graph()).unwrap().graph;
    run.hold(STILL, 200);
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    assert_eq!(run.deaths(), 1);
}
