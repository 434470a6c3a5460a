//! The player's save.
#![no_main]

use dungeon_rules::records::Records;
use fuzz::{mutate, play};
use gauntlet_rules::{CarriedPerks, Deal, FinishedRun, GauntletChange, Item, Prices};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rand::Rng;
use rules::course::Distance;
use rules::level::LevelKey;
use rules::loadout::Loadout;
use rules::run::Aid;
use rules::save::{Change, Save, SaveFormat};
use rules::seed::Stream;
use std::path::Path;
use turtle_rules::{TurtleChange, TurtleProgress};
use words_rules::progress::WordsChange;

type Gauntlet = gauntlet_rules::Progress;
type Words = words_rules::progress::Progress;

const FORMATS: &[SaveFormat] = &[
    SaveFormat::of::<Gauntlet>(),
    SaveFormat::of::<re_rules::ReProgress>(),
    SaveFormat::of::<TurtleProgress>(),
    SaveFormat::of::<Records>(),
    SaveFormat::of::<Words>(),
];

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
    let run = FinishedRun {
        level: level.clone(),
        coins: 50,
        distance: Distance::GOAL,
        aid: Aid::Unaided,
    };
    let mut gauntlet = vec![
        GauntletChange::Run(run, Vec::new()),
        GauntletChange::Purchase(Item::Heart, prices),
        GauntletChange::Purchase(Item::Boost, prices),
    ];
    if let Some(perk) = save.part::<Gauntlet>().perks.owned.first() {
        let id = || perk.id.clone();
        let (to, refund) = (2, 5);
        let deals = [Deal::Move { id: id(), to }, Deal::Sell { id: id(), refund }];
        gauntlet.extend(deals.map(GauntletChange::Deal));
    }
    let turtle = [
        TurtleChange::Run(turtle_rules::FinishedRun {
            level: level.clone(),
            coins: 50,
            score: Some(50),
            aid: Aid::Assisted,
            feats: Default::default(),
        }),
        TurtleChange::Wear(turtle_rules::Shell {
            node: "moss".into(),
            row: 1,
            price: 60,
        }),
    ];
    let left = save.part::<Words>().left.iter();
    let words = left.map(|(level, game)| WordsChange::Moved(level.clone(), game.clone().into()));
    (gauntlet.iter().map(Change::of::<Gauntlet>))
        .chain(turtle.iter().map(Change::of::<TurtleProgress>))
        .chain(words.map(|change| Change::of::<Words>(&change)))
        .collect()
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let luck = &mut mutate::luck(seed);
    let mutant = (luck.random_ratio(3, 4)).then(|| mutant(&data[..size], luck));
    mutate::hand_over(mutant.flatten(), data, size, most)
});

fuzz_target!(|bytes: &[u8]| {
    let Ok(mut save) = Save::parse(bytes, FORMATS) else {
        return;
    };
    let level = LevelKey::of_path(Path::new("data/levels/gauntlet/1_long_hall.rgs"));
    let (gauntlet, days) = (save.part::<Gauntlet>(), save.part::<Records>());
    play::loadout(
        &Loadout::of(&gauntlet.upgrades).with(&CarriedPerks(gauntlet.perks.owned.clone())),
    );
    for game in save.part::<Words>().left.values() {
        play::wordsmith(game.clone(), &play::LIBRARY);
    }
    for run in days.left.values() {
        play::loadout(&Loadout::of(&run.resumed()));
    }
    for &day in days.days.keys() {
        for aid in Aid::ALL {
            assert!(days.streak(day, aid) <= days.longest_streak(aid));
        }
        assert!(!day.in_full().is_empty());
    }

    for change in changes_for(&save, &level) {
        save.apply(&change);
    }
    let written = save.to_json().expect("a save that was read is written");
    assert_eq!(Save::parse(&written, FORMATS), Ok(save));
});
