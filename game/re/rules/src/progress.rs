//! Medals, scores, and /re/'s part of the save.

use crate::explored::{Explored, Visit};
use crate::journey::Journey;
use rules::level::LevelKey;
pub use rules::medal::Medal;
use rules::run::Aid;
use rules::save::{SavePart, add_field};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A level's thresholds, in deaths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Par {
    pub gold: u32,
    pub silver: u32,
}

impl Par {
    /// Any clear earns a medal.
    pub fn medal(self, deaths: u32) -> Medal {
        match deaths {
            _ if deaths <= self.gold => Medal::Gold,
            _ if deaths <= self.silver => Medal::Silver,
            _ => Medal::Bronze,
        }
    }
}

/// A clear's score on the command line: 1000, less 10 for each death, plus any coins.
pub fn score(deaths: u32, coins: u64) -> u64 {
    1000u64
        .saturating_sub(10 * u64::from(deaths))
        .saturating_add(coins)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub deaths: u32,
    pub medal: Medal,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReChange {
    Travelled(LevelKey, Journey),
    Cleared(LevelKey, Best, Aid),
    /// The journey is dropped, and no record is set.
    StartedOver(LevelKey),
    Explored(LevelKey, Visit),
    All(Vec<ReChange>),
}

/// /re/'s part of the save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReProgress {
    pub bests: BTreeMap<LevelKey, Best>,
    pub assisted_bests: BTreeMap<LevelKey, Best>,
    pub journeys: BTreeMap<LevelKey, Journey>,
    pub explored: BTreeMap<LevelKey, Explored>,
}

impl ReProgress {
    pub fn journey(&self, level: &LevelKey) -> Journey {
        self.journeys.get(level).cloned().unwrap_or_default()
    }

    /// With the journey, which a save of version 3 has noted nowhere else.
    pub fn explored(&self, level: &LevelKey) -> Explored {
        let mut explored = self.explored.get(level).cloned().unwrap_or_default();
        let Journey {
            checkpoints, keys, ..
        } = self.journey(level);
        explored.add(&Visit {
            way: checkpoints,
            keys,
            ..Visit::default()
        });
        explored
    }

    pub fn best(&self, level: &LevelKey, aid: Aid) -> Option<Best> {
        (aid.pick(&self.bests, &self.assisted_bests).get(level)).copied()
    }
}

impl SavePart for ReProgress {
    const KEY: &'static str = "re";
    const VERSION: u64 = 4;
    const REQUIRED_SINCE: Option<u64> = Some(1);

    type Change = ReChange;

    fn apply(&mut self, change: &ReChange) {
        match change {
            ReChange::Travelled(level, journey) => {
                _ = self.journeys.insert(level.clone(), journey.clone())
            }
            ReChange::StartedOver(level) => _ = self.journeys.remove(level),
            ReChange::Explored(level, visit) => {
                self.explored.entry(level.clone()).or_default().add(visit);
            }
            ReChange::All(changes) => changes.iter().for_each(|it| self.apply(it)),
            ReChange::Cleared(level, result, aid) => {
                self.journeys.remove(level);
                let bests = aid.pick(&mut self.bests, &mut self.assisted_bests);
                let best = bests.entry(level.clone()).or_insert(*result);
                *best = Best {
                    deaths: best.deaths.min(result.deaths),
                    medal: best.medal.max(result.medal),
                };
            }
        }
    }

    /// Version 3 keeps assisted runs' records apart, and version 4 has sections and keepsakes.
    fn migrate(version: u64, part: &mut Value) -> Option<()> {
        if version < 3 {
            add_field(part, "assisted_bests", json!({}))?;
        }
        add_field(part, "explored", json!({}))
    }

    fn levels(&self) -> Vec<LevelKey> {
        self.bests
            .keys()
            .chain(self.journeys.keys())
            .cloned()
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn par_earns_gold() {
        let medals = [0, 5, 6, 10, 11].map(|deaths| {
            Par {
                gold: 5,
                silver: 10,
            }
            .medal(deaths)
        });
        assert_eq!(
            medals,
            [
                Medal::Gold,
                Medal::Gold,
                Medal::Silver,
                Medal::Silver,
                Medal::Bronze
            ]
        );
        assert_eq!(
            [score(0, 0), score(14, 2), score(u32::MAX, 0)],
            [1000, 862, 0]
        );
    }

    #[test]
    fn a_clear_ends_the_journey_and_a_worse_one_keeps_the_best() {
        let (mut progress, level) = (ReProgress::default(), LevelKey::of_path("a.rgs".as_ref()));
        progress.apply(&ReChange::Travelled(
            level.clone(),
            Journey {
                checkpoints: vec![Default::default()],
                deaths: 3,
                ..Journey::default()
            },
        ));
        assert_eq!(progress.journey(&level).deaths, 3);
        let best = Best {
            deaths: 5,
            medal: Medal::Gold,
        };
        for result in [
            best,
            Best {
                deaths: 30,
                medal: Medal::Bronze,
            },
        ] {
            progress.apply(&ReChange::Cleared(level.clone(), result, Aid::Unaided));
        }
        assert_eq!(
            (progress.bests[&level], progress.journey(&level)),
            (best, Journey::default())
        );
    }
}
