//! What stays of a run: the journey so far, its sections and keepsakes, and then a medal.

use crate::level::{self, ReLevel};
use crate::{lanterns, screens};
use re_rules::{Best, Explored, Journey, ReChange, ReProgress, Visit};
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
        with_news(showing, travelled(showing))
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let (level, key) = (ReLevel::of(showing.graph).ok()?, showing.level.clone());
        let deaths = level.journey().deaths;
        let best = Best {
            deaths,
            medal: level.par().medal(deaths),
        };
        let is_cleared = level.is_cleared() && !level.journey().is_alone;
        let change = match (is_cleared, showing.run.is_tuned()) {
            (false, _) => travelled(showing),
            (true, true) => Some(ReChange::StartedOver(key)),
            (true, false) => Some(ReChange::Cleared(key, best, showing.run.aid())),
        };
        with_news(showing, change)
    }

    fn start_over(&self, level: &LevelKey) -> Option<Change> {
        Some(kept(ReChange::StartedOver(level.clone())))
    }
}

/// A run of one section leaves the journey alone.
fn travelled(showing: &Showing) -> Option<ReChange> {
    let (state, level) = (level::state(showing.graph).ok()?, showing.level.clone());
    if state.journey.is_alone {
        return None;
    }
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
    let is_behind = saved.is_some_and(|saved| saved.checkpoints.len() > journey.checkpoints.len())
        && begins_afresh(showing.run.setup());
    if state.chances.is_in_doubt() || saved == Some(&journey) || is_behind && !is_trapped {
        return None;
    }
    match journey.checkpoints.is_empty() {
        true => is_trapped.then_some(ReChange::StartedOver(level)),
        false => Some(ReChange::Travelled(level, journey)),
    }
}

/// A tuned run may have begun anywhere, so it reaches and finds nothing.
fn explored(showing: &Showing) -> Option<ReChange> {
    let state = level::state(showing.graph).ok()?;
    let visit = Visit {
        way: state.journey.checkpoints.clone(),
        keys: state.journey.keys.clone(),
        finished: state.finished,
        aid: showing.run.aid(),
        keepsakes: state.taken.clone(),
    };
    let known = showing
        .save
        .part::<ReProgress>()
        .explored
        .get(showing.level);
    let is_news = known.unwrap_or(&Explored::default()).lacks(&visit);
    (is_news && !showing.run.is_tuned()).then(|| ReChange::Explored(showing.level.clone(), visit))
}

/// One change that also has what the run has newly reached or found.
fn with_news(showing: &Showing, change: Option<ReChange>) -> Option<Change> {
    let all = Vec::from_iter(explored(showing).into_iter().chain(change));
    (!all.is_empty()).then(|| kept(ReChange::All(all)))
}
