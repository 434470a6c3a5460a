use super::*;
use rules::proof::Answer;
use std::time::Duration;
use turtle::Turtle;

#[test]
fn an_endless_level_is_cleared_by_surviving_a_minute() {
    assert_eq!(sea().cleared().result.ticks, 3_600);
}

#[test]
fn a_turtle_that_cannot_dodge_finds_no_way() {
    let mut playground = sea();
    let graph = &mut playground.level.scene.graph;
    let (turtle, _) = scripts::all::<Turtle>(graph).next().unwrap();
    *scripts::of_mut::<Turtle>(graph, turtle).unwrap().lane_speed = 0.0;
    playground.stuck_at();
}

#[test]
fn a_stored_swim_keeps_its_obstacles_and_must_last_the_minute() {
    let mut playground = sea();
    let mut proof = playground.cleared();
    proof.setup = after_runs(7, 5);
    for (ticks, counts) in [(3_700, true), (3_599, false)] {
        let mut run = playground.begin(proof.setup.clone());
        let (mut bot, mut ticks) = (turtle_tools::bot::bot(), 0..ticks);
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
