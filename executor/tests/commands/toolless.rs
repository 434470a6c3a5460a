//! A mode that brings no tools gets no other mode's.

use check::headless::Headless;
use check::toolbox::Toolbox;
use rules::proof::{Answer, Prover};
use rules::run::Setup;
use std::time::Duration;

#[test]
fn with_no_bot_a_level_is_cleared_by_the_search_or_a_stored_proof() {
    host::log_to(None);
    host::Project::enter().unwrap();
    let (whole, limit) = (game::TOOLBOX, Duration::from_secs(600));
    let others = Toolbox {
        modes: &whole.modes[1..],
        ..whole
    };
    let mut headless = Headless::read_only(whole).unwrap();
    let level = headless
        .load("data/templates/new/gauntlet.rgs".as_ref())
        .unwrap();

    let refusal = others
        .bot(&headless.start(&level, Setup::default()).unwrap())
        .err();
    assert!(
        refusal
            .unwrap()
            .cause
            .contains("there is no bot for gauntlet")
    );

    let mut answer = |toolbox: Toolbox, proof| {
        let check = toolbox.clear_check(&mut headless, &level, proof, limit, &mut |_| {});
        check.unwrap().answer
    };
    // The search needs no tools, and it does not play as the mode's own bot does.
    let Answer::Cleared {
        replay: searched, ..
    } = answer(others, None)
    else {
        panic!("the search should clear it");
    };
    let Answer::Cleared { replay, .. } = answer(whole, None) else {
        panic!("its own bot should clear it");
    };
    assert_ne!(searched.inputs, replay.inputs);
    assert!(matches!(
        answer(others, Some(&replay)),
        Answer::Cleared {
            by: Prover::StoredProof,
            ..
        }
    ));
}
