//! Rungs, bags, endless rounds and the points that are shown beforehand.

use super::*;
use rules::perk::{Factor, MOST_POINTS};
use words_rules::{Changes, Endless, Phase, Preview, RoundKind, Special, Terms};

const ENDLESS: Endless = Endless {
    growth: Factor::of(1.4),
    twist_every: 2,
    bonus_every: 3,
};

fn on(changes: Changes) -> Desk {
    let (mut library, terms) = (
        library(),
        Terms {
            changes,
            ..Terms::default()
        },
    );
    let game = Game::on_terms(library.clone(), Seed(1), terms);
    game.terms.apply(&mut library.tuning);
    Desk { library, game }
}

fn gone_on(endless: Endless) -> Desk {
    let mut desk = Desk::tuned(|library| library.tuning.targets = vec![2400]);
    desk.win_round();
    assert_eq!(desk.game.phase, Phase::Won);
    desk.game.go_on(desk.library.clone(), endless);
    desk.game.terms.apply(&mut desk.library.tuning);
    desk
}

#[test]
fn a_run_that_changes_nothing_is_stored_and_hashed_as_it_always_was() {
    let game = on(Changes::default()).game;
    assert_eq!(game, Desk::new().game);
    assert_eq!(json!(game).get("terms"), None);
}

#[test]
fn changes_reach_the_run_and_outlast_saving() {
    let mut desk = on(Changes {
        target_factor: Factor::of(1.5),
        lives: -1,
        plays: 1,
        refreshes: -2,
        hand_size: -3,
        coins: 4,
        prices: 3,
        twist_rounds: vec![2],
        added_tiles: "zZ?".into(),
        removed_tiles: "CCq".into(),
        ..Changes::default()
    });
    let round = desk.round();
    assert_eq!([round.target, round.plays, round.refreshes], [1500, 5, 1]);
    assert_eq!((desk.lives(), desk.coins(), desk.hand().len()), (2, 6, 9));
    assert_eq!(desk.rules().prices, [8, 10, 13]);
    let count = |sign| desk.tiles().filter(|it| it.letter.char() == sign).count();
    assert_eq!([count('z'), count('c'), desk.tiles().count()], [2, 3, 46]);
    let terms = desk.game.terms.clone();
    desk.win_round();
    assert!(matches!(desk.round().kind, RoundKind::Twist(_)));
    assert_eq!(desk.game.terms, terms);
}

#[test]
fn the_wildest_changes_leave_a_run_that_can_be_played() {
    for by in [i32::MIN, i32::MAX] {
        let mut desk = on(Changes {
            lives: by,
            plays: by,
            hand_size: by,
            modifier_slots: by,
            prices: by,
            special_tiles: by,
            added_tiles: "é1".into(),
            removed_tiles: "catdogsen".repeat(900),
            ..Changes::default()
        });
        assert!(desk.library.tuning.modifier_slots <= 7);
        desk.win_round();
        assert_eq!(desk.game.phase, Phase::Shop);
    }
}

#[test]
fn endless_rounds_rise_have_twists_and_bonus_rounds_and_end_with_the_last_life() {
    let mut desk = gone_on(ENDLESS);
    assert!(desk.game.phase == Phase::Shop && !desk.game.offers.is_empty());
    let mut seen = Vec::new();
    for _ in 0..5 {
        desk.make(Move::NextRound);
        let round = desk.round().clone();
        seen.push((
            round.number,
            round.target,
            matches!(round.kind, RoundKind::Twist(_)),
        ));
        match round.kind {
            RoundKind::Bonus => desk.lose_round(),
            _ => desk.win_round(),
        }
    }
    let bonus = (4, 6800, false);
    assert_eq!(
        seen,
        [
            (2, 3400, false),
            (3, 4800, true),
            (4, 6800, false),
            bonus,
            (5, 9600, true)
        ]
    );
    while desk.game.phase == Phase::Shop {
        desk.make(Move::NextRound);
        desk.lose_round();
    }
    assert_eq!((desk.game.phase, desk.round().number), (Phase::Lost, 6));
    desk.game.go_on(library(), ENDLESS);
    assert_eq!(desk.game.phase, Phase::Lost);
}

#[test]
fn endless_targets_always_grow_and_never_overflow() {
    for growth in [0.0, 1e6].map(Factor::of) {
        let mut desk = gone_on(Endless {
            growth,
            twist_every: 0,
            bonus_every: 0,
        });
        assert!(desk.round().target > 2400);
        desk.edit("/table/round/number", json!(u64::MAX));
        assert_eq!(desk.game.coming_target(&desk.library), MOST_POINTS);
    }
}

#[test]
fn the_preview_is_what_a_word_scores_with_no_modifier() {
    let specials = Special::ALL.map(Some).into_iter().chain([None]);
    for (special, slot) in specials.flat_map(|it| [(it, 1), (it, 6)]) {
        let mut desk = Desk::new();
        desk.hold("coasted");
        let tile = desk.hand()[slot];
        (desk.game.table).change_tile(tile, |it| (it.special, it.bonus) = (special, 2));
        (0..7).for_each(|slot| _ = desk.make(Move::Pick(slot)));
        let (word, _) = desk.game.read_draft(&desk.library).unwrap();
        let preview = Preview::of(desk.rules(), word.tiles());
        desk.make(Move::Play);
        assert_eq!(
            (preview.total, preview.length),
            (desk.round().score, 16),
            "{special:?}"
        );
    }
}
