//! What stays of a run: the journey so far, and then a medal.

use crate::level::{self, ReLevel};
use crate::{lanterns, screens};
use re_rules::{Best, Journey, ReChange, ReProgress};
use rules::level::LevelKey;
use rules::loadout::Loadout;
use rules::run::Setup;
use rules::save::{Change, Save, SaveFormat};
use shell::presented::{Keeper, LevelRecord};
use shell::showing::Showing;

pub struct ReKeeper;

pub fn begins_afresh(setup: &Setup) -> bool {
    setup.loadout.get::<Journey>() == Journey::default()
}

fn kept(change: ReChange) -> Change {
    Change::of::<ReProgress>(&change)
}

impl Keeper for ReKeeper {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<ReProgress>()
    }

    fn record(&self, save: &Save, level: &LevelKey) -> LevelRecord {
        screens::record(save.part(), level)
    }

    fn loadout(&self, save: &Save, level: &LevelKey) -> Loadout {
        Loadout::of(&save.part::<ReProgress>().journey(level))
    }

    fn milestone(&self, showing: &Showing) -> Option<Change> {
        let (state, level) = (level::state(showing.graph).ok()?, showing.level.clone());
        let journey = Journey {
            aid: showing.run.aid(),
            ..state.journey.clone()
        };
        let saved = showing
            .save
            .part::<ReProgress>()
            .journeys
            .get(showing.level);
        let last_saved = saved.and_then(|saved| saved.checkpoints.last());
        let is_trapped = last_saved.is_some_and(|last| lanterns::is_out(showing.graph, last));
        // A race begins afresh, and must not cost the player a journey that has got further.
        let is_behind = saved
            .is_some_and(|saved| saved.checkpoints.len() > journey.checkpoints.len())
            && begins_afresh(showing.run.setup());
        if state.chances.is_in_doubt() || saved == Some(&journey) || is_behind && !is_trapped {
            return None;
        }
        match journey.checkpoints.is_empty() {
            true => is_trapped.then(|| kept(ReChange::StartedOver(level))),
            false => Some(kept(ReChange::Travelled(level, journey))),
        }
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let level = ReLevel::of(showing.graph).ok()?;
        let deaths = level.journey().deaths;
        let best = Best {
            deaths,
            medal: level.par().medal(deaths),
        };
        match (level.is_cleared(), showing.run.is_tuned()) {
            (false, _) => self.milestone(showing),
            (true, true) => self.start_over(showing.level),
            (true, false) => Some(kept(ReChange::Cleared(
                showing.level.clone(),
                best,
                showing.run.aid(),
            ))),
        }
    }

    fn start_over(&self, level: &LevelKey) -> Option<Change> {
        Some(kept(ReChange::StartedOver(level.clone())))
    }
}
