//! What stays of a run: the fewest slides for each level.

use crate::penguin::Penguin;
use rules::save::{Change, Save, SaveFormat, SavePart};
use rules::{level::LevelKey, run::Outcome};
use serde::{Deserialize, Serialize};
use shell::presented::{Keeper, LevelRecord};
use shell::showing::Showing;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Bests {
    slides: BTreeMap<LevelKey, u32>,
}

impl SavePart for Bests {
    const KEY: &'static str = "floe";
    const VERSION: u64 = 1;

    /// A clear.
    type Change = (LevelKey, u32);

    fn apply(&mut self, (level, slides): &Self::Change) {
        let best = self.slides.entry(level.clone()).or_insert(*slides);
        *best = *slides.min(best);
    }
}

pub struct BestsKeeper;

impl Keeper for BestsKeeper {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<Bests>()
    }

    fn record(&self, save: &Save, level: &LevelKey) -> LevelRecord {
        match save.part::<Bests>().slides.get(level) {
            Some(slides) => LevelRecord::new(format!("Fewest slides: {slides}"), true),
            None => LevelRecord::new("Not cleared yet", false),
        }
    }

    /// A run that a designer has tuned sets no record.
    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let trip = &Penguin::of(showing.graph).ok()?.1.trip;
        let counts = trip.outcome == Some(Outcome::Cleared) && !showing.run.is_tuned();
        counts.then(|| Change::of::<Bests>(&(showing.level.clone(), trip.slides)))
    }
}
