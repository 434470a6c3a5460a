use super::*;
use props::{Checkpoint, Goal, Patrol};
use re::{Graveyard, SquareHero};
use rules::grid::Cell;
use sim::scripts;
use sim::space::move_to;

fn without_corpses(drawing: &str) -> Playground {
    Playground::made_with(&PALETTE, drawing, |draft| {
        *inspect::<Graveyard>(draft).most_corpses = 0
    })
}

fn wall(height: usize) -> String {
    format!(
        "............G\n{}.@......#####\n#############",
        "........#####\n".repeat(height - 1)
    )
}

fn floor(tile: &str, width: usize) -> String {
    let ground = format!("\n####{}####", tile.repeat(width));
    format!(
        ".@..{}...G{}",
        ".".repeat(width),
        ground.repeat(if tile == "." { 3 } else { 1 })
    )
}

#[test]
fn plain_jumps_are_cleared_whichever_way_they_lead() {
    let zig_zag_tower = "G.......\n###.....\n........\n.....###\n........\n###.....\n........\n.....###\n@.......\n########";
    let doubling_back =
        "G...........\n###..####...\n............\n..........##\n@...........\n#####^^#####";
    let down_and_left =
        "........@...\n##########..\n............\n..##########\n.....G......\n############";
    let dead_end = "..........@....#G\n..##############.\n.................\n..............#..\n#################";
    let low_ceiling = "##############\n..............\n@...........G.\n####^###..####";
    let crawl = "....######....\n....######....\n@...........G.\n##############";
    let around_an_overhang = "G.......\n###.....\n@.......\n###.....\n........\n.......#";
    for drawing in [
        zig_zag_tower,
        doubling_back,
        down_and_left,
        dead_end,
        low_ceiling,
        crawl,
        around_an_overhang,
    ] {
        println!("{drawing}");
        without_corpses(drawing).cleared();
    }
}

#[test]
fn the_widest_gaps_are_jumped() {
    for drawing in [floor(".", 5), floor("^", 3), floor("^", 4)] {
        println!("{drawing}");
        without_corpses(&drawing).cleared();
    }
}

#[test]
fn a_live_floor_of_any_width_is_bridged_with_a_body_for_each_three_tiles() {
    for width in [5, 9, 30] {
        let deaths = bare(&floor("^", width)).cleared().result.deaths as usize;
        assert!(
            (1..=width / 3 + 1).contains(&deaths),
            "{deaths} for {width}"
        );
    }
}

#[test]
fn walls_up_to_six_high_are_climbed_on_bodies() {
    for height in 3..=6 {
        println!("{height}");
        assert!(bare(&wall(height)).cleared().result.deaths > 0);
    }
}

#[test]
fn the_bot_follows_the_heros_tuning() {
    let mut playground = Playground::made_with(&PALETTE, &wall(5), |draft| {
        let hero = inspect::<SquareHero>(draft);
        (*hero.jump_height, *hero.speed) = (5.5, 10.0);
    });
    assert_eq!(playground.cleared().result.deaths, 0);
}

#[test]
fn with_no_hints_the_bot_rides_a_platform_in_one_section_and_doubles_back_in_the_next() {
    let drawing = "................G.......\n................####....\n........................\n......................##\n.@..............C.......\n####..........##########";
    let mut playground = Playground::made_with(&PALETTE, drawing, |draft| {
        draft
            .place("re/platform", "Machines", Cell { x: 5, y: 0 })
            .unwrap();
        let patrol = inspect::<Patrol>(draft);
        (*patrol.travel, *patrol.seconds, *patrol.wait_seconds) = (Vec2::new(7.0, 0.0), 2.0, 2.0);
    });
    playground.cleared();
}

#[test]
fn a_goal_that_is_walled_in_or_behind_a_saw_is_impossible() {
    let place = bare("......###\n.@....#G#\n#########").impossible("walls");
    assert_eq!(place, Some(Vec2::new(7.0, 1.0)));
    bare("....######\n.@...*..G#\n##########").impossible("hazards");
}

#[test]
fn a_goal_out_of_jumping_reach_is_impossible_only_with_corpses_off() {
    without_corpses(&wall(5)).impossible("jumping reach");
    without_corpses(&floor(".", 12)).impossible("jumping reach");
    assert!(bare(&wall(12)).might_be_cleared());
}

#[test]
fn a_sealed_goal_is_impossible_at_any_depth_and_with_any_tuning() {
    bare(include_str!("../fixtures/through_floor.txt")).impossible("walls");
    for (floor, because) in [("###", "walls"), ("***", "hazards")] {
        let drawing = format!("@\n{}{floor}\n.\n.\n.\n.G.\n###", ".\n".repeat(2_000));
        let mut playground = Playground::made_with(&PALETTE, &drawing, |draft| {
            *inspect::<ReLevel>(draft).gravity = 200.0;
            let hero = inspect::<SquareHero>(draft);
            (*hero.speed, *hero.jump_height, *hero.tumble) = (20.0, 10.0, 20.0);
        });
        playground.impossible(because);
    }
}

#[test]
fn walls_that_meet_only_at_corners_seal_a_goal_even_from_a_platform_that_presses_on_them() {
    let drawing = "........#...\n.@.....#G#..\n############";
    bare(drawing).impossible("walls");
    let mut playground = Playground::made_with(&PALETTE, drawing, |draft| {
        let cell = Cell { x: 4, y: 1 };
        draft.place("re/platform", "Machines", cell).unwrap();
    });
    playground.impossible("walls");
}

#[test]
fn a_lantern_that_moves_through_a_wall_may_take_the_hero_along() {
    let drawing = "##########\n#@.C.#..G#\n##########";
    bare(drawing).impossible("walls");
    let mut playground = Playground::made_with(&PALETTE, drawing, |draft| {
        let (lantern, _) = scripts::all::<Checkpoint>(&draft.scene.graph)
            .next()
            .unwrap();
        let mut patrol = Patrol::default();
        *patrol.travel = Vec2::x() * 4.0;
        draft.scene.graph[lantern].add_script(patrol);
    });
    assert!(playground.might_be_cleared());
}

#[test]
fn the_bot_drops_down_a_shaft_of_any_depth() {
    let deep = format!("#.@..#\n###..#\n{}#G...#\n######", "#....#\n".repeat(300));
    let onto_a_goal = format!("#.@.#\n###.#\n{}###G#", "###.#\n".repeat(300));
    for drawing in [
        include_str!("../fixtures/fall14.txt"),
        include_str!("../fixtures/ledge12.txt"),
        &deep,
        &onto_a_goal,
    ] {
        assert_eq!(bare(drawing).cleared().result.deaths, 0);
    }
}

#[test]
fn at_a_pit_too_wide_to_jump_the_bot_is_stuck() {
    assert!((3.0..16.0).contains(&without_corpses(&floor(".", 8)).stuck_at().x));
    without_corpses(&floor(".", 30)).impossible("out of jumping reach");
}

#[test]
fn a_goal_walled_into_a_shipped_level_is_impossible_for_all_its_gates_and_platforms() {
    let mut playground = Playground::of_file("data/levels/re/2_sawmill.rgs");
    let graph = &mut playground.level.scene.graph;
    let (goal, _) = scripts::all::<Goal>(graph).next().unwrap();
    let inside_the_floor = Vec2::new(-25.0, 0.0);
    move_to(graph, goal, inside_the_floor);
    playground.impossible("walls");
}
