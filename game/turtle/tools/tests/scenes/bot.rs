use super::*;
use rules::run::Outcome;

#[test]
fn the_bot_lasts_a_minute_on_every_seed_and_a_still_turtle_does_not() {
    let mut sea = sea();
    for seed in 0..50 {
        let (mut run, mut bot) = (sea.seeded(seed), turtle_tools::bot::bot());
        for _ in 0..3_600 {
            run.step(bot(run.graph())).unwrap();
        }
        assert!(!swim(&run).is_hit(), "seed {seed}");
        drop(run);

        let mut run = sea.seeded(seed);
        run.play([STILL; 3_600]).unwrap();
        assert_eq!(run.result().unwrap().outcome, Outcome::Died, "seed {seed}");
    }
}

#[test]
fn a_whole_run_replays_exactly() {
    // With the physics stepping, this seed ends in a panic in its broad phase.
    let mut sea = sea();
    let (mut run, mut bot) = (sea.seeded(1060), turtle_tools::bot::bot());
    let tape = run.steer(|graph| Some(bot(graph))).unwrap();
    let result = run.result().unwrap();
    drop(run);

    let mut again = sea.seeded(1060);
    again.play(tape.inputs()).unwrap();
    assert_eq!(again.result().unwrap(), result);
}
