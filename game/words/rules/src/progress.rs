//! What the save keeps of Wordsmith, and what a run starts from.

use super::{Ascent, Climb, Daily, Endless, Game, Ladder, Phase, Played, Terms};
use rules::level::LevelKey;
use rules::loadout::LoadoutPart;
use rules::perk::PerkId;
use rules::save::SavePart;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WordsLoadout {
    /// The run to go on with.
    pub resume: Option<Box<Game>>,
    /// The words of the player's own list that the run needs.
    pub own_words: BTreeSet<String>,
    /// Those of a new run. One that goes on has its own.
    #[serde(skip_serializing_if = "Terms::is_plain")]
    pub terms: Terms,
    /// How the run goes on, if it has been won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endless: Option<Endless>,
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

/// Over the runs of one level that were played to an ending, apart from daily runs and endless
/// rounds.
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
    pub climbs: BTreeMap<LevelKey, Climb>,
    /// Each level's latest win, until it goes on into the endless rounds.
    pub won: BTreeMap<LevelKey, Game>,
    pub daily: Daily,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WordsChange {
    /// A run as a move has left it.
    Moved(LevelKey, Box<Game>),
    Speed(Speed),
    /// The ids of the rung and the bag for a level's next runs.
    Chose(LevelKey, [String; 2]),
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
    pub fn ascent<'a>(&'a self, ladder: &'a Ladder, level: Option<&LevelKey>) -> Ascent<'a> {
        static UNTRIED: Climb = Climb {
            won: BTreeMap::new(),
            chosen: [String::new(), String::new()],
            endless_round: 0,
        };
        Ascent {
            ladder,
            climb: level.and_then(|it| self.climbs.get(it)).unwrap_or(&UNTRIED),
            wins: level
                .and_then(|it| self.bests.get(it))
                .map_or(0, |it| it.wins),
        }
    }

    fn climb(&mut self, level: &LevelKey) -> &mut Climb {
        self.climbs.entry(level.clone()).or_default()
    }

    fn note(&mut self, level: &LevelKey, game: &Game) {
        let owned = game.modifiers.iter().chain(&game.upgrades);
        (self.found).extend(owned.map(|perk| &perk.id).chain(&game.offers).cloned());
        if game.phase == Phase::Won {
            self.won.insert(level.clone(), game.clone());
        }
        if let Some(day) = game.terms.day {
            return self.daily.note(day, game);
        }
        match game.is_over() {
            true => self.left.remove(level),
            false => self.left.insert(level.clone(), game.clone()),
        };
        if game.terms.endless.is_some() {
            // A day's run may have been won since this one was.
            if (self.won.get(level)).is_some_and(|won| {
                won.seed == game.seed && game.table.history.starts_with(&won.table.history)
            }) {
                self.won.remove(level);
            }
            let furthest = &mut self.climb(level).endless_round;
            *furthest = game.table.round.number.max(*furthest);
        } else if game.is_over() {
            self.bests.entry(level.clone()).or_default().note(game);
            if game.phase == Phase::Won {
                let [rung, bag] = game.terms.ids().map(String::from);
                self.climb(level).won.entry(rung).or_default().insert(bag);
            }
        }
    }
}

impl SavePart for Progress {
    const KEY: &'static str = "words";
    const VERSION: u64 = 4;

    type Change = WordsChange;

    /// Until version 4 there was only the first rung and the first bag, so each win was on those.
    fn migrate(_version: u64, part: &mut Value) -> Option<()> {
        let climb = Climb {
            won: [(String::new(), [String::new()].into())].into(),
            ..Climb::default()
        };
        let bests = part.get("bests")?.as_object()?.iter();
        let won = bests.filter(|(_, bests)| bests["wins"].as_u64() > Some(0));
        let climbs = Value::from_iter(won.map(|(level, _)| (level.clone(), json!(climb))));
        let added = [
            ("climbs", climbs),
            ("won", json!({})),
            ("daily", json!(Daily::default())),
        ];
        (part.as_object_mut()?).extend(added.map(|(key, value)| (key.to_owned(), value)));
        Some(())
    }

    fn levels(&self) -> Vec<LevelKey> {
        self.bests.keys().chain(self.left.keys()).cloned().collect()
    }

    fn has_found(&self, perk: &PerkId) -> bool {
        self.found.contains(perk)
    }

    fn apply(&mut self, change: &WordsChange) {
        match change {
            WordsChange::Speed(speed) => self.speed = *speed,
            WordsChange::Chose(level, ids) => self.climb(level).chosen.clone_from(ids),
            WordsChange::Moved(level, game) => self.note(level, game),
        }
    }
}
