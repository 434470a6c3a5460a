//! How many play, and how hard it is for them.

use crate::input::Seat;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Relaxed,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Relaxed, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        self.pick(["relaxed", "normal", "hard"])
    }

    pub fn title(self) -> &'static str {
        self.pick(["Relaxed", "Normal", "Hard"])
    }

    /// Out of one value for each difficulty, the easiest first.
    pub fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

/// How many heroes set out: 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct PartySize(u8);

impl PartySize {
    pub const ALONE: Self = Self(1);
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];

    pub fn seats(self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().take(self.0.into())
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for PartySize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            1 => f.write_str("solo"),
            heroes => write!(f, "{heroes} players"),
        }
    }
}

impl Default for PartySize {
    fn default() -> Self {
        Self::ALONE
    }
}

impl From<PartySize> for u8 {
    fn from(party: PartySize) -> Self {
        party.0
    }
}

impl TryFrom<u8> for PartySize {
    type Error = &'static str;

    fn try_from(heroes: u8) -> Result<Self, Self::Error> {
        (1..=4)
            .contains(&heroes)
            .then_some(Self(heroes))
            .ok_or("a party has 1 to 4 heroes")
    }
}
