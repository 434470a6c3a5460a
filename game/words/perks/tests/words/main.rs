//! Wordsmith's rules, its word lists, and the perks' assets.
#![allow(clippy::unwrap_used)]

mod assets;
mod dictionary;
mod lists;
mod random;
mod rounds;
mod saving;
mod shop;
mod spelling;
mod terms;
mod twists;
mod watched;

use rules::perk::{Asset, Catalogue, Entry, PERKS_FOLDER};
use rules::seed::Seed;
use serde_json::{Value, json};
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use words_perks::SCRIPTS;
use words_rules::{Game, Letter, Library, Move, PerkRole, Refusal, Step, Table};

fn project() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."))
}

/// Wordsmith's own.
static SHIPPED: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::read(&project().join(PERKS_FOLDER), SCRIPTS).0);

/// Shipped scripts with numbers of the tests' own, so that tuning the game breaks none.
const PERKS: [(&str, &[(&str, f64)]); 11] = [
    ("vowel_first", &[("factor", 1.5)]),
    ("paperweight", &[("points", 10.0)]),
    ("magnifier", &[("factor", 2.0)]),
    ("guardian_angel", &[("lives", 1.0)]),
    ("step_stool", &[("factor", 0.5)]),
    ("umbrella", &[]),
    ("crab", &[]),
    ("blank_cheque", &[("tiles", 2.0)]),
    ("heirloom", &[("tiles", 2.0)]),
    ("beeswax", &[("points", 6.0)]),
    ("green_ink", &[]),
];

/// Every perk in it is common.
fn library() -> Library {
    let mut perks = Catalogue::default();
    for (id, numbers) in PERKS {
        let asset = Asset {
            script: id.into(),
            name: id.into(),
            description: numbers.iter().fold("It does".into(), |text, (name, _)| {
                format!("{text} {{{name}}}")
            }),
            numbers: numbers
                .iter()
                .map(|&(name, number)| (name.into(), number))
                .collect(),
            ..Asset::default()
        };
        perks.insert(id.into(), Entry::of(asset, SCRIPTS).unwrap());
    }
    let words = "at act cat cot dog god tea eat toad stone notes coasted";
    let mut library = Library {
        perks: Arc::new(perks),
        dictionary: Arc::new(words.split(' ').collect()),
        ..Library::default()
    };
    let tuning = &mut library.tuning;
    (tuning.special_tiles, tuning.bag) = (0, "catdogsen".repeat(5));
    (tuning.twist_rounds, tuning.bonus_rounds) = (vec![], vec![]);
    tuning.targets = vec![1000; 12];
    library
}

/// A run in progress.
struct Desk {
    library: Library,
    game: Game,
}

impl Deref for Desk {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.game.table
    }
}

impl Desk {
    fn new() -> Self {
        Self::tuned(|_| {})
    }

    fn tuned(change: impl FnOnce(&mut Library)) -> Self {
        let mut library = library();
        change(&mut library);
        let game = Game::new(&library, Seed(1));
        Self { library, game }
    }

    /// As someone with a text editor would.
    fn edit(&mut self, pointer: &str, value: Value) {
        let mut saved = json!(self.game);
        *saved.pointer_mut(pointer).unwrap() = value;
        self.game = serde_json::from_value(saved).unwrap();
    }

    /// Changes the first tiles of the hand. A question mark is a wild one.
    fn hold(&mut self, letters: &str) {
        for (tile, sign) in self.hand().to_vec().into_iter().zip(letters.chars()) {
            self.game
                .table
                .change_tile(tile, |tile| match Letter::of(sign) {
                    Some(letter) => (tile.letter, tile.special) = (letter, None),
                    None => tile.special = Some(words_rules::Special::Wild),
                });
        }
        self.forget_steps();
    }

    fn own(&mut self, ids: &[&str]) {
        for &id in ids {
            self.game.grant(&self.library, id.into());
        }
        self.forget_steps();
    }

    fn forget_steps(&mut self) {
        self.game = serde_json::from_value(json!(self.game)).unwrap();
    }

    fn make(&mut self, choice: Move) -> Vec<Step> {
        self.game.make(&self.library, choice).unwrap()
    }

    /// Why a move is refused, once it is seen to have changed nothing.
    fn refusal(&mut self, choice: Move) -> Refusal {
        let before = self.game.clone();
        let refusal = self.game.make(&self.library, choice).unwrap_err();
        assert_eq!(self.game, before);
        refusal
    }

    fn type_in(&mut self, letters: &str) {
        self.game.draft.clear();
        for letter in letters.chars().filter_map(Letter::of) {
            self.make(Move::Type(letter));
        }
    }

    /// With the tiles for it put into the hand first.
    fn spell(&mut self, word: &str) -> Vec<Step> {
        self.hold(word);
        self.type_in(word);
        self.make(Move::Play)
    }

    fn score_of(&mut self, word: &str) -> u64 {
        self.spell(word);
        self.history().last().unwrap().score
    }

    /// With one word.
    fn win_round(&mut self) {
        self.edit("/table/round/score", json!(self.round().target));
        self.spell("stone");
    }

    fn lose_round(&mut self) {
        for _ in 0..self.round().plays {
            self.make(Move::Pass);
        }
    }

    fn modifiers(&self) -> Vec<&str> {
        self.game.modifiers.iter().map(|perk| &*perk.id.0).collect()
    }
}
