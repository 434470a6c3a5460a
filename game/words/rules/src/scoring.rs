//! Scoring a word: letter by letter, then its length, then perk by perk.

use super::{Effect, Perk, Play, Source, Special, Table, Word};
use rules::perk::{Catalogue, Owned, Subject, fire};

impl Play<'_> {
    fn score_letter(&mut self, catalogue: &Catalogue, modifiers: &mut Vec<Owned>, index: usize) {
        let (tile, first, rules) = (self.tile(index), self.effects_so_far(), self.rules());
        let points = rules.worth(tile);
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
        fire::<dyn Perk, _>(catalogue, modifiers, self, &|perk, me, play| {
            perk.letter_scored(me, play, index)
        });
    }

    /// The length, and what special tiles do to the whole word.
    fn score_shape(&mut self) {
        let first = self.effects_so_far();
        self.add(self.rules().points_for_length(self.word.tiles().len()));
        self.blame(first, &Source::Length);
        let word = self.word;
        for (index, &tile) in word.tiles().iter().enumerate() {
            let (first, rules) = (self.effects_so_far(), self.rules());
            let (factor, odds) = (rules.ruby_factor, rules.glass_odds);
            if rules.ruby_counts(word.tiles(), index) {
                self.times(factor);
            } else if tile.is(Special::Glass) && self.one_in(odds) {
                self.destroy_tile(tile);
            }
            self.blame(first, &Source::Letter(index));
        }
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
    for index in 0..word.tiles().len() {
        play.is_repeating = false;
        play.score_letter(catalogue, modifiers, index);
        play.is_repeating = true;
        for index in std::mem::take(&mut play.again) {
            play.score_letter(catalogue, modifiers, index);
        }
    }
    play.score_shape();
    play.base_score = play.score();
    fire::<dyn Perk, _>(catalogue, modifiers, &mut play, &|perk, me, play| {
        perk.word_scored(me, play)
    });
    table.score.take().unwrap_or(0)
}
