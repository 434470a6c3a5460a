//! Short runs that put what was read to use.

use gauntlet_rules::{CarriedPerks, Happenings, Runner, Upgrades};
use rand::Rng;
use rand::seq::IteratorRandom;
use rules::course::Distance;
use rules::event::GameEvent;
use rules::loadout::Loadout;
use rules::perk::{Catalogue, MOST_POINTS, Owned, PERKS_FOLDER, PerkScript};
use rules::seed::Seed;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use words_rules::{Game, Letter, Library, Move, Phase, Rules, Table};

const WORDS: &str = "an as at be do go he hi in is it me no of on or so to up us we \
    ant ate eel ion net oar red sit tea toe else noon rain seat tone stone tiles orient";

pub fn scripts() -> Vec<PerkScript> {
    [gauntlet_perks::SCRIPTS, words_perks::SCRIPTS].concat()
}

/// The shipped perks, with few words and low targets, so that a few moves reach the shop.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut library = Library {
        perks: Arc::new(Catalogue::read(&project.join(PERKS_FOLDER), &scripts()).0),
        dictionary: Arc::new(WORDS.split(' ').collect()),
        ..Library::default()
    };
    library.tuning.targets = vec![2, 4, 8, 1000];
    library
});

/// Plays on, and sees that the table stays within its limits.
pub fn wordsmith(mut game: Game, library: &Library) {
    let mut luck = Seed(0).stream("moves");
    for _ in 0..24 {
        let (slot, tile) = (luck.random_range(0..2), luck.random_range(0..8));
        let moves = match (game.phase, luck.random_range(0..8)) {
            (Phase::Won | Phase::Lost, _) => break,
            (_, 0) => vec![Move::Upgrade { upgrade: 0, tile }],
            (_, 1) => vec![Move::Reorder { from: slot, to: 0 }, Move::Scrap(1)],
            (Phase::Shop, 2) => vec![Move::Sell(slot)],
            (Phase::Shop, 3) => vec![Move::Reroll],
            (Phase::Shop, _) => vec![Move::Take(slot), Move::NextRound],
            (Phase::Round, 2) => vec![Move::Pick(tile), Move::Refresh],
            (Phase::Round, 3) => vec![Move::Pass],
            (Phase::Round, _) => {
                let word = game.words_in_hand(&library.dictionary).choose(&mut luck);
                let letters = word.unwrap_or_default().chars().filter_map(Letter::of);
                let typed = [Move::Clear].into_iter().chain(letters.map(Move::Type));
                typed.chain([Move::Play]).collect()
            }
        };
        for choice in moves {
            _ = game.make(library, choice);
        }
        let table = &game.table;
        let ids: BTreeSet<_> = table.tiles().map(|tile| tile.id).collect();
        assert_eq!(ids.len(), table.tiles().count(), "two tiles have one id");
        assert!((Table::FEWEST_TILES..=Table::MOST_TILES).contains(&ids.len()));
        assert!(table.hand().len() as u64 <= Rules::MOST_TILES);
        assert!(table.coins() <= Rules::MOST_COINS);
        assert!(table.round().score <= MOST_POINTS && table.tally().points <= MOST_POINTS);
    }
}

/// Sets off each of Gauntlet's triggers, once on the way to the goal and once on the way to death.
pub fn gauntlet(hearts: u32, perks: &[Owned], catalogue: &Catalogue) {
    let (coin, hit) = (
        GameEvent::CoinTaken { value: 1 },
        GameEvent::Hit { damage: 1 },
    );
    for last in [GameEvent::GoalReached, GameEvent::Hit { damage: u32::MAX }] {
        let mut runner = Runner::new(hearts, perks.into());
        for (tick, event) in (0u8..).zip([coin, coin, hit, coin, hit, coin, last]) {
            let happenings = Happenings {
                events: &[event],
                near_misses: (tick % 2).into(),
                distance: Distance::short_of_goal(f32::from(tick) / 8.0),
                safe_ticks: 0,
            };
            runner.live_tick(catalogue, happenings);
            assert!(runner.life().hearts() <= runner.life().full_hearts());
        }
        assert!(runner.settled(catalogue).keepsakes(catalogue).len() <= perks.len());
    }
}

/// Starts the runs that a save or a replay sets up.
pub fn loadout(loadout: &Loadout) {
    let hearts = loadout.get::<Upgrades>().hearts.saturating_add(3);
    gauntlet(hearts, &loadout.get::<CarriedPerks>().0, &LIBRARY.perks);
    if let Some(game) = &loadout.get::<words_rules::progress::WordsLoadout>().resume {
        wordsmith(Game::clone(game), &LIBRARY);
    }
    let resume = loadout.get::<dungeon_rules::Loadout>().resume;
    for &(_, mut health) in resume.iter().flat_map(|it| &it.heroes) {
        health.heal(1);
        health.grow(1);
        health.graze(1);
        health.lose(1);
        assert!(health.hearts() <= health.most());
    }
}
