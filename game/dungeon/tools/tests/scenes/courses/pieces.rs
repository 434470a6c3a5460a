use super::{InCourse, along, hero_in, seed_with, start, world};
use crate::setups::daily;
use dungeon::course::CrackedTile;
use dungeon_rules::course::{Course, Gait, Piece};
use dungeon_tools::bot::{course, walk};
use fyrox::scene::graph::Graph;
use proving_ground::playground::STILL;
use rules::grid::Cell;
use rules::input::Button;
use sim::Run;
use sim::declared::{Stage, all_with};
use sim::scripts;
use sim::space::place_of;

fn cracked(graph: &Graph) -> usize {
    scripts::all::<CrackedTile>(graph)
        .filter(|(_, tile)| tile.cracked_at().is_some())
        .count()
}

fn stage_at(graph: &Graph, cell: Cell) -> Stage {
    let is_there = |node| place_of(&graph[node]) == world(cell.centre());
    let (_, pulse) = all_with(graph, |it| it.beat())
        .find(|&(node, _)| is_there(node))
        .unwrap();
    pulse.stage_after(Run::of(graph).unwrap().tick())
}

fn band(course: &Course, name: &str) -> Option<Cell> {
    course.pieces.iter().find_map(|piece| match *piece {
        Piece::Spikes { cell, .. } | Piece::FlameJet { cell, .. } if piece.name() == name => {
            Some(cell)
        }
        _ => None,
    })
}

#[test]
fn a_tile_cracks_on_landing_falls_a_moment_later_and_comes_back() {
    let mut playground = daily();
    let (seed, _) = seed_with(&mut playground, |course| {
        course
            .pieces
            .iter()
            .copied()
            .find(|piece| matches!(piece, Piece::CrackedTile { .. }))
    });
    let (mut run, mut bot) = (start(&mut playground, seed), course::bot());
    run.steer(|graph| (cracked(graph) == 0).then(|| bot(graph)))
        .unwrap();
    run.keep(STILL, 5);
    let held = run.keep_while(STILL, |graph| hero_in(graph).is_on_ground());
    assert!((35..50).contains(&held), "{held}");
    run.keep_while(STILL, |graph| cracked(graph) > 0);
    assert_eq!(run.hero().falls(), 1);

    let mut ticks = 0..6_000;
    run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
    assert_eq!(run.result().unwrap().outcome, rules::run::Outcome::Cleared);
    assert_eq!(run.hero().falls(), 1);
}

#[test]
fn spikes_and_jets_warn_before_they_hurt_and_only_spikes_are_low_enough_to_jump() {
    let mut playground = daily();
    for (name, hits_in_the_air) in [("spikes", 0), ("flame jet", 1)] {
        let (seed, cell) = seed_with(&mut playground, |course| band(course, name));
        let mut run = start(&mut playground, seed);
        run.keep_while(STILL, |graph| stage_at(graph, cell) != Stage::Armed);
        run.keep_while(STILL, |graph| stage_at(graph, cell) != Stage::Safe);
        run.put_hero(cell.centre());
        run.keep_while(STILL, |graph| stage_at(graph, cell) == Stage::Safe);
        run.keep(STILL, 18);
        assert_eq!(
            (stage_at(run.graph(), cell), run.hero().hits()),
            (Stage::Warning, 0)
        );
        run.keep(STILL.with(Button::Jump), 25);
        assert_eq!(
            (stage_at(run.graph(), cell), run.hero().hits()),
            (Stage::Armed, hits_in_the_air)
        );
        run.keep(STILL, 30);
        assert_eq!(run.hero().hearts(), run.hero().most_hearts() - 1, "{name}");
    }
}

#[test]
fn a_boulder_hits_a_hero_that_stands_in_its_lane() {
    let mut playground = daily();
    let (seed, shuttle) = seed_with(&mut playground, |course| {
        course.pieces.iter().find_map(|piece| match *piece {
            Piece::Boulder(shuttle) => Some(shuttle),
            _ => None,
        })
    });
    let (mut run, [one, other]) = (start(&mut playground, seed), shuttle.stops);
    run.put_hero([(one.x + other.x) / 2.0, (one.y + other.y) / 2.0]);
    run.keep(STILL, shuttle.wait + shuttle.travel);
    assert!(run.hero().hits() > 0);
}

#[test]
fn platforms_and_lifts_carry_a_hero_that_stands_still() {
    let mut playground = daily();
    for name in ["platform", "lift"] {
        let (seed, (shuttle, step)) = seed_with(&mut playground, |course| {
            let piece = course
                .pieces
                .iter()
                .find(|piece| ["platform", "lift"].contains(&piece.name()))?;
            let step = course.route.iter().find(|step| step.gait == Gait::Ride)?;
            match *piece {
                Piece::Platform(shuttle) | Piece::Lift(shuttle) if piece.name() == name => {
                    Some((shuttle, *step))
                }
                _ => None,
            }
        });
        let mut run = start(&mut playground, seed);
        run.put_hero(step.from);
        run.keep_while(STILL, |graph| {
            shuttle.stays(0, Run::of(graph).unwrap().tick()) != shuttle.wait
        });
        // As a person would, half a second after it has arrived.
        run.keep(STILL, 30);
        run.keep(along(step), 22);
        run.keep(STILL, shuttle.wait + shuttle.travel - 45);
        let stop = shuttle.stops[1];
        assert!((walk::place(run.graph()).unwrap() - world([stop.x, stop.y])).norm() < 0.1);
        assert_eq!(run.hero().height(), stop.height);
    }
}
