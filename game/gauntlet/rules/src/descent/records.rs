//! The Descent's part of the save.

use rules::day::Day;
use rules::level::LevelKey;
use rules::run::Aid;
use rules::save::SavePart;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinishedDescent {
    pub level: LevelKey,
    /// `Some` if it was a day's corridor.
    pub day: Option<Day>,
    pub depth: u32,
    pub aid: Aid,
}

/// A level's bests, in metres.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Depths {
    pub best: u32,
    pub days: BTreeMap<Day, u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    pub runs: u64,
    pub depths: BTreeMap<LevelKey, Depths>,
    pub assisted_depths: BTreeMap<LevelKey, Depths>,
}

impl Records {
    /// Of one day, or else of all runs. `None` until there has been such a run.
    pub fn best(&self, level: &LevelKey, day: Option<Day>, aid: Aid) -> Option<u32> {
        let depths = aid.pick(&self.depths, &self.assisted_depths).get(level)?;
        day.map_or(Some(depths.best), |day| depths.days.get(&day).copied())
    }

    /// In any level that counts, assisted or not.
    pub fn deepest(&self, counts: impl Fn(&LevelKey) -> bool) -> u32 {
        let all = self.depths.iter().chain(&self.assisted_depths);
        let bests = all.filter_map(|(level, it)| counts(level).then_some(it.best));
        bests.max().unwrap_or(0)
    }
}

impl SavePart for Records {
    const KEY: &'static str = "descent";
    const VERSION: u64 = 1;

    type Change = FinishedDescent;

    fn apply(&mut self, run: &FinishedDescent) {
        self.runs = self.runs.saturating_add(1);
        let levels = run.aid.pick(&mut self.depths, &mut self.assisted_depths);
        let depths = levels.entry(run.level.clone()).or_default();
        depths.best = depths.best.max(run.depth);
        if let Some(day) = run.day {
            let best = depths.days.entry(day).or_default();
            *best = run.depth.max(*best);
        }
    }
}
