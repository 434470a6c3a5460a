//! A perk's asset.
#![no_main]

use fuzz::{mutate, play};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rand::Rng;
use rules::perk::{Asset, Catalogue, Entry, PerkId};
use rules::seed::Seed;
use words_rules::{Game, Library};

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let luck = &mut mutate::luck(seed);
    let mutant = (luck.random_ratio(1, 4)).then(|| mutate::number(&data[..size], luck));
    mutate::hand_over(mutant.flatten(), data, size, most)
});

fuzz_target!(|bytes: &[u8]| {
    let Ok(asset) = Asset::parse(bytes) else {
        return;
    };
    let text = asset.to_text().expect("an asset that was read is written");
    let again = Asset::parse(text.as_bytes()).expect("a written asset is read");
    // As text, because a number may be NaN.
    assert_eq!(again.to_text(), Ok(text));

    let description = asset.described();
    let Ok(entry) = Entry::of(asset, &play::scripts()) else {
        return;
    };
    assert!(!description.contains(['{', '}']), "{description}");
    assert!(description.trim().chars().count() <= 140);

    let (id, kind, mut perks) = (PerkId::from("fuzzed"), entry.kind, Catalogue::default());
    perks.insert(id.clone(), entry);
    if kind == gauntlet_rules::MODIFIER {
        return play::gauntlet(3, &[id.into()], &perks);
    }
    let library = Library {
        perks: perks.into(),
        ..play::LIBRARY.clone()
    };
    let mut game = Game::new(&library, Seed(1));
    game.try_out(&library, &id);
    play::wordsmith(game, &library);
});
