//! A mode that brings no tools gets no other mode's.

use check::headless::Headless;
use check::toolbox::Toolbox;
use rules::proof::{Answer, Prover};
use rules::run::Setup;
use std::time::Duration;

#[test]
fn with_no_bot_a_level_is_cleared_only_by_a_stored_proof() {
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
    let Answer::NotFound { unsure, .. } = answer(others, None) else {
        panic!("something played it");
    };
    assert_eq!(unsure.as_deref(), Some("There is no bot for gauntlet."));
    let Answer::Cleared { replay, .. } = answer(whole, None) else {
        panic!("its own bot should clear it");
    };
    assert!(matches!(
        answer(others, Some(&replay)),
        Answer::Cleared {
            by: Prover::StoredProof,
            ..
        }
    ));
}
