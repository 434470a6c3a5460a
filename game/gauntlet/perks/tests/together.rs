//! Gauntlet's perks together, with the numbers in `data/perks`.
#![allow(clippy::unwrap_used)]

use gauntlet_perks::SCRIPTS;
use gauntlet_rules::{Aftermath, Happenings, Life, Runner, Stall, all_perks};
use rand::Rng;
use rand::seq::IndexedRandom;
use rules::course::Distance;
use rules::event::GameEvent;
use rules::perk::{Catalogue, Entry, Numbers, Owned, PERKS_FOLDER, PerkId};
use rules::run::Outcome;
use rules::seed::{Seed, Stream};
use std::collections::BTreeSet;
use std::path::Path;

fn catalogue() -> Catalogue {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    Catalogue::read(&project.join(PERKS_FOLDER), SCRIPTS).0
}

/// Each number is nothing, one or the most that an asset can hold.
fn with_wild_numbers(catalogue: &Catalogue, chance: &mut Stream) -> Catalogue {
    let mut wild = Catalogue::default();
    for id in all_perks(catalogue) {
        let mut asset = catalogue.get(&id).unwrap().asset.clone();
        for number in asset.numbers.values_mut() {
            *number = *[0.0, 1.0, Numbers::LARGEST].choose(chance).unwrap();
        }
        wild.insert(id, Entry::of(asset, SCRIPTS).unwrap());
    }
    wild
}

fn random_events(chance: &mut Stream) -> Vec<GameEvent> {
    let event = |chance: &mut Stream| match chance.random_range(0..400) {
        0 => GameEvent::GoalReached,
        1 => GameEvent::Destroyed,
        2 => GameEvent::CoinTaken { value: u32::MAX },
        3..200 => GameEvent::Hit {
            damage: chance.random_range(0..3),
        },
        _ => GameEvent::CoinTaken {
            value: chance.random_range(0..6),
        },
    };
    (0..chance.random_range(0..3))
        .map(|_| event(chance))
        .collect()
}

fn happenings(events: &[GameEvent], near_misses: u32, tick: u16) -> Happenings<'_> {
    Happenings {
        events,
        near_misses,
        distance: Distance::short_of_goal(f32::from(tick) / 200.0),
        safe_ticks: 5,
    }
}

#[test]
fn random_perks_in_random_order_keep_the_rules_and_play_the_same_after_a_reload() {
    let shipped = catalogue();
    let (all, mut fired) = (all_perks(&shipped), BTreeSet::new());
    for seed in 0..400 {
        let chance = &mut Seed(seed).stream("perks");
        let catalogue = match seed % 2 {
            0 => shipped.clone(),
            _ => with_wild_numbers(&shipped, chance),
        };
        let count = chance.random_range(1..=all.len());
        let perks = (0..count).map(|_| Owned::from(all.choose(chance).unwrap().clone()));
        let perks: Vec<_> = perks.collect();
        let hearts = *[1, 3, 30, u32::MAX].choose(chance).unwrap();
        let mut runner = Runner::new(hearts, perks);
        for tick in 0..200 {
            let (mut events, near_misses) = (random_events(chance), chance.random_range(0..2));
            let mut twin = runner.clone();
            if tick % 50 == 7 {
                twin = ron::from_str(&ron::to_string(&runner).unwrap()).unwrap();
            }
            let was_over = runner.life().outcome().is_some();
            let aftermath = runner.live_tick(&catalogue, happenings(&events, near_misses, tick));
            events.reverse();
            let again = twin.live_tick(&catalogue, happenings(&events, near_misses, tick));
            assert_eq!((&aftermath, &runner), (&again, &twin), "seed {seed}");
            if was_over {
                assert_eq!(aftermath, Aftermath::default(), "seed {seed}");
                break;
            }

            let life = runner.life();
            assert!(life.hearts() <= life.full_hearts(), "seed {seed}");
            let has_died = life.outcome() == Some(Outcome::Died);
            assert_eq!(life.hearts() == 0, has_died, "seed {seed}");
            fired.extend(aftermath.pings.into_iter().map(|ping| ping.perk.id));
        }
    }
    assert!(all.len() >= 20);
    assert_eq!(Vec::from_iter(fired), all);
}

#[test]
fn with_no_perk_or_a_lost_one_a_run_is_a_plain_life() {
    let catalogue = catalogue();
    for seed in 0..100 {
        let chance = &mut Seed(seed).stream("events");
        let lost = (seed % 2 == 0).then(|| PerkId::from("no_such_perk").into());
        let (mut runner, mut life) = (Runner::new(9, Vec::from_iter(lost)), Life::new(9));
        for tick in 0..200 {
            let events = random_events(chance);
            let tick = happenings(&events, 1, tick);
            let turn = life.live_tick(&events, tick.distance, tick.safe_ticks);
            assert_eq!(runner.live_tick(&catalogue, tick).turn, turn, "seed {seed}");
            assert_eq!(runner.life(), &life, "seed {seed}");
        }
    }
}

#[test]
fn a_pair_of_perks_pays_differently_in_the_two_orders() {
    let pay = |order: [&str; 2]| {
        let mut runner = Runner::new(1, order.map(|id| PerkId::from(id).into()).into());
        let coins = [GameEvent::CoinTaken { value: 1 }; 2];
        let pings = runner
            .live_tick(&catalogue(), happenings(&coins, 0, 0))
            .pings;
        let slots: Vec<_> = pings.iter().map(|ping| ping.perk.slot).collect();
        (runner.life().coins(), slots)
    };
    // The second coin pays (1 + 1) × 2, or is still too plain to cut and pays 1 + 1.
    assert_eq!(pay(["breadcrumbs", "gem_cutter"]), (5, vec![0, 1]));
    assert_eq!(pay(["gem_cutter", "breadcrumbs"]), (3, vec![1]));
}

#[test]
fn the_stall_changes_with_each_run_and_in_time_offers_all_of_gauntlets_that_are_not_carried() {
    let stall = Stall {
        common_price: 1,
        uncommon_price: 2,
        rare_price: 3,
        refund_percent: 50,
        slots: 4,
        offers: 3,
    };
    let mut catalogue = catalogue();
    let mut stranger = catalogue.get(&"bribe".into()).unwrap().clone();
    stranger.kind.mode = "maze";
    catalogue.insert("stranger".into(), stranger);
    let mut all = all_perks(&catalogue);
    let carried = [all.remove(0).into()];
    let wares = |run| stall.wares(&catalogue, Seed(0), run, &carried);
    assert!(wares(1).len() == 3 && wares(1) == wares(1) && wares(1) != wares(2));
    let offered: BTreeSet<_> = (0..100).flat_map(wares).collect();
    assert_eq!(Vec::from_iter(offered), all);
    assert!(!all.contains(&"stranger".into()));
}
