//! Seeded runs of random moves, with random sets of perks in random order.

use super::watched::{Log, TABLE_TRIGGERS, Watched};
use super::*;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rules::perk::{Built, MOST_POINTS, Numbers, PerkId};
use rules::seed::Stream;
use std::collections::BTreeSet;
use words_rules::{COMMON_WORDS_FILE, Dictionary, Effect, Perk, Phase, Rules, Source, WordList};

static SOME_WORDS: LazyLock<Arc<Dictionary>> = LazyLock::new(|| {
    let common = WordList::read(&project().join(COMMON_WORDS_FILE)).unwrap();
    Arc::new(common.words.words().step_by(13).collect())
});

/// Wordsmith's shipped perks, watched, with each number changed.
pub fn library_with(log: &Log, mut number: impl FnMut(f64) -> f64) -> Library {
    let mut perks = Catalogue::default();
    for (id, entry) in SHIPPED.iter() {
        let mut asset = entry.asset.clone();
        asset
            .numbers
            .values_mut()
            .for_each(|own| *own = number(*own));
        let mut entry = Entry::of(asset, SCRIPTS).unwrap();
        entry.script = Built::of::<dyn Perk>(Box::new(Watched {
            name: id.0.clone(),
            script: entry.script,
            log: log.clone(),
        }));
        perks.insert(id.clone(), entry);
    }
    let mut library = Library {
        perks: Arc::new(perks),
        dictionary: SOME_WORDS.clone(),
        ..Library::default()
    };
    // So that a short run meets everything.
    let tuning = &mut library.tuning;
    (tuning.twist_rounds, tuning.bonus_rounds) = (vec![2, 4, 5], vec![2]);
    (tuning.targets, tuning.special_tiles, tuning.lives) = (vec![30, 60, 100, 200, 900], 20, 2);
    library
}

/// The moves of one deed, such as typing and playing a word. Some will be refused.
pub fn random_deed(game: &Game, library: &Library, luck: &mut Stream) -> Vec<Move> {
    let (slot, other, tile) = (
        luck.random_range(0..6),
        luck.random_range(0..6),
        luck.random_range(0..14),
    );
    vec![match (game.phase, luck.random_range(0..16)) {
        (_, 0 | 1) => Move::Upgrade {
            upgrade: slot / 2,
            tile,
        },
        (_, 2) if tile == 0 => Move::Scrap(slot),
        (_, 2) => Move::Reorder {
            from: slot,
            to: other,
        },
        (Phase::Shop, 3) => Move::Sell(slot),
        (Phase::Shop, 4 | 5) => Move::Reroll,
        (Phase::Shop, 6..=11) => Move::Take(slot / 2),
        (Phase::Shop, _) => Move::NextRound,
        (_, 3) if tile < 3 => Move::Pass,
        (_, 3) => {
            return vec![
                Move::Pick(slot),
                Move::Pick(other),
                Move::Pick(tile),
                Move::Play,
            ];
        }
        (_, 4) => Move::Refresh,
        (_, 5) => return vec![Move::Pick(tile), Move::Refresh],
        _ => {
            let word = game.words_in_hand(&library.dictionary).choose(luck);
            let letters = word.unwrap_or_default().chars().filter_map(Letter::of);
            return [Move::Clear]
                .into_iter()
                .chain(letters.map(Move::Type))
                .chain([Move::Play])
                .collect();
        }
    }]
}

/// The steps that a player is shown add up to the score.
fn check_steps(steps: &[Step]) {
    let mut score = 0_u64;
    for step in steps {
        let Some(shown) = step.score else { continue };
        let before = score;
        match step.effect {
            Effect::Points(points) => score = score.checked_add_signed(points).unwrap(),
            Effect::Times(factor) => score = factor.apply(score),
            _ => {}
        }
        assert!(
            shown == score && score <= MOST_POINTS,
            "{step:?} after {before}"
        );
        if matches!(
            (&step.source, step.effect),
            (Source::Modifier(_), Effect::Points(_) | Effect::Times(_))
        ) {
            assert_ne!(score, before, "{step:?}");
        }
    }
}

fn check_table(game: &Game, library: &Library) {
    let table = &game.table;
    let (ids, tally) = (
        table.tiles().map(|tile| tile.id).collect::<BTreeSet<_>>(),
        table.tally(),
    );
    assert_eq!(ids.len(), table.tiles().count());
    assert_eq!(
        ids.len() as u64 + tally.tiles_destroyed,
        library.tuning.bag.len() as u64 + tally.tiles_added
    );
    assert!((Table::FEWEST_TILES..=Table::MOST_TILES).contains(&ids.len()));
    assert!(table.hand().len() as u64 <= Rules::MOST_TILES && table.coins() <= Rules::MOST_COINS);
    assert!(table.round().score <= MOST_POINTS && tally.points <= MOST_POINTS);
    if game.phase == Phase::Round {
        assert!(
            table.round().plays > 0 && game.words_in_hand(&library.dictionary).next().is_some()
        );
    }
}

fn ids_of(library: &Library, role: PerkRole) -> Vec<PerkId> {
    let perks = library
        .perks
        .iter()
        .filter(|(_, entry)| entry.kind == role.kind());
    perks.map(|(id, _)| id.clone()).collect()
}

/// Over enough seeds, every perk takes its turn at being owned from the start.
fn start(library: &Library, seed: u64) -> Game {
    let (mut game, mut luck) = (Game::new(library, Seed(seed)), Seed(seed).stream("perks"));
    let in_turn = |ids: &[PerkId]| ids[seed as usize % ids.len()].clone();
    let mut perks = ids_of(library, PerkRole::Modifier);
    perks.shuffle(&mut luck);
    perks.truncate(4);
    perks.extend(
        [PerkRole::Modifier, PerkRole::Upgrade, PerkRole::Gift]
            .map(|role| in_turn(&ids_of(library, role))),
    );
    perks.shuffle(&mut luck);
    for id in &perks {
        game.try_out(library, id);
    }
    game
}

/// `after` is called with each move that was made, and the game before and after it.
pub fn play(
    library: &Library,
    seed: u64,
    mut after: impl FnMut(&Game, Move, &Game, &[Step]),
) -> Game {
    let (mut game, mut luck) = (start(library, seed), Seed(seed).stream("moves"));
    for _ in 0..80 {
        for choice in random_deed(&game, library, &mut luck) {
            let before = game.clone();
            match game.make(library, choice) {
                Ok(steps) => {
                    check_steps(&steps);
                    after(&before, choice, &game, &steps);
                }
                Err(refusal) => assert_eq!(game, before, "seed {seed}: {refusal}"),
            }
        }
        check_table(&game, library);
        if matches!(game.phase, Phase::Won | Phase::Lost) {
            break;
        }
    }
    game
}

fn seeds() -> u64 {
    SHIPPED
        .iter()
        .filter(|(_, entry)| entry.kind == PerkRole::Modifier.kind())
        .count() as u64
}

#[test]
fn random_perks_keep_the_rules_and_use_every_trigger() {
    let log = Log::default();
    let library = library_with(&log, |number| number);
    let endings: Vec<_> = (0..3 * seeds())
        .map(|seed| play(&library, seed, |_, _, _, _| {}).phase)
        .collect();
    assert!(endings.contains(&Phase::Won) && endings.contains(&Phase::Lost));
    let used: BTreeSet<_> = log
        .lock()
        .unwrap()
        .iter()
        .map(|&(_, trigger)| trigger)
        .collect();
    for trigger in
        TABLE_TRIGGERS
            .iter()
            .chain(&["letter_scored", "word_scored", "bend", "readings"])
    {
        assert!(used.contains(trigger), "no perk did anything on {trigger}");
    }
}

#[test]
fn random_perks_keep_the_rules_with_every_number_zero() {
    let library = library_with(&Log::default(), |_| 0.0);
    (0..seeds()).for_each(|seed| _ = play(&library, seed, |_, _, _, _| {}));
}

#[test]
fn the_largest_numbers_stop_at_the_highest_score() {
    let library = library_with(&Log::default(), |_| Numbers::LARGEST);
    let points = |seed| play(&library, seed, |_, _, _, _| {}).table.tally().points;
    assert_eq!((0..seeds()).map(points).max(), Some(MOST_POINTS));
}

#[test]
fn random_perks_keep_the_rules_with_extreme_numbers_mixed() {
    for seed in 0..seeds() {
        let mut luck = Seed(seed).stream("numbers");
        let mut library = library_with(&Log::default(), |own| {
            *[0.0, 1.0, own, Numbers::LARGEST].choose(&mut luck).unwrap()
        });
        library.tuning.targets[2..].fill(MOST_POINTS);
        play(&library, seed, |_, _, _, _| {});
    }
}

#[test]
fn every_modifier_at_once_still_ends_each_chain() {
    for (seed, most) in [(0, false), (1, false), (2, true)] {
        let library = library_with(
            &Log::default(),
            |own| if most { Numbers::LARGEST } else { own },
        );
        let (mut game, mut luck) = (Game::new(&library, Seed(seed)), Seed(seed).stream("moves"));
        let mut perks = ids_of(&library, PerkRole::Modifier);
        perks.shuffle(&mut luck);
        for id in perks.into_iter().chain(["cracker".into(), "eraser".into()]) {
            game.grant(&library, id);
        }
        for _ in 0..12 {
            for choice in random_deed(&game, &library, &mut luck) {
                check_steps(&game.make(&library, choice).unwrap_or_default());
            }
        }
        assert!(game.table.tally().tiles_added > 3 && !game.table.history().is_empty());
        assert!(game.table.tiles().count() <= Table::MOST_TILES);
    }
}

#[test]
fn the_same_seed_gives_the_same_run_and_another_does_not() {
    let library = library_with(&Log::default(), |number| number);
    let run = |seed| {
        let mut shown = Vec::new();
        let game = play(&library, seed, |_, _, _, steps| {
            shown.extend_from_slice(steps)
        });
        (game, shown)
    };
    for seed in 0..10 {
        assert_eq!(run(seed), run(seed));
        assert_ne!(
            Game::new(&library, Seed(seed)).table.hand(),
            Game::new(&library, Seed(seed + 1)).table.hand()
        );
    }
}
