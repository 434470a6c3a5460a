use proving_ground::playground::*;
use rules::grid::Cell;
use rules::run::{Outcome, RunResult};

fn bot_plays(mut playground: Playground) -> RunResult {
    let mut run = playground.start();
    run.play(gauntlet_tools::bot::plan(&run).unwrap().take(3_000))
        .unwrap();
    run.result().unwrap()
}

#[test]
fn the_bot_finds_its_way_through_a_maze_that_leads_away_from_the_goal() {
    let result = bot_plays(Playground::drawn(
        "###########\n\
         #G#@..o...#\n\
         #.#######.#\n\
         #.#..^..#.#\n\
         #.#.....#.#\n\
         #...#^#.o.#\n\
         ###########",
    ));
    assert_eq!((result.outcome, result.score), (Outcome::Cleared, 2));
}

#[test]
fn the_bot_waits_for_a_trap_in_a_passage() {
    let playground = || {
        Playground::edited("@.....G", |draft| {
            _ = draft
                .place("gauntlet/vent", "Hazards", Cell { x: 4, y: 0 })
                .unwrap()
        })
    };
    let mut hasty = playground();
    let mut run = hasty.start();
    run.hold(RIGHT, 200);
    assert_eq!(run.result().unwrap().outcome, Outcome::Died);
    assert_eq!(bot_plays(playground()).outcome, Outcome::Cleared);
}

#[test]
fn the_bot_does_not_clear_what_cannot_be_cleared() {
    assert_eq!(
        bot_plays(Playground::drawn("@..#..G")).outcome,
        Outcome::Timeout
    );
    assert_eq!(
        bot_plays(Playground::drawn("...^...\n@..^..G\n...^...")).outcome,
        Outcome::Died
    );
}

#[test]
fn the_bot_leaves_a_coin_that_would_kill_it() {
    let result = bot_plays(Playground::drawn("##o##\n##^##\n@...G"));
    assert_eq!((result.outcome, result.score), (Outcome::Cleared, 0));
}
