//! After a clear, the focus is on the next level.

use crate::windowless::{end_if, play};
use gauntlet_rules::{FinishedRun, GauntletChange, Progress};
use proving_ground::playground::{LEVELS, Playground, open_store};
use rules::course::Distance;
use rules::launch::{Launch, Opening};
use rules::level::Mark;
use rules::replay::Author;
use rules::run::Aid;
use rules::save::Change;
use rules::seating::{PadButton, PadEvent, PadId};
use shell::{Game, SharedPadEvents};
use std::path::Path;

/// Presses these over and over once the first level is cleared, until the second is entered.
fn press_until_the_second_level(home: &Path, opening: Opening, buttons: &'static [PadButton]) {
    let launch = Launch {
        home: home.into(),
        opening,
        ..Launch::default()
    };
    let (pads, file) = (SharedPadEvents::default(), home.join("save.json"));
    let game = Game::new(
        game::LINEUP,
        launch,
        <_>::default(),
        <_>::default(),
        pads.clone(),
    );
    play(game, move |_, _| {
        let (save, mut pads) = (
            std::fs::read_to_string(&file).unwrap_or_default(),
            pads.lock(),
        );
        if save.contains(": 1000") && !save.contains(LEVELS[1]) && pads.is_empty() {
            let presses = buttons
                .iter()
                .flat_map(|&it| [PadEvent::Pressed(it), PadEvent::Released(it)]);
            pads.extend(presses.map(|it| (PadId(0), it)));
        }
        end_if(save.contains(LEVELS[1]))
    });
}

#[test]
fn confirming_the_results_of_a_clear_starts_the_next_level() {
    let (home, mut playground) = (tempfile::tempdir().unwrap(), Playground::of_file(LEVELS[0]));
    let mut run = (playground.engine)
        .start(&playground.level, <_>::default())
        .unwrap();
    let inputs = run
        .play(gauntlet_tools::bot::plan(&run).unwrap().take(3_000))
        .unwrap();
    let replay = run.replay(&playground.level, inputs, Author::Bot).unwrap();
    // Results take no confirmation until the player has moved, and nothing is right of Next.
    let buttons = &[PadButton::Right, PadButton::South];
    press_until_the_second_level(home.path(), Opening::Driven(replay), buttons);
    assert_eq!(
        open_store(home.path())
            .save()
            .part::<Progress>()
            .bests
            .len(),
        1
    );
}

#[test]
fn a_list_of_levels_opens_at_the_first_that_is_not_cleared() {
    let home = tempfile::tempdir().unwrap();
    let mut store = open_store(home.path());
    let clear = FinishedRun {
        level: store.enter(Mark::of_file(LEVELS[0].as_ref())),
        coins: 0,
        distance: Distance::GOAL,
        aid: Aid::Unaided,
    };
    store.change(Change::of::<Progress>(&GauntletChange::Run(
        clear,
        Vec::new(),
    )));
    drop(store);
    press_until_the_second_level(home.path(), Opening::Title, &[PadButton::South]);
    let second = Mark::of_file(LEVELS[1].as_ref());
    let levels = open_store(home.path()).save().levels.clone();
    assert_eq!(levels.mark(&levels.key_of(&second)), Some(&second));
}
