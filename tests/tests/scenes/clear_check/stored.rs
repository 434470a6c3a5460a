use super::*;
use re::Gate;
use rules::grid::Cell;
use rules::input::{Button, Input, Switch};
use rules::replay::Tape;
use rules::run::Outcome;

/// A proof with these inputs that names another level and claims a clear.
fn proof_of(inputs: &[(Input, usize)]) -> Replay {
    let mut proof = Playground::drawn("@.G").cleared();
    proof.inputs = Tape::default();
    for &(input, ticks) in inputs {
        (0..ticks).for_each(|_| proof.inputs.push(input));
    }
    proof
}

#[test]
fn a_designers_clear_proves_a_level_that_the_bot_has_no_time_for() {
    let drawing = "##########\n..........\n..........\n..........\n..@.....G.\n##########";
    let mut playground = Playground::made_with(&re_tools::PALETTE, drawing, |draft| {
        let plate = draft
            .place("re/plate", "Machines", Cell { x: 0, y: 1 })
            .unwrap();
        draft
            .place("re/gate", "Machines", Cell { x: 6, y: 1 })
            .unwrap();
        let gate = inspect::<Gate>(draft);
        (*gate.plates, *gate.seconds) = (vec![plate], 0.05);
    });
    let unproven = playground.check_with(None, Duration::ZERO).answer;
    assert!(matches!(unproven, Answer::NotFound { .. }), "{unproven:?}");
    let proof = proof_of(&[
        (Input::toward(-1, 0), 40),
        (STILL, 20),
        (STILL.with(Button::GiveUp), 1),
        (STILL, 20),
        (RIGHT, 600),
    ]);
    let check = playground.check_with(Some(&proof), Duration::ZERO);
    let Answer::Cleared {
        by: Prover::StoredProof,
        replay,
    } = check.answer
    else {
        panic!("{check:?}");
    };
    assert_eq!((check.stale_proof, check.trail.deaths.len()), (None, 1));
    assert_eq!(
        (replay.result.outcome, replay.result.deaths),
        (Outcome::Cleared, 1)
    );
    playground.verify(&replay);
}

#[test]
fn a_proof_that_has_gone_stale_is_reported_whatever_the_answer() {
    let proof = proof_of(&[(RIGHT, 100)]);
    let check = |drawing| {
        let check = Playground::drawn(drawing).check_with(Some(&proof), AMPLE);
        (check.answer, check.stale_proof.unwrap_or_default())
    };
    assert!(
        matches!(check("@....G"), (Answer::Cleared { by: Prover::StoredProof, .. }, stale) if stale.is_empty())
    );
    assert!(
        matches!(check("......\n@..^.G"), (Answer::Cleared { by: Prover::Bot, .. }, stale) if stale.contains("dies after 0.6 s"))
    );
    assert!(
        matches!(check("@..#.G"), (Answer::Impossible { .. }, stale) if stale.contains("without clearing"))
    );
    assert!(
        matches!(check("@....."), (Answer::Impossible { .. }, stale) if stale.contains("no goal"))
    );
}

#[test]
fn bought_hearts_a_later_checkpoint_and_lab_switches_prove_nothing() {
    let stale = |mut playground: Playground, proof| {
        playground
            .check_with(Some(&proof), Duration::ZERO)
            .stale_proof
            .unwrap()
    };
    let mut proof = proof_of(&[(RIGHT, 100)]);
    proof.setup.loadout.set(&gauntlet_rules::Upgrades {
        hearts: 5,
        boosts: 0,
    });
    proof.setup.loadout.set(&re_rules::Journey {
        checkpoints: vec![Cell { x: 3, y: 1 }.into()],
        ..Default::default()
    });
    assert!(stale(Playground::drawn("@..^.G"), proof.clone()).contains("dies"));
    assert!(stale(re_level("@#.C.G\n######"), proof).contains("without clearing"));

    let switches = RIGHT.switches.flipped(Switch::First);
    let proof = proof_of(&[(Input { switches, ..RIGHT }, 100)]);
    assert!(stale(Playground::drawn("@....G"), proof).contains("lab"));
}
