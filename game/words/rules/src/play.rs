//! A word being scored, as perks see it.

use super::table::signed;
use super::{Effect, Letter, Played, Table, Tile};
use rules::perk::{Factor, Fired, MOST_POINTS, SelfEffect, Subject};
use std::ops::{Deref, DerefMut};

/// At least one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    tiles: Vec<Tile>,
    text: String,
}

impl Word {
    pub fn of(tiles: Vec<Tile>) -> Option<Self> {
        let text = tiles.iter().map(|tile| tile.letter.char()).collect();
        (!tiles.is_empty()).then_some(Self { tiles, text })
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// In lower case.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn length(&self) -> u64 {
        self.tiles.len() as u64
    }

    pub fn first(&self) -> Tile {
        self.tiles[0]
    }

    pub fn last(&self) -> Tile {
        self.tiles[self.tiles.len() - 1]
    }

    pub fn letters(&self) -> impl DoubleEndedIterator<Item = Letter> + '_ {
        self.tiles.iter().map(|tile| tile.letter)
    }

    /// Each letter with the next.
    pub fn pairs(&self) -> impl Iterator<Item = (Letter, Letter)> + '_ {
        self.letters().zip(self.letters().skip(1))
    }

    /// How often a letter is in it.
    pub fn copies(&self, letter: Letter) -> u64 {
        self.count(|tile| tile.letter == letter)
    }

    pub fn count(&self, counts: impl Fn(Tile) -> bool) -> u64 {
        self.tiles.iter().filter(|&&tile| counts(tile)).count() as u64
    }
}

/// A word being scored, and the table that it is played on.
pub struct Play<'a> {
    pub word: &'a Word,
    pub(super) table: &'a mut Table,
    /// The letters that perks have asked to be scored again.
    pub(super) again: Vec<usize>,
    pub(super) is_repeating: bool,
    pub(super) base_score: u64,
}

impl Deref for Play<'_> {
    type Target = Table;

    fn deref(&self) -> &Table {
        self.table
    }
}

impl DerefMut for Play<'_> {
    fn deref_mut(&mut self) -> &mut Table {
        self.table
    }
}

impl Play<'_> {
    /// The running score.
    pub fn score(&self) -> u64 {
        self.table.score.unwrap_or(0)
    }

    /// From `word_scored`: the score before any modifier had that turn.
    pub fn base_score(&self) -> u64 {
        self.base_score
    }

    /// The word before this one, even if that was in an earlier round.
    pub fn previous(&self) -> Option<&Played> {
        self.history().last()
    }

    /// Whether the modifier in a slot has done anything for this word yet.
    pub fn has_fired(&self, slot: usize) -> bool {
        (self.table.steps.iter()).any(|step| step.is_from_slot(slot))
    }

    /// The word's tile at an index that a trigger was given.
    pub fn tile(&self, index: usize) -> Tile {
        self.word.tiles[index]
    }

    /// What a tile adds to a word, before it is multiplied for being special.
    pub fn points(&self, tile: Tile) -> u64 {
        self.rules().points(tile)
    }

    fn change(&mut self, score: u64, effect: Effect) {
        if self.table.score.replace(score) != Some(score) {
            self.record(effect);
        }
    }

    pub fn set(&mut self, score: u64) {
        let score = score.min(MOST_POINTS);
        self.change(score, Effect::Points(signed(score) - signed(self.score())));
    }

    pub fn add(&mut self, points: u64) {
        self.set(self.score().saturating_add(points));
    }

    pub fn subtract(&mut self, points: u64) {
        self.set(self.score().saturating_sub(points));
    }

    /// Rounds down.
    pub fn times(&mut self, factor: Factor) {
        self.change(factor.apply(self.score()), Effect::Times(factor));
    }

    /// From `letter_scored`: scores a letter once more, with its perks. A repeat is never repeated.
    pub fn again(&mut self, index: usize) {
        if !self.is_repeating && index < self.word.tiles.len() {
            self.again.push(index);
            self.record(Effect::Again);
        }
    }
}

impl Subject for Play<'_> {
    fn effects_so_far(&self) -> usize {
        self.table.effects_so_far()
    }

    fn record_own(&mut self, effect: SelfEffect) {
        self.table.record_own(effect);
    }

    fn credit(&mut self, first: usize, perk: &Fired) {
        self.table.credit(first, perk);
    }

    fn is_muted(&self, slot: usize) -> bool {
        self.table.is_muted(slot)
    }
}
