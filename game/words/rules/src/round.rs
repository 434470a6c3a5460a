//! One round, and its twist.

use super::{Letter, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Twist {
    LongWords,
    ShortWords,
    MuteVowels,
    FlatLetters,
    NoRefreshes,
    SmallHand,
    OnePlayFewer,
    FirstModifierOff,
}

impl Twist {
    pub const ALL: [Self; 8] = [
        Self::LongWords,
        Self::ShortWords,
        Self::MuteVowels,
        Self::FlatLetters,
        Self::NoRefreshes,
        Self::SmallHand,
        Self::OnePlayFewer,
        Self::FirstModifierOff,
    ];

    /// Its name, and what it does.
    pub fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::LongWords => ("The Scroll", "Words need five letters or more."),
            Self::ShortWords => ("The Telegram", "Words have five letters at most."),
            Self::MuteVowels => ("The Mumble", "Vowels are worth nothing."),
            Self::FlatLetters => ("The Leveller", "Every letter is worth one point."),
            Self::NoRefreshes => ("The Drought", "You start with no refreshes."),
            Self::SmallHand => ("The Pinch", "Your hand has three tiles fewer."),
            Self::OnePlayFewer => ("The Deadline", "You have one play fewer."),
            Self::FirstModifierOff => ("The Censor", "Your first modifier is silent."),
        }
    }

    pub(super) fn bend(self, rules: &mut Rules) {
        match self {
            Self::LongWords => rules.shortest_word = 5,
            Self::ShortWords => rules.longest_word = 5,
            Self::MuteVowels => (Letter::all().filter(|letter| letter.is_vowel()))
                .for_each(|vowel| rules.letter_points[vowel.index()] = 0),
            Self::FlatLetters => rules.letter_points = [1; 26],
            Self::NoRefreshes => rules.refreshes = 0,
            Self::SmallHand => rules.hand_size = rules.hand_size.saturating_sub(3),
            Self::OnePlayFewer => rules.plays = rules.plays.saturating_sub(1),
            Self::FirstModifierOff => {}
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoundKind {
    #[default]
    Plain,
    Twist(Twist),
    /// It cannot be lost, and pays coins for points.
    Bonus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    /// In lower case.
    pub word: String,
    pub score: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    /// From 1. A bonus round has the number of the round before it.
    pub number: u64,
    pub kind: RoundKind,
    pub target: u64,
    pub score: u64,
    /// What is left. While a word is scored, its own play has gone.
    pub plays: u64,
    pub refreshes: u64,
    pub refreshes_used: u64,
    /// How many words it has had.
    pub words: u64,
    /// Since the last play.
    pub has_refreshed: bool,
}
