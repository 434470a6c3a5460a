//! The words of `data/words/added`, which release 0.1 did not have.

use super::*;
use rules::replay::{Author, MAX_TICKS, Replay};
use words_rules::Move;

/// A whole run in release 0.1, whose player first tried APP, was refused and cleared the scroll.
fn released() -> Replay {
    Replay::read("tests/fixtures/words_app_refused.replay".as_ref()).unwrap()
}

fn verifies(study: &mut Playground, replay: &Replay) -> bool {
    let found = check::verify::verify(&mut study.engine, &study.level, replay, || {});
    found.unwrap().verified
}

#[test]
fn a_released_replay_plays_with_the_words_that_it_had() {
    let (mut study, replay) = (Playground::of_file(LEVEL), released());
    assert!(verifies(&mut study, &replay));

    let mut run = study.begin(replay.setup.clone());
    run.play(replay.inputs.inputs().take(3)).unwrap();
    let before = words::game(run.graph()).unwrap().clone();
    let spelled = before.draft.iter().filter_map(|pick| pick.letter);
    assert_eq!(String::from_iter(spelled.map(|it| it.char())), "app");
    run.step(Move::Play.into()).unwrap();
    assert_eq!(words::game(run.graph()).unwrap(), &before);
}

#[test]
fn an_added_word_counts_in_a_new_run_and_in_a_resumed_one_and_replays() {
    let (mut study, replay) = (Playground::of_file(LEVEL), released());
    let mut resumed = replay.setup.clone();
    let mut run = study.begin(replay.setup.clone());
    run.play(replay.inputs.inputs().take(2)).unwrap();
    let resume = Some(words::game(run.graph()).unwrap().clone().into());
    resumed.loadout.set(&WordsLoadout {
        resume,
        ..replay.setup.loadout.get()
    });
    drop(run);

    for (setup, rest) in [(replay.setup, "app"), (resumed, "p")] {
        let (player, level) = (newcomer(&study), Playground::of_file(LEVEL).level);
        let mut window = Window::of(&mut study, player, setup);
        window.play(rest);
        assert!(window.read("Played").starts_with("APP "));
        let recorded = window
            .run
            .replay(&level, window.tape.clone(), Author::Player);
        let file = recorded.unwrap().to_bytes().unwrap();
        drop(window);
        let recorded = Replay::from_bytes(&file, MAX_TICKS).unwrap();
        assert!(recorded.result.score > 0 && verifies(&mut study, &recorded));
    }
}
