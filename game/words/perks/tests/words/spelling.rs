use super::*;
use rules::perk::Factor;
use words_rules::Effect;
use words_rules::{Source, Special};

#[test]
fn a_word_scores_letter_by_letter_then_its_length_then_perk_by_perk() {
    let mut desk = Desk::new();
    desk.own(&["vowel_first", "paperweight", "magnifier"]);
    let steps = desk.spell("toad");
    let scores: Vec<_> = steps.iter().filter_map(|step| step.score).collect();
    // 1 + 1 + 1 + 2, 2 for four letters, + 10, × 2.
    assert_eq!(scores, [1, 2, 3, 5, 7, 17, 34]);
    assert_eq!(
        (&steps[3].source, &steps[4].source),
        (&Source::Letter(3), &Source::Length)
    );
    assert!(steps[5].is_from_slot(1) && steps[6].is_from_slot(2));
    assert_eq!(steps[6].effect, Effect::Times(Factor::of(2.0)));
    assert_eq!(
        (desk.round().score, desk.round().plays, desk.hand().len()),
        (34, 3, 12)
    );
}

#[test]
fn the_order_of_two_modifiers_changes_the_score() {
    let mut desk = Desk::new();
    desk.own(&["vowel_first", "paperweight"]);
    // 5 × 1.5 rounded down + 10, and then (5 + 10) × 1.5 rounded down.
    assert_eq!(desk.score_of("act"), 17);
    desk.make(Move::Reorder { from: 1, to: 0 });
    assert_eq!(desk.score_of("act"), 22);
    assert_eq!(
        desk.refusal(Move::Reorder { from: 0, to: 2 }),
        Refusal::NothingThere
    );
}

#[test]
fn a_refused_word_says_why_and_costs_nothing() {
    let mut desk = Desk::new();
    desk.hold("catdogsenwww");
    let mut reason = |letters| {
        desk.type_in(letters);
        desk.refusal(Move::Play).to_string()
    };
    assert_eq!(reason("tac"), "TAC is not in the dictionary.");
    assert_eq!(reason("at"), "A word needs at least 3 letters.");
    assert_eq!(reason(""), "A word needs at least 3 letters.");
    desk.type_in("t");
    let again = Move::Type(Letter::of('t').unwrap());
    assert_eq!(desk.refusal(again).to_string(), "You have no T left.");
}

#[test]
fn clicking_a_tile_again_takes_it_out_of_the_word() {
    let mut desk = Desk::new();
    desk.hold("cxatx");
    for slot in [0, 1, 2, 1, 3, 4] {
        desk.make(Move::Pick(slot));
    }
    desk.make(Move::Backspace);
    assert_eq!(desk.refusal(Move::Pick(12)), Refusal::NothingThere);
    desk.make(Move::Play);
    assert_eq!(desk.history()[0].word, "cat");
}

#[test]
fn a_wild_tile_is_typed_as_any_letter_or_clicked_to_fit() {
    let mut desk = Desk::new();
    desk.hold("c?twwwwwwwww");
    desk.type_in("cot");
    desk.make(Move::Play);
    desk.hold("d?g");
    for choice in [Move::Pick(0), Move::Pick(1), Move::Pick(2), Move::Play] {
        desk.make(choice);
    }
    let played: Vec<_> = desk
        .history()
        .iter()
        .map(|it| (&*it.word, it.score))
        .collect();
    // 3 + 0 + 1, and 2 + 0 + 2.
    assert_eq!(played, [("cot", 4), ("dog", 4)]);
}

#[test]
fn special_tiles_do_what_they_say() {
    let cat_with = |slot: usize, special| {
        let mut desk = Desk::tuned(|library| library.tuning.rules.glass_odds = 1);
        desk.hold("cat");
        let tile = desk.hand()[slot];
        desk.game
            .table
            .change_tile(tile, |tile| tile.special = Some(special));
        desk.type_in("cat");
        desk.make(Move::Play);
        (desk.round().score, desk.coins(), desk.tiles().count())
    };
    assert_eq!(cat_with(0, Special::Gold), (5, 2 + 1, 45));
    assert_eq!(cat_with(0, Special::Emerald), (3 * 4 + 2, 2, 45));
    assert_eq!(cat_with(0, Special::Glass), (3 * 8 + 2, 2, 44));
    assert_eq!(cat_with(0, Special::Ruby), (5, 2, 45));
    assert_eq!(cat_with(2, Special::Ruby), (5 * 2, 2, 45));
}

#[test]
fn refreshes_swap_the_chosen_tiles_and_run_out() {
    let mut desk = Desk::new();
    desk.hold("xycat");
    let hand = desk.hand().to_vec();
    desk.type_in("xy");
    desk.make(Move::Refresh);
    assert_eq!((desk.spent(), &desk.hand()[..10]), (&hand[..2], &hand[2..]));
    desk.make(Move::Refresh);
    assert!(desk.hand().iter().all(|tile| !hand.contains(tile)));
    desk.make(Move::Refresh);
    assert_eq!(desk.refusal(Move::Refresh), Refusal::NoRefreshes);
    assert_eq!((desk.round().plays, desk.hand().len()), (4, 12));
}

#[test]
fn passing_swaps_the_hand_for_a_play() {
    let mut desk = Desk::new();
    let hand = desk.hand().to_vec();
    desk.make(Move::Pass);
    assert_eq!(desk.spent(), hand);
    assert_eq!(
        (
            desk.round().plays,
            desk.round().refreshes,
            desk.hand().len()
        ),
        (3, 3, 12)
    );
}

#[test]
fn a_hand_with_no_word_is_redrawn_free() {
    let mut desk = Desk::new();
    desk.hold("catwwwwwwwww");
    for tile in desk.bag().iter().rev().take(3).copied().collect::<Vec<_>>() {
        desk.game
            .table
            .change_tile(tile, |tile| tile.letter = Letter::of('w').unwrap());
    }
    let steps = desk.spell("cat");
    assert_eq!(steps.last().unwrap().source, Source::FreeRedraw);
    assert!(
        desk.game
            .words_in_hand(&desk.library.dictionary)
            .next()
            .is_some()
    );
    assert_eq!(
        (desk.round().plays, desk.round().refreshes, desk.coins()),
        (3, 3, 2)
    );

    desk.hold("catdog");
    assert!(
        desk.spell("cat")
            .iter()
            .all(|step| step.source != Source::FreeRedraw)
    );
}

#[test]
fn a_bag_with_no_word_at_all_gets_just_enough_wild_tiles() {
    let desk = Desk::tuned(|library| library.tuning.bag = "w".repeat(40));
    assert_eq!(
        desk.tiles().filter(|tile| tile.is(Special::Wild)).count(),
        3
    );
}

#[test]
fn a_run_replays_with_only_the_own_words_that_it_needed() {
    let play = |own: &[&str]| {
        let mut desk =
            Desk::tuned(|library| library.own_words = Arc::new(own.iter().copied().collect()));
        desk.own(&["crab"]);
        for word in ["cat", "zork", "zzyx"] {
            desk.spell(word);
        }
        desk.game
    };
    let game = play(&["cat", "zork", "xyzz", "unused"]);
    let needed: Vec<_> = game.own_words.iter().map(String::as_str).collect();
    assert_eq!(needed, ["xyzz", "zork"]);
    assert_eq!(play(&needed), game);
}
