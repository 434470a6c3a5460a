use super::*;
use words_rules::{PerkRole, Rules, Special};

const THREE: [&str; 3] = ["vowel_first", "long_haul", "bookends"];

fn owned(window: &Window) -> Vec<String> {
    let modifiers = window.game().modifiers.iter();
    modifiers.map(|perk| perk.id.to_string()).collect()
}

fn shopping(study: &mut Playground) -> Window<'_> {
    let mut window = Window::open(study);
    window.play("aha");
    assert_eq!(window.panel().file(), SHOP);
    window
}

#[test]
fn modifiers_are_put_in_order_by_dragging_by_two_clicks_or_by_keys() {
    let mut study = study("6 100");
    let mut window = shopping(&mut study);
    window.give(&THREE);
    window.drag("Modifier1", "Modifier5");
    assert_eq!(owned(&window), [THREE[1], THREE[2], THREE[0]]);
    window.click("Modifier2");
    window.click("Modifier1");
    assert_eq!(owned(&window), [THREE[2], THREE[1], THREE[0]]);
    window.steer(">!>!");
    assert_eq!(owned(&window), [THREE[2], THREE[0], THREE[1]]);

    let before = window.game().clone();
    window.drag("Modifier1", "Offer1");
    window.steer_to("Modifier1");
    window.steer("!>");
    window.make(Gesture::Escape);
    assert_eq!(*window.game(), before);
    assert!(!window.panel().is_visible("Held"));
}

#[test]
fn an_upgrade_is_dropped_on_a_tile_by_mouse_or_by_pad() {
    let mut study = study("6 100");
    let mut window = shopping(&mut study);
    window.give(&["green_ink"]);
    window.drag("Upgrade1", "Hand5");
    window.drag("Upgrade1", "Hand5");
    assert_eq!(
        window.read("AdviceText"),
        "That upgrade does nothing to that tile."
    );
    let mut window = window.with_pad();
    window.steer_to("Upgrade1");
    window.steer("!>!");
    let hand = window.game().table.hand().iter().enumerate();
    let emeralds = hand.filter_map(|(slot, tile)| tile.is(Special::Emerald).then_some(slot));
    assert_eq!(emeralds.collect::<Vec<_>>(), [1, 4]);
    assert!(window.game().upgrades.is_empty());
}

#[test]
fn a_perk_is_chosen_rerolled_and_sold() {
    let mut study = study("6 100");
    let mut window = shopping(&mut study);
    // Two to begin with, three for the round, and one for each play that was left.
    assert_eq!(window.read("Coins/Count"), "8");
    let first = window.game().offers.clone();
    window.click("Reroll");
    assert_ne!(window.game().offers, first);
    assert_eq!(window.game().table.coins(), 6);

    window.click("NextRound");
    assert!(window.read("AdviceText").contains("free pick"));
    let offer = window.game().offers[0].to_string();
    window.click("Offer1");
    assert_eq!(owned(&window), [offer]);
    window.drag("Modifier1", "Sell");
    window.give(&THREE[..1]);
    window.steer_to("Modifier1");
    window.steer("!");
    window.steer_to("Sell");
    window.steer("!");
    assert_eq!(window.game().table.tally().modifiers_sold, 2);
    window.go_on();
    assert_eq!(window.read("Round/Title"), "Round 2 of 2");
}

#[test]
fn the_screens_have_room_for_the_most_that_the_rules_allow() {
    let mut study = study("6 100");
    let rules = script::<WordsRules>(&mut study.level);
    (*rules.hand_size, *rules.offers) = (Rules::MOST_TILES as u32, Rules::MOST_OFFERS as u32);
    let level = script::<WordsLevel>(&mut study.level);
    (*level.modifier_slots, *level.upgrade_slots) = (7, 4);
    let mut window = Window::open(&mut study);
    let check = |window: &mut Window, last: &[&str]| {
        last.iter().for_each(|widget| window.steer_to(widget));
        let buttons: Vec<_> = window.panel().buttons().collect();
        for (name, bounds) in &buttons {
            let mut under = buttons.iter().filter(|it| it.1.contains(bounds.center()));
            assert_eq!(under.next().map(|it| it.0), Some(*name));
        }
    };
    (1..=16).for_each(|tile| window.click(&format!("Hand{tile}")));
    check(
        &mut window,
        &["Hand16", "Word16", "Modifier7", "Upgrade4", "Bag", "Speed"],
    );
    window.click("Clear");
    window.make(Gesture::Menu(MenuInput::Hover(Vec2::zeros())));
    window.play("aha");
    check(
        &mut window,
        &["Offer5", "Hand16", "Sell", "Modifier7", "NextRound"],
    );
}

#[test]
fn every_perk_can_be_read_whole_on_its_card_and_in_the_tooltip() {
    let mut study = study("6 100");
    let mut window = shopping(&mut study);
    window.point_at("Offer1");
    let (catalogue, mut cut) = (window.player.assets.perks().catalogue(), Vec::new());
    for (id, entry) in catalogue.iter() {
        let offer = |game: &mut Game| {
            game.offers[0] = id.clone();
            Vec::new()
        };
        WordsLevel::change(window.run.graph_mut(), offer).unwrap();
        let panel = window.panel();
        let texts = ["TipText", "Offer1/Text", "Offer1/Name"];
        let shown = texts.iter().take(if PerkRole::of(entry.kind).is_none() {
            1
        } else {
            3
        });
        let short = shown.filter(|text| !panel.has_room_for_text(text));
        cut.extend(short.map(|text| format!("{id} in {text}")));
    }
    assert_eq!(cut, [""; 0]);

    let mut panel = Panel::load(&window.player.assets, SHOP).unwrap();
    panel.set_text("TipText", "far too long ".repeat(20));
    panel.lay_out();
    assert!(!panel.has_room_for_text("TipText"));
}

#[test]
fn a_finger_reads_about_a_perk_with_one_tap_and_takes_it_with_the_next() {
    let mut study = study("6 100");
    let mut window = shopping(&mut study);
    window.device = Device::Touch;
    let offers = window.game().offers.clone();
    window.click("Offer2");
    window.click("Offer1");
    assert_eq!(window.game().offers, offers);
    assert_eq!(window.read("AdviceText"), "Tap it again to take it.");
    window.click("Offer1");
    assert_eq!(window.game().offers, offers[1..]);
}
