//! A table for testing one perk, with the default tuning, plain tiles and no special luck.
// It is for tests, where a mistake should panic.
#![allow(clippy::unwrap_used)]

use super::{
    Game, Letter, Library, Move, Perk, PerkRole, Phase, Play, Refusal, RoundKind, Source, Special,
    Step, Table, Tile, Word,
};
use rules::perk::{Built, Catalogue, Entry, Me, PerkId};
use rules::seed::Seed;
use std::ops::Deref;
use std::sync::Arc;

/// A neighbour for the perk under test. It adds so many points to every word, and is silent at 0.
pub struct Adds(pub u64);

impl Perk for Adds {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.add(self.0);
    }
}

/// Round 1 of a run, with an unreachable target unless told. In a word or a hand, a sign makes the
/// letter before it special: `$` gold, `+` emerald, `!` ruby, `^` glass, `?` wild.
pub struct Bench {
    pub game: Game,
    pub library: Library,
    /// Of the latest deed.
    pub steps: Vec<Step>,
}

impl Deref for Bench {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.game.table
    }
}

impl Bench {
    const WORDS: &str =
        "at on apple cat act tac dog god stone notes quiz queen sit six size zoo tree street bed";

    pub fn empty() -> Self {
        let mut library = Library {
            dictionary: Arc::new(Self::WORDS.split(' ').collect()),
            ..Library::default()
        };
        library.tuning.special_tiles = 0;
        let mut game = Game::new(&library, Seed(1));
        game.table.round.target = 1_000_000;
        Self {
            game,
            library,
            steps: Vec::new(),
        }
        .holding("catdogstreia")
    }

    /// With a modifier in the first slot.
    pub fn with(perk: impl Perk + 'static) -> Self {
        Self::empty().and(perk)
    }

    /// With a modifier in the next slot.
    #[must_use]
    pub fn and(self, perk: impl Perk + 'static) -> Self {
        self.given(PerkRole::Modifier, perk)
    }

    #[must_use]
    pub fn given(mut self, role: PerkRole, perk: impl Perk + 'static) -> Self {
        let mut perks = Catalogue::clone(&self.library.perks);
        let id = PerkId(perks.iter().count().to_string());
        perks.insert(
            id.clone(),
            Entry {
                asset: Default::default(),
                kind: role.kind(),
                script: Built::of::<dyn Perk>(Box::new(perk)),
            },
        );
        self.library.perks = Arc::new(perks);
        self.game.grant(&self.library, id);
        self.steps = std::mem::take(&mut self.game.table.steps);
        self
    }

    pub fn gift(perk: impl Perk + 'static) -> Self {
        Self::empty().given(PerkRole::Gift, perk)
    }

    pub fn upgrade(perk: impl Perk + 'static) -> Self {
        Self::empty().given(PerkRole::Upgrade, perk)
    }

    fn make_tiles(&mut self, text: &str) -> Vec<Tile> {
        let mut tiles: Vec<Tile> = Vec::new();
        for sign in text.chars() {
            match "$+!^?".find(sign) {
                Some(index) => tiles.last_mut().unwrap().special = Some(Special::ALL[index]),
                None => tiles.push(
                    self.game
                        .table
                        .make_tile(Letter::of(sign).unwrap(), None, 0),
                ),
            }
        }
        tiles
    }

    /// Replaces the hand.
    #[must_use]
    pub fn holding(mut self, tiles: &str) -> Self {
        self.game.table.hand = self.make_tiles(tiles);
        self
    }

    #[must_use]
    pub fn rich(mut self, coins: u64) -> Self {
        self.game.table.coins = coins;
        self
    }

    #[must_use]
    pub fn living(mut self, lives: u64) -> Self {
        self.game.table.lives = lives;
        self
    }

    #[must_use]
    pub fn in_round(mut self, number: u64, kind: RoundKind) -> Self {
        (self.game.table.round.number, self.game.table.round.kind) = (number, kind);
        self.game.bend_rules(&self.library);
        self
    }

    #[must_use]
    pub fn aiming_for(mut self, target: u64) -> Self {
        self.game.table.round.target = target;
        self
    }

    /// Plays any letters, on top of the hand, which stays. It uses a play but never ends the round.
    pub fn play(&mut self, word: &str) -> u64 {
        let word = Word::of(self.make_tiles(word)).unwrap();
        self.game.table.hand.extend(word.tiles());
        let score = self.game.play_word(&self.library, &word);
        self.game.bend_rules(&self.library);
        self.steps = std::mem::take(&mut self.game.table.steps);
        score
    }

    pub fn make(&mut self, choice: Move) -> Result<(), Refusal> {
        self.steps.clear();
        self.steps = self.game.make(&self.library, choice)?;
        Ok(())
    }

    /// Types letters from the hand.
    pub fn type_in(&mut self, letters: &str) -> Result<(), Refusal> {
        self.make(Move::Clear)?;
        letters
            .chars()
            .try_for_each(|letter| self.make(Move::Type(Letter::of(letter).unwrap())))
    }

    /// Types a word from the hand and plays it for real. The dictionary is [`Self::WORDS`].
    pub fn spell(&mut self, word: &str) -> Result<u64, Refusal> {
        self.type_in(word)?;
        self.make(Move::Play)?;
        Ok(self.history().last().unwrap().score)
    }

    /// These tiles of the hand, or all of it.
    pub fn refresh(&mut self, letters: &str) {
        self.type_in(letters)
            .and_then(|()| self.make(Move::Refresh))
            .unwrap();
    }

    /// Drops the first upgrade on a tile of the hand.
    pub fn drop_on(&mut self, tile: u8) -> Result<(), Refusal> {
        self.make(Move::Upgrade { upgrade: 0, tile })
    }

    /// Ends the round with its target met, and opens the perk screen.
    pub fn win_round(&mut self) {
        let round = &mut self.game.table.round;
        round.score = round.score.max(round.target);
        self.end_round();
    }

    /// Ends the round as it stands, which costs a life if it is short of its target.
    pub fn end_round(&mut self) {
        assert_eq!(self.game.phase, Phase::Round);
        self.game.end_round(&self.library);
        self.steps = self.game.settle(&self.library);
    }

    pub fn next_round(&mut self) {
        self.make(Move::NextRound).unwrap();
    }

    /// Of the first modifier.
    pub fn me(&self) -> Me {
        self.game.modifiers[0].me
    }

    /// Whether no perk pinged in the latest deed.
    pub fn is_silent(&self) -> bool {
        !self
            .steps
            .iter()
            .any(|step| matches!(step.source, Source::Modifier(_) | Source::Item(_)))
    }

    /// Whether the modifier in one slot did not.
    pub fn is_silent_at(&self, slot: usize) -> bool {
        !self.steps.iter().any(|step| step.is_from_slot(slot))
    }

    /// The tiles that perks have added, oldest first.
    pub fn new_tiles(&self) -> Vec<Tile> {
        let mut tiles: Vec<_> = self.tiles().collect();
        tiles.sort_by_key(|tile| tile.id);
        tiles.split_off(tiles.len() - self.tally().tiles_added as usize)
    }

    /// Adds plain tiles, as a gift would.
    pub fn add(&mut self, letters: &str) {
        for letter in letters.chars().filter_map(Letter::of) {
            self.game.table.add_tile(letter, None, 0);
        }
        self.follow();
    }

    /// Destroys a tile of the hand, as an upgrade would.
    pub fn destroy(&mut self, slot: usize) {
        assert!(self.game.table.destroy_tile(self.hand()[slot]));
        self.follow();
    }

    fn follow(&mut self) {
        self.game.follow_chain(&self.library);
        self.steps = std::mem::take(&mut self.game.table.steps);
    }

    /// With no room for another tile.
    #[must_use]
    pub fn filled(mut self) -> Self {
        self.add(&"e".repeat(Table::MOST_TILES));
        self
    }

    /// With no tile to spare.
    #[must_use]
    pub fn thinned(mut self) -> Self {
        let table = &mut self.game.table;
        table.bag.truncate(Table::FEWEST_TILES - table.hand.len());
        self.steps.clear();
        self
    }
}
