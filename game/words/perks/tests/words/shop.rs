use super::*;
use rules::perk::PerkId;
use words_rules::Special;

fn shopping(coins: u64) -> Desk {
    let mut desk = Desk::new();
    desk.win_round();
    desk.edit("/table/coins", json!(coins));
    desk
}

fn offer(desk: &mut Desk, ids: &[&str]) {
    desk.game.offers = ids.iter().map(|&id| PerkId::from(id)).collect();
}

#[test]
fn the_first_pick_is_free_and_the_next_has_a_price() {
    let mut desk = shopping(7);
    offer(&mut desk, &["magnifier", "paperweight", "crab"]);
    desk.make(Move::Take(1));
    assert_eq!(desk.coins(), 7);
    desk.make(Move::Take(0));
    assert_eq!(
        (desk.coins(), desk.modifiers()),
        (2, vec!["paperweight", "magnifier"])
    );
    assert_eq!(desk.refusal(Move::Take(0)), Refusal::ShortOfCoins(3));
    assert_eq!(desk.refusal(Move::Take(1)), Refusal::NothingThere);
}

#[test]
fn a_free_pick_is_not_kept_for_the_next_shop() {
    let mut desk = shopping(0);
    desk.make(Move::NextRound);
    desk.win_round();
    assert_eq!(desk.free_picks(), 1);
}

#[test]
fn a_sixth_modifier_needs_one_sold_first() {
    let mut desk = shopping(0);
    desk.own(&[
        "vowel_first",
        "paperweight",
        "magnifier",
        "umbrella",
        "guardian_angel",
    ]);
    offer(&mut desk, &["crab"]);
    assert_eq!(desk.refusal(Move::Take(0)), Refusal::ModifiersFull);
    desk.make(Move::Sell(1));
    // Half of 5, rounded down.
    assert_eq!(desk.coins(), 2);
    desk.make(Move::Take(0));
    assert_eq!(
        desk.modifiers(),
        [
            "vowel_first",
            "magnifier",
            "umbrella",
            "guardian_angel",
            "crab"
        ]
    );
    desk.make(Move::NextRound);
    assert_eq!(desk.refusal(Move::Sell(0)), Refusal::NotNow);
}

#[test]
fn each_reroll_costs_a_coin_more_and_offers_nothing_owned_or_just_seen() {
    let mut desk = shopping(10);
    desk.own(&["magnifier", "crab"]);
    for left in [8, 5, 1] {
        let seen = desk.game.offers.clone();
        desk.make(Move::Reroll);
        assert_eq!(desk.coins(), left);
        let offers = desk.game.offers.iter();
        let is_modifier = |id| desk.library.role_of(id).unwrap() == PerkRole::Modifier;
        assert_eq!(
            offers.clone().map(is_modifier).collect::<Vec<_>>(),
            [true, true, false]
        );
        for id in offers {
            assert!(
                !seen.contains(id) && !desk.modifiers().contains(&&*id.0),
                "{id}"
            );
        }
    }
    assert_eq!(desk.refusal(Move::Reroll), Refusal::ShortOfCoins(4));
}

#[test]
fn a_gift_adds_tiles_and_takes_no_slot() {
    let mut desk = shopping(0);
    offer(&mut desk, &["blank_cheque"]);
    desk.make(Move::Take(0));
    assert_eq!(
        desk.bag()
            .iter()
            .filter(|tile| tile.is(Special::Wild))
            .count(),
        2
    );
    assert!(desk.game.modifiers.is_empty() && desk.game.upgrades.is_empty());
}

#[test]
fn a_gift_that_would_add_nothing_is_refused() {
    let mut desk = shopping(0);
    offer(&mut desk, &["heirloom"]);
    assert_eq!(desk.refusal(Move::Take(0)), Refusal::EmptyGift);
}

#[test]
fn an_upgrade_has_two_uses_in_the_shop_or_in_a_round() {
    let mut desk = shopping(0);
    desk.own(&["beeswax"]);
    let drop = Move::Upgrade {
        upgrade: 0,
        tile: 3,
    };
    desk.make(drop);
    desk.make(Move::NextRound);
    desk.make(drop);
    assert_eq!(desk.hand()[3].bonus, 12);
    assert_eq!(desk.refusal(drop), Refusal::NothingThere);
}

#[test]
fn an_upgrade_is_not_spent_on_a_tile_that_it_does_not_fit() {
    let mut desk = shopping(0);
    desk.own(&["green_ink"]);
    let drop = Move::Upgrade {
        upgrade: 0,
        tile: 0,
    };
    desk.make(drop);
    assert_eq!(desk.refusal(drop), Refusal::DoesNotFit);
    assert_eq!(desk.upgrade_uses(), [1]);
}

#[test]
fn scrapping_an_upgrade_makes_room_for_another() {
    let mut desk = shopping(0);
    desk.own(&["beeswax", "green_ink", "beeswax"]);
    offer(&mut desk, &["green_ink"]);
    assert_eq!(desk.refusal(Move::Take(0)), Refusal::UpgradesFull);
    desk.make(Move::Scrap(1));
    desk.make(Move::Take(0));
    assert_eq!(desk.upgrade_uses(), [2, 2, 2]);
}

#[test]
fn the_coming_target_follows_what_is_bought_and_sold() {
    let mut desk = shopping(0);
    offer(&mut desk, &["step_stool"]);
    desk.make(Move::Take(0));
    assert_eq!(desk.round().target, 500);
    desk.make(Move::Sell(0));
    assert_eq!(desk.round().target, 1000);
}

#[test]
fn a_modifier_whose_asset_has_gone_keeps_its_place_and_can_be_sold() {
    let mut desk = Desk::new();
    desk.own(&["paperweight", "magnifier"]);
    desk.edit("/modifiers/0/id", json!("gone"));
    assert_eq!(desk.score_of("cat"), 10);
    desk.win_round();
    desk.make(Move::Sell(0));
    assert_eq!(desk.modifiers(), ["magnifier"]);
}
