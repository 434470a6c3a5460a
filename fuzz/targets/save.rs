//! The player's save.
#![no_main]

use fuzz::{mutate, play};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rand::Rng;
use rules::course::Distance;
use rules::gauntlet::{Deal, FinishedRun, Item, Prices};
use rules::level::LevelKey;
use rules::run::{Aid, Loadout};
use rules::save::{Change, Save};
use rules::seed::Stream;
use rules::{turtle, words};
use std::path::Path;

fn mutant(file: &[u8], luck: &mut Stream) -> Option<Vec<u8>> {
    let mut save = serde_json::from_slice(file).ok()?;
    // Most values lie deep inside an unfinished run of Wordsmith, where an even choice seldom goes.
    let mut part: &mut serde_json::Value = &mut save;
    if part.pointer("/words/left").is_some() && luck.random() {
        part = part.pointer_mut("/words/left")?;
    }
    mutate::json(part, luck)?;
    serde_json::to_vec(&save).ok()
}

fn changes_for(save: &Save, level: &LevelKey) -> Vec<Change> {
    let prices = Prices {
        heart: 10,
        boost: 10,
        most_boosts: 5,
    };
    let mut changes = vec![
        Change::GauntletRun(FinishedRun {
            level: level.clone(),
            coins: 50,
            distance: Distance::GOAL,
            aid: Aid::Unaided,
        }),
        Change::GauntletPurchase(Item::Heart, prices),
        Change::GauntletPurchase(Item::Boost, prices),
        Change::Turtle(turtle::Change::Run(turtle::FinishedRun {
            level: level.clone(),
            coins: 50,
            score: Some(50),
            aid: Aid::Assisted,
        })),
        Change::Turtle(turtle::Change::Wear(turtle::Shell {
            node: "moss".into(),
            row: 1,
            price: 60,
        })),
    ];
    if let Some(perk) = save.gauntlet.perks.owned.first() {
        let id = || perk.id.clone();
        let (to, refund) = (2, 5);
        let deals = [Deal::Move { id: id(), to }, Deal::Sell { id: id(), refund }];
        changes.extend(deals.map(Change::GauntletDeal));
    }
    changes.extend(save.words.left.iter().map(|(level, game)| {
        Change::Words(words::progress::Change::Moved(
            level.clone(),
            game.clone().into(),
        ))
    }));
    changes
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let luck = &mut mutate::luck(seed);
    let mutant = (luck.random_ratio(3, 4)).then(|| mutant(&data[..size], luck));
    mutate::hand_over(mutant.flatten(), data, size, most)
});

fuzz_target!(|bytes: &[u8]| {
    let Ok(mut save) = Save::parse(bytes) else {
        return;
    };
    let level = LevelKey::of_path(Path::new("data/levels/gauntlet/1_long_hall.rgs"));
    play::loadout(&save.loadout(&level));
    for game in save.words.left.values() {
        play::wordsmith(game.clone(), &play::LIBRARY);
    }
    for run in save.dungeon.left.values() {
        play::loadout(&Loadout {
            dungeon: run.resumed(),
            ..Loadout::default()
        });
    }
    for &day in save.dungeon.days.keys() {
        for aid in Aid::ALL {
            assert!(save.dungeon.streak(day, aid) <= save.dungeon.longest_streak(aid));
        }
        assert!(!day.in_full().is_empty());
    }

    for change in changes_for(&save, &level) {
        save.apply(&change);
    }
    let written = save.to_json().expect("a save that was read is written");
    assert_eq!(Save::parse(&written), Ok(save));
});
