//! What a party sets out to do.

use crate::plan::RoomId;
use crate::room::PuzzleKind;
use crate::trail::Bookmark;
use rules::loadout::LoadoutPart;
use rules::party::{Difficulty, PartySize};
use rules::run::Setup;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};

/// How much of a dungeon a run is. A single room is entered by one door and cleared by another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outing {
    #[default]
    Whole,
    Course,
    Puzzle(PuzzleKind),
    /// One room of the seed's plan, with its locks open.
    Room(RoomId),
    /// The plan's first fight.
    Fight,
    Boss,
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

impl LoadoutPart for Loadout {
    const KEY: &'static str = "dungeon";
}

impl Loadout {
    /// It is read afresh each time.
    pub fn of(setup: &Setup) -> Self {
        setup.loadout.get()
    }

    pub fn setup(&self, seed: Seed) -> Setup {
        Setup {
            seed,
            loadout: rules::loadout::Loadout::of(self),
        }
    }

    /// What two runs must share for their times to be compared. `None` for one that was resumed.
    pub fn terms(&self, seed: Seed) -> Option<String> {
        let (difficulty, party) = (self.difficulty.name(), self.party.get());
        (self.resume.is_none())
            .then(|| format!("{} {difficulty} {party} {:?}", seed.0, self.outing))
    }
}
