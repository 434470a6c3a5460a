//! The daily dungeon: its plan, and what is in each room. All of it follows from one seed.

pub mod course;
mod health;
pub mod layout;
mod legs;
pub mod look;
pub mod plan;
pub mod puzzle;
pub mod records;
mod room;
pub mod schedule;
mod shuttle;
mod trail;
mod waves;

pub use health::Health;
pub use legs::Legs;
pub use room::{Depth, Doorway, Floorplan, Height, Order, Side, Tile};
pub use shuttle::{Shuttle, Spot};
pub use trail::{Bookmark, Split, Trail};
pub use waves::Wave;

use crate::input::Seat;
use crate::seed::Seed;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PuzzleKind {
    Braziers,
    Plates,
    Runes,
    Blocks,
}

impl PuzzleKind {
    pub const ALL: [Self; 4] = [Self::Braziers, Self::Plates, Self::Runes, Self::Blocks];
}

/// How much of a dungeon a run is. A single room is entered by one door and cleared by another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outing {
    #[default]
    Whole,
    Course,
    Puzzle(PuzzleKind),
    /// One room of the seed's plan, with its locks open.
    Room(plan::RoomId),
    /// The plan's first fight.
    Fight,
    Boss,
}

/// It changes hearts and fights, and never the layout.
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

/// How many heroes a room is built for: 1 to 4.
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loadout {
    pub outing: Outing,
    /// How many set out.
    pub party: PartySize,
    pub difficulty: Difficulty,
    /// Where a whole dungeon goes on, if it was left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resume: Option<Bookmark>,
}

impl Loadout {
    /// What two runs must share for their times to be compared. `None` for one that was resumed.
    pub fn terms(&self, seed: Seed) -> Option<String> {
        let (difficulty, party) = (self.difficulty.name(), self.party.get());
        (self.resume.is_none())
            .then(|| format!("{} {difficulty} {party} {:?}", seed.0, self.outing))
    }
}
