use super::*;
use words_rules::{RoundKind, Twist};

fn twisted(twist: Twist, perks: &[&str]) -> Desk {
    // The twists take turns, so round 2 gets another for each round that is listed before it.
    let mut desks = (0..Twist::ALL.len()).map(|turn| {
        let rounds = [vec![99; turn], vec![2]].concat();
        let mut desk = Desk::tuned(|library| library.tuning.twist_rounds = rounds);
        desk.own(perks);
        desk.win_round();
        desk.make(Move::NextRound);
        desk
    });
    desks
        .find(|desk| desk.round().kind == RoundKind::Twist(twist))
        .unwrap()
}

#[test]
fn the_scroll_wants_five_letters() {
    let mut desk = twisted(Twist::LongWords, &[]);
    desk.hold("toad");
    desk.type_in("toad");
    assert_eq!(desk.refusal(Move::Play), Refusal::TooShort(5));
    assert_eq!(desk.score_of("stone"), 10);
}

#[test]
fn the_telegram_allows_five_letters() {
    let mut desk = twisted(Twist::ShortWords, &[]);
    desk.hold("coasted");
    desk.type_in("coasted");
    assert_eq!(desk.refusal(Move::Play), Refusal::TooLong(5));
    assert_eq!(desk.score_of("stone"), 10);
}

#[test]
fn the_mumble_and_the_leveller_change_what_letters_are_worth() {
    assert_eq!(twisted(Twist::MuteVowels, &[]).score_of("cat"), 3 + 1);
    assert_eq!(twisted(Twist::FlatLetters, &[]).score_of("cat"), 3);
}

#[test]
fn the_drought_takes_the_refreshes_and_the_deadline_a_play() {
    assert_eq!(
        twisted(Twist::NoRefreshes, &[]).refusal(Move::Refresh),
        Refusal::NoRefreshes
    );
    assert_eq!(twisted(Twist::OnePlayFewer, &[]).round().plays, 3);
}

#[test]
fn the_pinch_takes_three_tiles_for_one_round() {
    let mut desk = twisted(Twist::SmallHand, &[]);
    assert_eq!(desk.hand().len(), 9);
    desk.win_round();
    desk.make(Move::NextRound);
    assert_eq!(desk.hand().len(), 12);
}

#[test]
fn the_censor_silences_whichever_modifier_is_first() {
    let mut desk = twisted(Twist::FirstModifierOff, &["paperweight", "magnifier"]);
    assert_eq!(desk.score_of("cat"), 5 * 2);
    desk.make(Move::Reorder { from: 0, to: 1 });
    assert_eq!(desk.score_of("cat"), 5 + 10);
}

#[test]
fn the_censor_cannot_silence_the_perk_that_turns_twists_off() {
    let mut desk = twisted(Twist::FirstModifierOff, &["paperweight", "umbrella"]);
    assert_eq!(desk.score_of("cat"), 5 + 10);
    desk.make(Move::Reorder { from: 0, to: 1 });
    assert!(!desk.rules().has_twists);
}

#[test]
fn a_run_meets_every_twist_before_any_comes_again() {
    let mut desk = Desk::tuned(|library| library.tuning.twist_rounds = (2..=9).collect());
    let mut met = Vec::new();
    for _ in Twist::ALL {
        desk.win_round();
        desk.make(Move::NextRound);
        met.push(desk.round().kind);
    }
    assert!(
        Twist::ALL
            .iter()
            .all(|&twist| met.contains(&RoundKind::Twist(twist)))
    );
}
