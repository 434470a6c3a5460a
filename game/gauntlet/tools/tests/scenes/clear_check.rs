use check::sketch::Draft;
use fyrox::core::pool::Handle;
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::node::Node;
use gauntlet::Hero;
use props::{Goal, Hazard, Patrol, Pulse};
use proving_ground::playground::*;
use rules::grid::Cell;
use sim::scripts;
use sim::space::Vec2;

fn collider_of(draft: &mut Draft, body: Handle<Node>) -> &mut Collider {
    let graph = &mut draft.scene.graph;
    let children = graph[body].children().iter();
    let child = children
        .copied()
        .find(|&child| graph[child].cast::<Collider>().is_some());
    graph[child.unwrap()].cast_mut().unwrap()
}

fn make_hazards_solid(draft: &mut Draft) {
    let hazards: Vec<_> = scripts::all::<Hazard>(&draft.scene.graph)
        .map(|(node, _)| node)
        .collect();
    for hazard in hazards {
        collider_of(draft, hazard).set_is_sensor(false);
    }
}

#[test]
fn a_maze_of_one_tile_corridors_is_cleared() {
    Playground::drawn("G#@....#\n.#####.#\n.#..^..#\n.#.....#\n...#^#..").cleared();
}

#[test]
fn a_goal_behind_walls_is_impossible_even_if_they_only_meet_at_a_corner() {
    assert_eq!(
        Playground::drawn("@..#..G").impossible("walls"),
        Some(Vec2::new(6.0, 0.0))
    );
    Playground::drawn("...#.\n@.#G#\n...#.").impossible("walls");
}

#[test]
fn a_goal_whose_sensor_reaches_through_the_wall_is_cleared() {
    let mut playground = Playground::edited("@..#G", |draft| {
        let (goal, _) = scripts::all::<Goal>(&draft.scene.graph).next().unwrap();
        collider_of(draft, goal).set_shape(ColliderShape::ball(1.7));
    });
    playground.cleared();
}

#[test]
fn a_goal_that_comes_out_from_behind_the_wall_is_cleared() {
    let mut playground = Playground::edited("@...#..G", |draft| {
        let (goal, _) = scripts::all::<Goal>(&draft.scene.graph).next().unwrap();
        let mut patrol = Patrol::default();
        (*patrol.travel, *patrol.seconds) = (Vec2::new(-4.0, 0.0), 5.0);
        draft.scene.graph[goal].add_script(patrol);
    });
    playground.cleared();
}

#[test]
fn a_solid_seals_a_passage_only_if_it_never_moves() {
    Playground::edited("@..^..G", make_hazards_solid).impossible("solid things");
    Playground::edited("@..^..G\n.......", make_hazards_solid).cleared();
    Playground::edited("###.###\n###.###\n@..*..G", make_hazards_solid).cleared();
}

#[test]
fn spikes_across_the_way_stop_the_bot_but_prove_nothing_because_hearts_can_be_bought() {
    let stuck_at = Playground::drawn(".....^...\n@....^..G\n.....^...").stuck_at();
    assert_near(stuck_at.x, 4.3, 0.5);
}

#[test]
fn a_hero_with_hearts_to_spare_takes_just_the_hits_that_it_must() {
    let level = |hearts| {
        Playground::edited("@..^.....^^......^...\n#################...G", |draft| {
            *inspect::<Hero>(draft).hearts = hearts
        })
    };
    level(3).stuck_at();
    let mut playground = level(4);
    let replay = playground.cleared();

    let mut run = playground.start();
    run.play(gauntlet_tools::bot::plan(&run).unwrap().take(3_000))
        .unwrap();
    assert_eq!(run.result().unwrap().outcome, replay.result.outcome);
}

#[test]
fn the_bot_waits_half_a_minute_for_a_trap_but_not_for_ever() {
    let level = |safe_seconds| {
        let room = ".........#...\n".repeat(4);
        Playground::edited(&format!("{room}@...........G"), |draft| {
            draft
                .place("gauntlet/vent", "Hazards", Cell { x: 9, y: 0 })
                .unwrap();
            let pulse = inspect::<Pulse>(draft);
            (*pulse.safe_seconds, *pulse.warning_seconds) = (safe_seconds, 0.0);
            (*pulse.armed_seconds, *pulse.phase) =
                (if safe_seconds > 0.0 { 30.0 } else { 0.1 }, 0.0);
        })
    };
    assert!(level(0.5).cleared().result.ticks > 1_800);
    assert_near(level(0.0).stuck_at().x, 8.2, 0.3);
}

#[test]
fn a_very_fast_hero_is_steered_around_tight_corners() {
    Playground::edited("@....\n####.\nG....", |draft| {
        *inspect::<Hero>(draft).speed = 150.0
    })
    .cleared();
}
