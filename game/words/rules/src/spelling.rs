//! Putting a word together, and deciding whether it is one.

use super::{
    Dictionary, Effect, Game, Letter, Library, Pick, Refusal, Source, Special, Tile, Word,
};
use rules::perk::{Fired, Subject};

/// After so many hands with no word, tiles are turned wild until there is one.
const MOST_REDRAWS: usize = 20;

/// Why what was spelled counts.
pub(super) struct Reading {
    /// As a list has it.
    pub entry: String,
    /// The modifier that reads it so, if it needs one.
    pub reader: Option<Fired>,
}

impl Game {
    fn can_pick(&self, tile: Tile) -> bool {
        let uses = |id| self.draft.iter().filter(|pick| pick.tile == id).count();
        let reused = self
            .table
            .hand
            .iter()
            .filter(|tile| uses(tile.id) > 1)
            .count();
        uses(tile.id) == 0 || uses(tile.id) == 1 && (reused as u64) < self.table.rules.reuses
    }

    fn push(&mut self, pick: Pick) -> Result<(), Refusal> {
        if self.draft.len() as u64 >= super::Rules::MOST_TILES {
            return Err(Refusal::TooLong(self.table.rules.longest_word));
        }
        self.draft.push(pick);
        Ok(())
    }

    /// Takes the best tile with that letter; or else a stand-in, a second use, or a wild one.
    pub(super) fn type_letter(&mut self, letter: Letter) -> Result<(), Refusal> {
        let rules = &self.table.rules;
        let fitness = |tile: Tile| {
            let is_fresh = self.draft.iter().all(|pick| pick.tile != tile.id);
            let rank = match () {
                () if tile.is(Special::Wild) => u8::from(is_fresh),
                () if tile.letter == letter => 2 + 3 * u8::from(is_fresh),
                () if rules.stand_ins.contains(&(tile.letter, letter)) => 2 + u8::from(is_fresh),
                () => return None,
            };
            Some((rank, tile.special.is_some(), tile.bonus))
        };
        let tiles = self
            .table
            .hand
            .iter()
            .rev()
            .copied()
            .filter(|&tile| self.can_pick(tile));
        let best = tiles
            .filter_map(|tile| Some((fitness(tile)?, tile)))
            .max_by_key(|&(fitness, _)| fitness);
        let (_, tile) = best.ok_or(Refusal::NoTile(letter))?;
        self.push(Pick {
            tile: tile.id,
            letter: Some(letter),
        })
    }

    /// Takes a tile out of the word again if it cannot be added.
    pub(super) fn pick(&mut self, slot: u8) -> Result<(), Refusal> {
        let &tile = self
            .table
            .hand
            .get(usize::from(slot))
            .ok_or(Refusal::NothingThere)?;
        if !self.can_pick(tile) {
            self.draft.retain(|pick| pick.tile != tile.id);
            return Ok(());
        }
        self.push(Pick {
            tile: tile.id,
            letter: (!tile.is(Special::Wild)).then_some(tile.letter),
        })
    }

    /// The word that has been spelled, and the modifier that makes it one if it needs that.
    pub fn read_draft(&self, library: &Library) -> Result<(Word, Option<Fired>), Refusal> {
        let (word, reading) = self.spelled_word(library)?;
        Ok((word, reading.reader))
    }

    pub(super) fn spelled_word(&self, library: &Library) -> Result<(Word, Reading), Refusal> {
        let (rules, length) = (&self.table.rules, self.draft.len() as u64);
        if length < rules.shortest_word {
            return Err(Refusal::TooShort(rules.shortest_word));
        } else if length > rules.longest_word {
            return Err(Refusal::TooLong(rules.longest_word));
        }
        let pattern: Vec<_> = self.draft.iter().map(|pick| pick.letter).collect();
        let spelled: String = pattern
            .iter()
            .map(|letter| letter.map_or('?', Letter::char))
            .collect();
        let read_in = |dictionary: &Dictionary| {
            let entry = (dictionary.has(&spelled).then(|| spelled.clone()))
                .or_else(|| self.filled_in(dictionary, &pattern));
            match entry {
                Some(entry) => Some((
                    entry.clone(),
                    Reading {
                        entry,
                        reader: None,
                    },
                )),
                None => Some((
                    spelled.clone(),
                    self.reading_of(library, dictionary, &spelled)?,
                )),
            }
        };
        let (text, reading) = (read_in(&library.dictionary)
            .or_else(|| read_in(&library.own_words)))
        .ok_or_else(|| Refusal::NotAWord(spelled.to_uppercase()))?;
        let tiles = self.draft.iter().zip(text.chars()).map(|(pick, letter)| {
            let &tile = self.table.hand.iter().find(|tile| tile.id == pick.tile)?;
            Some(Tile {
                letter: Letter::of(letter)?,
                ..tile
            })
        });
        let word = tiles.collect::<Option<_>>().and_then(Word::of);
        Ok((word.ok_or(Refusal::NothingThere)?, reading))
    }

    /// With its clicked wild tiles and stand-ins as whatever makes a word.
    fn filled_in(&self, dictionary: &Dictionary, pattern: &[Option<Letter>]) -> Option<String> {
        let stand_ins = &self.table.rules.stand_ins;
        let stands_in = |letter: &Letter| stand_ins.iter().any(|(from, _)| from == letter);
        let open: Vec<_> = pattern
            .iter()
            .map(|letter| letter.filter(|letter| !stands_in(letter)))
            .collect();
        let fits = |(wanted, own): (&Option<Letter>, Letter)| {
            wanted.is_none_or(|wanted| wanted == own || stand_ins.contains(&(wanted, own)))
        };
        if !open.contains(&None) {
            return None;
        }
        let mut words = dictionary.matching(&open);
        words
            .find(|word| {
                pattern
                    .iter()
                    .zip(word.chars().filter_map(Letter::of))
                    .all(fits)
            })
            .map(str::to_owned)
    }

    fn reading_of(
        &self,
        library: &Library,
        dictionary: &Dictionary,
        spelled: &str,
    ) -> Option<Reading> {
        if spelled.contains('?') {
            return None;
        }
        let modifiers = self.modifiers.iter().enumerate();
        modifiers
            .filter(|&(slot, _)| !self.table.is_muted(slot))
            .find_map(|(slot, perk)| {
                let readings = library.script(&perk.id)?.readings(spelled);
                let entry = readings.into_iter().find(|word| dictionary.has(word))?;
                let id = perk.id.clone();
                Some(Reading {
                    entry,
                    reader: Some(Fired { id, slot }),
                })
            })
    }

    /// The words that the hand spells as it stands, with no help from perks.
    pub fn words_in_hand<'a>(
        &self,
        dictionary: &'a Dictionary,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let (hand, rules) = (self.table.hand.iter(), &self.table.rules);
        let tiles: Vec<_> = hand
            .map(|tile| (!tile.is(Special::Wild)).then_some(tile.letter))
            .collect();
        dictionary.spellable(&tiles, rules.shortest_word..=rules.longest_word)
    }

    /// Fills the hand, and redraws it free for as long as it has no word. The player's own words
    /// play no part in that, so that a run replays without the list.
    pub(super) fn deal(&mut self, library: &Library) {
        self.table.fill_hand();
        // No hand would do, and every tile would end up wild.
        if library.dictionary.words().len() == 0 {
            return;
        }
        let first = self.table.effects_so_far();
        for attempt in 0..MOST_REDRAWS + self.table.hand.len() {
            if self.words_in_hand(&library.dictionary).next().is_some() {
                break;
            }
            self.draft.clear();
            if attempt == 0 {
                self.table.record(Effect::Rule);
            }
            match attempt.checked_sub(MOST_REDRAWS) {
                None => {
                    self.table.spent.append(&mut self.table.hand);
                    self.table.fill_hand();
                }
                Some(slot) => self
                    .table
                    .hand
                    .iter_mut()
                    .skip(slot)
                    .take(1)
                    .for_each(|tile| tile.special = Some(Special::Wild)),
            }
        }
        self.table.blame(first, &Source::FreeRedraw);
    }
}
