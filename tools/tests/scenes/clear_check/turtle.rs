use super::*;
use game::scripts;
use game::turtle::Turtle;

const SEA: &str = "data/levels/turtle/1_open_sea.rgs";

#[test]
fn an_endless_level_is_cleared_by_surviving_a_minute() {
    assert_eq!(Playground::of_file(SEA).cleared().result.ticks, 3_600);
}

#[test]
fn a_turtle_that_cannot_dodge_finds_no_way() {
    let mut playground = Playground::of_file(SEA);
    let graph = &mut playground.level.scene.graph;
    let (turtle, _) = scripts::all::<Turtle>(graph).next().unwrap();
    *scripts::of_mut::<Turtle>(graph, turtle).unwrap().lane_speed = 0.0;
    playground.stuck_at();
}

#[test]
fn a_stored_swim_keeps_its_obstacles_and_must_last_the_minute() {
    let mut playground = Playground::of_file(SEA);
    let mut proof = playground.cleared();
    (proof.setup.seed.0, proof.setup.loadout.turtle.earlier_runs) = (5, 7);
    for (ticks, counts) in [(3_700, true), (3_599, false)] {
        let mut run = playground.begin(proof.setup.clone());
        let (mut bot, mut ticks) = (tools::bot::turtle::bot(), 0..ticks);
        proof.inputs = run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
        drop(run);
        let check = playground.check_with(Some(&proof), Duration::ZERO);
        assert_eq!(check.stale_proof.is_none(), counts);
        if let Answer::Cleared { replay, .. } = check.answer {
            assert_eq!((&replay.setup, replay.result.ticks), (&proof.setup, 3_600));
            playground.verify(&replay);
        }
    }
}
