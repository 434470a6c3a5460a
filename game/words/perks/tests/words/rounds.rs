use super::*;
use words_rules::{Phase, RoundKind, Tuning};

#[test]
fn the_default_run_has_twelve_rising_rounds_and_five_slots() {
    let tuning = Tuning::default();
    assert!(tuning.targets.len() >= 12 && tuning.targets.is_sorted_by(|a, b| a < b));
    assert_eq!(tuning.modifier_slots, 5);
}

#[test]
fn reaching_the_target_ends_the_round_and_pays_for_spare_plays() {
    let mut desk = Desk::tuned(|library| library.tuning.targets = vec![10, 70]);
    desk.spell("cat");
    assert_eq!(desk.game.phase, Phase::Round);
    desk.spell("dog");
    assert_eq!(
        (desk.game.phase, desk.coins(), desk.lives()),
        (Phase::Shop, 2 + 3 + 2, 3)
    );
    assert_eq!(desk.game.last_round.as_ref().unwrap().score, 10);
    assert_eq!(desk.refusal(Move::Play), Refusal::NotNow);
    desk.make(Move::NextRound);
    let round = desk.round();
    assert_eq!(
        (
            round.number,
            round.target,
            round.score,
            round.plays,
            round.refreshes
        ),
        (2, 70, 0, 4, 3)
    );
    assert!(desk.spent().is_empty());
}

#[test]
fn a_missed_target_costs_a_life_and_the_round_comes_again() {
    let mut desk = Desk::new();
    for _ in 0..4 {
        assert_eq!(desk.lives(), 3);
        desk.spell("cat");
    }
    assert_eq!(
        (desk.game.phase, desk.lives(), desk.coins()),
        (Phase::Shop, 2, 2)
    );
    assert_eq!(desk.round().number, 1);
}

#[test]
fn the_last_life_ends_the_run() {
    let mut desk = Desk::tuned(|library| library.tuning.lives = 1);
    desk.lose_round();
    assert_eq!(desk.game.phase, Phase::Lost);
    for choice in [Move::NextRound, Move::Play, Move::Pass, Move::Reroll] {
        assert_eq!(desk.refusal(choice), Refusal::NotNow);
    }
}

#[test]
fn only_the_first_perk_that_can_save_the_run_is_used_up() {
    let mut desk = Desk::tuned(|library| library.tuning.lives = 1);
    desk.own(&["guardian_angel", "magnifier", "guardian_angel"]);
    desk.lose_round();
    assert_eq!((desk.game.phase, desk.lives()), (Phase::Shop, 1));
    assert_eq!(desk.modifiers(), ["magnifier", "guardian_angel"]);
}

#[test]
fn winning_the_last_round_wins_the_run() {
    let mut desk = Desk::tuned(|library| library.tuning.bonus_rounds = vec![12]);
    for _ in 0..11 {
        desk.win_round();
        desk.make(Move::NextRound);
    }
    desk.win_round();
    assert_eq!(desk.game.phase, Phase::Won);
    assert_eq!(desk.refusal(Move::NextRound), Refusal::NotNow);
}

fn in_bonus_round(target: u64) -> Desk {
    let mut desk = Desk::tuned(|library| {
        (library.tuning.targets, library.tuning.bonus_rounds) = (vec![target, 999], vec![1]);
    });
    desk.win_round();
    desk.make(Move::NextRound);
    desk.edit("/table/coins", json!(0));
    assert_eq!(desk.round().kind, RoundKind::Bonus);
    desk
}

#[test]
fn a_bonus_round_goes_on_past_its_target_and_pays_in_proportion_up_to_a_limit() {
    // 15 points: 6 × 15 / 30, 6 × 15 / 10, and no more than 3 × 6.
    for (target, coins) in [(30, 3), (10, 9), (1, 18)] {
        let mut desk = in_bonus_round(target);
        for _ in 0..3 {
            desk.spell("cat");
        }
        assert_eq!((desk.game.phase, desk.coins()), (Phase::Shop, coins));
    }
}

#[test]
fn a_bonus_round_cannot_be_lost() {
    let mut desk = in_bonus_round(30);
    desk.lose_round();
    assert_eq!((desk.lives(), desk.coins()), (3, 0));
    assert_eq!(
        (desk.round().number, desk.round().kind),
        (2, RoundKind::Plain)
    );
}
