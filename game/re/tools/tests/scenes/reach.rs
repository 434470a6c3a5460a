use super::*;
use check::reach::Bodies;
use proving_ground::gauging::bodies_at;
use re::Graveyard;

/// A step, and walls 3 and 5 high. The goal is sealed in, so that it ends nothing.
const WALLS: &str = "\
..................##.###
..................##.#G#
..##..............##.###
..##..............##....
..##......@...##..##....
########################";

#[test]
fn ground_is_marked_with_the_bodies_that_it_takes() {
    let reach = level(WALLS).first_reach();
    assert!(reach.counts_bodies);
    assert_eq!(bodies_at(&reach, 10, 1), Some(Bodies::None));
    assert_eq!(bodies_at(&reach, 14, 2), Some(Bodies::None));
    assert_eq!(bodies_at(&reach, 3, 4), Some(Bodies::One));
    assert_eq!(bodies_at(&reach, 1, 1), Some(Bodies::One));
    assert_eq!(bodies_at(&reach, 18, 6), Some(Bodies::More));
    assert_eq!(bodies_at(&reach, 22, 4), None, "sealed in");
    assert_eq!(bodies_at(&reach, 10, 2), None, "air");
}

#[test]
fn with_bodies_switched_off_only_what_a_jump_reaches_is_marked() {
    let off = |draft: &mut Draft| *inspect::<Graveyard>(draft).most_corpses = 0;
    let reach = edited(WALLS, off).first_reach();
    assert_eq!(bodies_at(&reach, 14, 2), Some(Bodies::None));
    assert_eq!(bodies_at(&reach, 3, 4), None);
    assert_eq!(bodies_at(&reach, 18, 6), None);
}

#[test]
fn a_live_floor_is_no_ground_and_takes_bodies_by_its_width() {
    for (width, bodies) in [(3, Bodies::None), (6, Bodies::One), (14, Bodies::More)] {
        let (air, live) = (".".repeat(width), "^".repeat(width));
        let (roof, rest) = ("#".repeat(width + 12), ".".repeat(width + 12));
        let drawing =
            format!("{roof}\n{rest}\n{rest}\n{rest}\n.@..{air}.......G\n####{live}########");
        let reach = bare(&drawing).first_reach();
        assert_eq!(bodies_at(&reach, 5, 1), None);
        assert_eq!(
            bodies_at(&reach, width as i32 + 6, 1),
            Some(bodies),
            "{width}"
        );
    }
}

#[test]
fn a_lantern_starts_the_count_again_but_only_if_it_is_reached() {
    let drawing = "\
.........C.....G#.....#
.....############.....#
.....############.....#
.@...############..C..#
#######################";
    let roofed = format!(
        "{}\n{}{drawing}",
        "#".repeat(23),
        "................#\n".repeat(4)
    );
    let reach = bare(&roofed).first_reach();
    assert_eq!(bodies_at(&reach, 6, 4), Some(Bodies::One));
    assert_eq!(bodies_at(&reach, 12, 4), Some(Bodies::None));
    assert_eq!(bodies_at(&reach, 19, 1), None);
}

#[test]
fn real_runs_show_the_ground_behind_a_gate() {
    let mut playground = Playground::of_file("data/levels/re/3_dead_weight.rgs");
    let graph = &playground.level.scene.graph;
    let (goal, _) = scripts::all::<props::Goal>(graph).next().unwrap();
    let goal = place_of(&graph[goal]);
    let is_at_goal = |reach: &check::reach::Reach| {
        (reach.ground.iter()).any(|it| (Vec2::from(it.place) - goal).norm() < 3.0)
    };
    assert!(!is_at_goal(&playground.first_reach()));
    assert!(is_at_goal(&playground.reach_until(is_at_goal)));
}

#[test]
fn the_search_shows_where_a_teleporter_leads() {
    let drawing = "\
##################
.@..T....#..T...#G
##################";
    let mut playground = bare(drawing);
    let first = playground.first_reach();
    assert_eq!(bodies_at(&first, 2, 1), Some(Bodies::None));
    assert_eq!([7, 14].map(|x| bodies_at(&first, x, 1)), [None; 2]);
    let later = playground.reach_until(|it| bodies_at(it, 15, 1) == Some(Bodies::None));
    assert_eq!(bodies_at(&later, 15, 1), Some(Bodies::None));
    assert_eq!(bodies_at(&later, 17, 1), None);
}
