//! Trying things out on a copy of a run, for bots.

use super::{Game, Letter, Library, Refusal, RoundKind, Word};
use rand::seq::SliceRandom;
use rules::seed::Seed;

impl Game {
    /// A copy with other luck and another order in the bag. It tells nothing that a player
    /// cannot see.
    #[must_use]
    pub fn imagined(&self, luck: Seed) -> Self {
        let mut copy = self.clone();
        copy.draft.clear();
        copy.shop_luck = luck.stream("imagined offers");
        let table = &mut copy.table;
        table.luck = luck.stream("imagined luck");
        table.shuffles = luck.stream("imagined bag");
        table.bag.sort_by_key(|tile| tile.id);
        table.bag.shuffle(&mut table.shuffles);
        copy
    }

    /// The word that typing these letters would give, and its score.
    pub fn try_word(&self, library: &Library, letters: &str) -> Result<(Word, u64), Refusal> {
        let mut copy = self.clone();
        copy.draft.clear();
        (letters.chars().filter_map(Letter::of)).try_for_each(|letter| copy.type_letter(letter))?;
        let (word, _) = copy.read_draft(library)?;
        let score = copy.play_word(library, &word);
        Ok((word, score))
    }

    /// What the run's latest words would score in plain rounds with the modifiers as they are now.
    pub fn score_again(mut self, library: &Library, latest: &[Word]) -> u64 {
        let earlier = self.table.history.len().saturating_sub(latest.len());
        self.table.history.truncate(earlier);
        self.table.round.plays = 0;
        let mut total = 0_u64;
        for word in latest {
            if self.table.round.plays == 0 {
                self.line_up(library, self.table.round.number, RoundKind::Plain);
                self.start_round(library);
            }
            self.table.steps.clear();
            total = total.saturating_add(self.play_word(library, word));
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::super::bench::{Adds, Bench};
    use super::*;

    #[test]
    fn an_imagined_run_does_not_know_the_order_of_the_bag() {
        let real = Bench::empty().game;
        let mut other = real.clone();
        other.table.bag.reverse();
        other.table.roll(6);
        assert_eq!(real.imagined(Seed(5)), other.imagined(Seed(5)));
        assert_ne!(real.imagined(Seed(5)).table.bag, real.table.bag);
    }

    #[test]
    fn words_are_tried_and_scored_again_with_the_modifiers() {
        let Bench { game, library, .. } = Bench::with(Adds(10));
        let (cat, score) = game.try_word(&library, "cat").unwrap();
        // 3 + 1 + 1, and 10.
        assert_eq!(score, 15);
        assert!(game.try_word(&library, "zoo").is_err());
        assert_eq!(game.score_again(&library, &vec![cat; 6]), 90);
    }
}
