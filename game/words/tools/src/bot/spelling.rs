//! Finding a word, and deciding between playing it and refreshing around it.

use super::{Player, Skill};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::cmp::Reverse;
use words_rules::{Dictionary, Game, Library, Move, Special, Word};

/// A person's chance of seeing a word that they know, by its length. Longer words get the last.
const NOTICING: [f64; 9] = [0.1, 0.1, 0.1, 0.08, 0.06, 0.04, 0.025, 0.015, 0.01];
/// A person weighs no more words than this, however many a wild tile allows.
const MOST_WEIGHED: usize = 20;
/// A person misjudges a word's score by up to so many percent.
const MISJUDGING: u64 = 25;
/// So many of the best words are played about with, in case a modifier bends the spelling.
const VARIED: usize = 3;
/// A tile that stands in for more letters than this is searched with as a wild one.
const AS_GOOD_AS_WILD: usize = 12;
const REMEMBERED: usize = 8;

impl Player {
    pub(super) fn spell(&mut self, game: &Game, library: &Library) -> Vec<Move> {
        let Some((word, score)) = self.best_word(game, library) else {
            let can_refresh = game.table.round().refreshes > 0;
            return vec![if can_refresh {
                Move::Refresh
            } else {
                Move::Pass
            }];
        };
        if let Some(refresh) = refresh_around(game, &word, score) {
            self.kept_word = Some(word.text().into());
            return refresh;
        }
        let moves = word.letters().map(Move::Type).chain([Move::Play]).collect();
        if self.latest_words.len() == REMEMBERED {
            self.latest_words.remove(0);
        }
        self.latest_words.push(word);
        self.has_upgraded = false;
        moves
    }

    fn best_word(&mut self, game: &Game, library: &Library) -> Option<(Word, u64)> {
        let weigh = |text: &str| game.try_word(library, text).ok();
        let skill = self.skill.clone();
        let known = match &skill {
            Skill::Strong => &library.dictionary,
            Skill::Human(known) => known,
        };
        let mut seen = within_reach(game, known);
        let mut most = usize::MAX;
        if !self.is_strong() {
            let chance = |word: &str| NOTICING[word.len().min(NOTICING.len() - 1)];
            seen.retain(|word| self.whims.random_bool(chance(word)));
            seen.shuffle(&mut self.whims);
            most = MOST_WEIGHED;
        }
        let kept = self.kept_word.take();
        let seen = kept.as_deref().into_iter().chain(seen);
        let mut weighed: Vec<_> = seen.filter_map(weigh).take(most).collect();
        if weighed.is_empty() {
            // Whoever stares at a hand for long enough finds something short.
            return weigh(game.words_in_hand(known).min_by_key(|word| word.len())?);
        }
        weighed.sort_by_key(|&(_, score)| Reverse(score));
        let mut bent = Vec::new();
        for (word, _) in weighed.iter().take(VARIED) {
            let other = weighed.choose(&mut self.whims).map(|(word, _)| word)?;
            let variations = self.variations(game, word, other.text()).into_iter();
            let readable = variations.filter(|text| has_reading(game, library, text));
            bent.extend(readable.filter_map(|text| weigh(&text)));
        }
        let error = if self.is_strong() { 0 } else { MISJUDGING };
        (weighed.into_iter().chain(bent)).min_by_key(|&(_, score)| {
            Reverse(score * self.whims.random_range(100 - error..=100 + error))
        })
    }

    /// Turned about, cut short, joined to another word, or with a spare tile worked in.
    fn variations(&mut self, game: &Game, word: &Word, other: &str) -> Vec<String> {
        let text = word.text();
        let cut = self.whims.random_range(0..text.len() as u32) as usize;
        let (head, tail) = text.split_at(cut);
        let mut swapped: Vec<char> = text.chars().collect();
        swapped.swap(cut, cut.saturating_sub(1));
        let mut all = vec![
            text.chars().rev().collect(),
            swapped.into_iter().collect(),
            format!("{tail}{head}"),
            format!("{}{}", &text[1..], &text[..1]),
            format!("{head}{}", &tail[1..]),
            format!("{text}{other}"),
        ];
        for slot in spare_slots(game, word) {
            let spare = game.table.hand()[slot].letter.char();
            let double = text.find(spare).unwrap_or(cut);
            all.extend([
                format!("{text}{spare}"),
                format!("{spare}{text}"),
                format!("{}{spare}{}", &text[..double], &text[double..]),
                format!("{head}{spare}{}", &tail[1..]),
            ]);
        }
        all
    }
}

/// Every word that the hand spells, and some that it does not if a modifier lends it letters.
fn within_reach<'a>(game: &Game, known: &'a Dictionary) -> Vec<&'a str> {
    let (hand, rules) = (game.table.hand(), game.table.rules());
    let mut letters = Vec::new();
    for tile in hand {
        let stand_ins = (rules.stand_ins.iter()).filter(|&&(from, _)| from == tile.letter);
        let is_wild = tile.is(Special::Wild) || stand_ins.clone().count() > AS_GOOD_AS_WILD;
        if !is_wild {
            letters.extend(stand_ins.map(|&(_, to)| Some(to)));
        }
        let own = (!is_wild).then_some(tile.letter);
        letters.extend(std::iter::repeat_n(own, 1 + usize::from(rules.reuses > 0)));
    }
    (known.spellable(&letters, rules.shortest_word..=rules.longest_word)).collect()
}

fn has_reading(game: &Game, library: &Library, text: &str) -> bool {
    (game.modifiers.iter())
        .filter_map(|perk| library.script(&perk.id))
        .any(|script| !script.readings(text).is_empty())
}

/// Where the tiles are that the word leaves in the hand.
fn spare_slots(game: &Game, word: &Word) -> Vec<usize> {
    let hand = game.table.hand();
    (0..hand.len())
        .filter(|&slot| word.tiles().iter().all(|own| own.id != hand[slot].id))
        .collect()
}

/// Swaps what the word does not need, if that is free or words like it would miss the target.
fn refresh_around(game: &Game, word: &Word, score: u64) -> Option<Vec<Move>> {
    let (round, rules, hand) = (game.table.round(), game.table.rules(), game.table.hand());
    let mut spare = spare_slots(game, word);
    spare.retain(|&slot| !hand[slot].is(Special::Wild));
    let missing = round.target.saturating_sub(round.score);
    let is_behind = score.saturating_mul(round.plays) < missing;
    // It spreads its refreshes over its plays.
    let can_spare_one = round.refreshes >= round.plays || !round.has_refreshed;
    // A perk may hand refreshes back for ever.
    let has_had_enough = round.refreshes_used > rules.refreshes + rules.plays;
    if score >= missing || has_had_enough {
        return None;
    } else if !(is_behind && round.refreshes > 0 && can_spare_one) {
        let free = if round.has_refreshed {
            0
        } else {
            rules.free_refresh_tiles
        };
        spare.truncate(free as usize);
    }
    let picks = spare.iter().map(|&slot| Move::Pick(slot as u8));
    (!spare.is_empty()).then(|| picks.chain([Move::Refresh]).collect())
}
