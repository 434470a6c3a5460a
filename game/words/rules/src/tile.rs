//! Letters and tiles.

use rules::perk::{AssetError, Numbers, Value};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A to Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Letter(u8);

impl Letter {
    /// In either case.
    pub fn of(letter: char) -> Option<Self> {
        (letter.is_ascii_alphabetic()).then(|| Self(letter.to_ascii_lowercase() as u8 - b'a'))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..26).map(Self)
    }

    /// From 0 for A.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// In lower case.
    pub fn char(self) -> char {
        char::from(b'a' + self.0)
    }

    /// A, E, I, O or U.
    pub fn is_vowel(self) -> bool {
        matches!(self.char(), 'a' | 'e' | 'i' | 'o' | 'u')
    }

    /// After Z comes A.
    #[must_use]
    pub fn next(self) -> Self {
        Self((self.0 + 1) % 26)
    }
}

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        Self::of(letter).ok_or("a letter is one of A to Z")
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        letter.char()
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.char().to_ascii_uppercase().fmt(f)
    }
}

/// A perk's own letters: at least one, and in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters(String);

impl Letters {
    pub fn parse(text: &str) -> Option<Self> {
        let is_sound =
            (1..=26).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphabetic());
        is_sound.then(|| Self(text.to_ascii_lowercase()))
    }

    /// In lower case.
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = Letter> + '_ {
        self.0.chars().filter_map(Letter::of)
    }

    pub fn has(&self, letter: Letter) -> bool {
        self.0.contains(letter.char())
    }
}

impl Value for Letters {
    fn read(numbers: &mut Numbers, _: &'static str) -> Result<Self, AssetError> {
        Self::parse(numbers.letters()).ok_or(AssetError::BadLetters)
    }
}

/// What each does is in [`Rules`](super::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Special {
    /// Earns coins.
    Gold,
    /// Multiplies its own points.
    Emerald,
    /// Multiplies the word that it ends.
    Ruby,
    /// Multiplies its own points by more, and may shatter.
    Glass,
    /// Stands for any letter.
    Wild,
}

impl Special {
    pub const ALL: [Self; 5] = [
        Self::Gold,
        Self::Emerald,
        Self::Ruby,
        Self::Glass,
        Self::Wild,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TileId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub id: TileId,
    /// In a word, a wild tile has the letter that it stands for.
    pub letter: Letter,
    pub special: Option<Special>,
    /// Points on top of its letter's.
    pub bonus: u32,
}

impl Tile {
    pub fn is(self, special: Special) -> bool {
        self.special == Some(special)
    }

    pub fn is_vowel(self) -> bool {
        self.letter.is_vowel()
    }

    pub fn raise(&mut self, points: u64) {
        self.bonus = self
            .bonus
            .saturating_add(points.try_into().unwrap_or(u32::MAX));
    }
}

/// One tile of the word being spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    pub tile: TileId,
    /// `None` for a wild tile that was clicked: it becomes whatever makes a word.
    pub letter: Option<Letter>,
}
