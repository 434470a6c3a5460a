//! The words that count.

use super::{Letter, Rules};
use std::ops::RangeInclusive;

/// In lower case, and in alphabetical order.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    words: Vec<Box<str>>,
    /// The letters of each, one to a bit.
    letter_sets: Vec<u32>,
}

impl<'a> FromIterator<&'a str> for Dictionary {
    /// Leaves out whatever no tiles could spell.
    fn from_iter<T: IntoIterator<Item = &'a str>>(words: T) -> Self {
        let mut words: Vec<Box<str>> = (words.into_iter().filter(|word| Self::can_hold(word)))
            .map(|word| word.to_ascii_lowercase().into())
            .collect();
        words.sort();
        words.dedup();
        let set = |word: &str| word.bytes().fold(0, |set, byte| set | 1 << (byte - b'a'));
        Self {
            letter_sets: words.iter().map(|word| set(word)).collect(),
            words,
        }
    }
}

impl Dictionary {
    pub(super) fn can_hold(word: &str) -> bool {
        (2..=Rules::MOST_TILES as usize).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
    }

    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter().map(|word| &**word)
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.binary_search_by(|own| (**own).cmp(word)).is_ok()
    }

    /// The words that fit a pattern, in which `None` is any letter.
    pub fn matching<'a>(&'a self, pattern: &'a [Option<Letter>]) -> impl Iterator<Item = &'a str> {
        self.words().filter(move |word| {
            word.len() == pattern.len()
                && (word.chars().zip(pattern))
                    .all(|(own, wanted)| wanted.is_none_or(|wanted| wanted.char() == own))
        })
    }

    /// The words that these tiles spell, in which `None` is a wild one.
    pub fn spellable(
        &self,
        tiles: &[Option<Letter>],
        lengths: RangeInclusive<u64>,
    ) -> impl Iterator<Item = &str> + use<'_> {
        let (mut counts, mut set) = ([0u32; 26], 0u32);
        for letter in tiles.iter().flatten() {
            counts[letter.index()] += 1;
            set |= 1 << letter.index();
        }
        let wilds = tiles.iter().filter(|tile| tile.is_none()).count() as u32;
        let near = self
            .words()
            .zip(&self.letter_sets)
            .filter(move |&(_, own)| (own & !set).count_ones() <= wilds);
        near.map(|(word, _)| word).filter(move |word| {
            let mut left = counts;
            let is_missing = |byte: &u8| {
                let left = &mut left[usize::from(byte - b'a')];
                std::mem::replace(left, left.saturating_sub(1)) == 0
            };
            lengths.contains(&(word.len() as u64))
                && word.bytes().filter(is_missing).count() as u32 <= wilds
        })
    }
}
