//! Scoring a word: letter by letter, then its length, then perk by perk.

use super::table::signed;
use super::{Letter, Played, Source, Special, Table, Tile};
use crate::perk::{Catalogue, Effect, Factor, Fired, MOST_POINTS, Owned, Subject, fire};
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
    table: &'a mut Table,
    /// The letters that perks have asked to be scored again.
    again: Vec<usize>,
    is_repeating: bool,
    base_score: u64,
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

    fn score_letter(&mut self, catalogue: &Catalogue, modifiers: &mut Vec<Owned>, index: usize) {
        let (tile, first, rules) = (self.tile(index), self.effects_so_far(), self.rules());
        let points = match tile.special {
            Some(Special::Emerald) => rules.emerald_factor.apply(rules.points(tile)),
            Some(Special::Glass) => rules.glass_factor.apply(rules.points(tile)),
            _ => rules.points(tile),
        };
        let coins = if tile.is(Special::Gold) {
            rules.gold_coins
        } else {
            0
        };
        self.add(points);
        // Even a letter that is worth nothing has its moment.
        if self.effects_so_far() == first {
            self.record(Effect::Points(0));
        }
        self.gain_coins(coins);
        self.blame(first, &Source::Letter(index));
        fire(catalogue, modifiers, self, &|perk, me, play| {
            perk.letter_scored(me, play, index)
        });
    }

    /// The length, and what special tiles do to the whole word.
    fn score_shape(&mut self) {
        let (first, table) = (self.effects_so_far(), &self.rules().length_points);
        let points = table.get(self.word.tiles.len()).or(table.last()).copied();
        self.add(points.unwrap_or(0));
        self.blame(first, &Source::Length);
        let word = self.word;
        for (index, &tile) in word.tiles.iter().enumerate() {
            let (first, rules) = (self.effects_so_far(), self.rules());
            let (factor, odds) = (rules.ruby_factor, rules.glass_odds);
            if tile.is(Special::Ruby) && (rules.rubies_anywhere || index + 1 == word.tiles.len()) {
                self.times(factor);
            } else if tile.is(Special::Glass) && self.one_in(odds) {
                self.destroy_tile(tile);
            }
            self.blame(first, &Source::Letter(index));
        }
    }
}

impl Subject for Play<'_> {
    fn effects_so_far(&self) -> usize {
        self.table.effects_so_far()
    }

    fn record(&mut self, effect: Effect) {
        self.table.record(effect);
    }

    fn credit(&mut self, first: usize, perk: &Fired) {
        self.table.credit(first, perk);
    }

    fn is_muted(&self, slot: usize) -> bool {
        self.table.is_muted(slot)
    }
}

pub(super) fn score(
    catalogue: &Catalogue,
    modifiers: &mut Vec<Owned>,
    table: &mut Table,
    word: &Word,
) -> u64 {
    table.score = Some(0);
    let mut play = Play {
        word,
        table,
        again: Vec::new(),
        is_repeating: false,
        base_score: 0,
    };
    for index in 0..word.tiles.len() {
        play.is_repeating = false;
        play.score_letter(catalogue, modifiers, index);
        play.is_repeating = true;
        for index in std::mem::take(&mut play.again) {
            play.score_letter(catalogue, modifiers, index);
        }
    }
    play.score_shape();
    play.base_score = play.score();
    fire(catalogue, modifiers, &mut play, &|perk, me, play| {
        perk.word_scored(me, play)
    });
    table.score.take().unwrap_or(0)
}
