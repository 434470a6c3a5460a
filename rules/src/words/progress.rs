//! What the save keeps of Wordsmith, and what a run starts from.

use super::{Game, Phase, Played};
use crate::level::LevelKey;
use crate::perk::PerkId;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loadout {
    /// The run to go on with.
    pub resume: Option<Box<Game>>,
    /// The words of the player's own list that the run needs.
    pub own_words: BTreeSet<String>,
}

impl Loadout {
    pub fn is_base(&self) -> bool {
        *self == Self::default()
    }
}

/// How fast scoring is played out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    #[default]
    Normal,
    Fast,
    Fastest,
}

impl Speed {
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Normal => Self::Fast,
            Self::Fast => Self::Fastest,
            Self::Fastest => Self::Normal,
        }
    }
}

/// Over the runs of one level that were played to an ending.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bests {
    pub runs: u64,
    pub wins: u64,
    pub round: u64,
    pub points: u64,
    pub word: Option<Played>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Every perk that has been on offer.
    pub found: BTreeSet<PerkId>,
    pub bests: BTreeMap<LevelKey, Bests>,
    /// Each level's unfinished run, as its latest move left it.
    pub left: BTreeMap<LevelKey, Game>,
    pub speed: Speed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// A run as a move has left it.
    Moved(LevelKey, Box<Game>),
    Speed(Speed),
}

impl Game {
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// The earliest of those that scored most.
    pub fn best_word(&self) -> Option<&Played> {
        (self.table.history.iter().rev()).max_by_key(|played| played.score)
    }
}

impl Bests {
    fn note(&mut self, game: &Game) {
        self.runs = self.runs.saturating_add(1);
        self.wins = self.wins.saturating_add((game.phase == Phase::Won).into());
        self.round = self.round.max(game.table.round.number);
        self.points = self.points.max(game.table.tally.points);
        let words = game
            .best_word()
            .cloned()
            .into_iter()
            .chain(self.word.take());
        self.word = words.max_by_key(|played| played.score);
    }
}

impl Progress {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Speed(speed) => self.speed = *speed,
            Change::Moved(level, game) if game.is_over() => {
                self.left.remove(level);
                self.bests.entry(level.clone()).or_default().note(game);
            }
            Change::Moved(level, game) => {
                let owned = game.modifiers.iter().chain(&game.upgrades);
                (self.found).extend(owned.map(|perk| &perk.id).chain(&game.offers).cloned());
                self.left.insert(level.clone(), (**game).clone());
            }
        }
    }
}
