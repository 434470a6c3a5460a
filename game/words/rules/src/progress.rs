//! What the save keeps of Wordsmith, and what a run starts from.

use super::{Game, Phase, Played};
use rules::level::LevelKey;
use rules::loadout::LoadoutPart;
use rules::perk::PerkId;
use rules::save::SavePart;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WordsLoadout {
    /// The run to go on with.
    pub resume: Option<Box<Game>>,
    /// The words of the player's own list that the run needs.
    pub own_words: BTreeSet<String>,
}

impl LoadoutPart for WordsLoadout {
    const KEY: &'static str = "words";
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
pub enum WordsChange {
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

impl SavePart for Progress {
    const KEY: &'static str = "words";
    const VERSION: u64 = 3;

    type Change = WordsChange;

    fn levels(&self) -> Vec<LevelKey> {
        self.bests.keys().chain(self.left.keys()).cloned().collect()
    }

    fn has_found(&self, perk: &PerkId) -> bool {
        self.found.contains(perk)
    }

    fn apply(&mut self, change: &WordsChange) {
        match change {
            WordsChange::Speed(speed) => self.speed = *speed,
            WordsChange::Moved(level, game) if game.is_over() => {
                self.left.remove(level);
                self.bests.entry(level.clone()).or_default().note(game);
            }
            WordsChange::Moved(level, game) => {
                let owned = game.modifiers.iter().chain(&game.upgrades);
                (self.found).extend(owned.map(|perk| &perk.id).chain(&game.offers).cloned());
                self.left.insert(level.clone(), (**game).clone());
            }
        }
    }
}
