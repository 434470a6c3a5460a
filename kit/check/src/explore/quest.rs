//! What a search is to keep to, and all that it has learnt.

use super::archive::{Archive, Cost, Visit};
use super::compass::Compass;
use super::landmarks::{LandmarkId, Pickups};
use super::situation::{Event, Situation, Stance};
use super::trace::Trace;
use super::words::Fact;
use fyrox::fxhash::FxHashSet;
use std::collections::BTreeMap;

/// More deaths than this between two checkpoints are not tried.
pub const MOST_DEATHS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// Lighting a checkpoint ends a way.
    Section,
    Level,
}

#[derive(Clone, Copy, Debug)]
pub struct Quest {
    pub range: Range,
    /// No way may meet it.
    pub shunned: Option<LandmarkId>,
    /// Since the last checkpoint.
    pub most_deaths: u32,
}

impl Quest {
    pub const fn over(range: Range) -> Self {
        Self {
            range,
            shunned: None,
            most_deaths: MOST_DEATHS,
        }
    }

    pub fn forbids(&self, situation: &Situation) -> bool {
        situation.recent_deaths > self.most_deaths
            || situation.sight.event == Some(Event::Lost)
            || self.shunned.is_some_and(|it| situation.met.contains(&it))
    }

    pub fn ends_at(&self, situation: &Situation) -> bool {
        let is_lit = matches!(situation.sight.event, Some(Event::Lit(_)));
        situation.is_over() || is_lit && self.range == Range::Section
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Goal,
    /// Lit by a hero that has taken these.
    Checkpoint(LandmarkId, Pickups),
    /// A script fails on the next step.
    Failure,
}

impl Target {
    pub fn of(situation: &Situation) -> Option<Self> {
        match situation.sight.event? {
            Event::Cleared => Some(Self::Goal),
            Event::Lit(checkpoint) => Some(Self::Checkpoint(checkpoint, situation.pickups)),
            Event::Died | Event::Restarted | Event::Lost => None,
        }
    }
}

/// Lanes read it during a round, and the search adds to it between rounds.
pub struct Knowledge {
    pub quest: Quest,
    pub compass: Compass,
    /// The facts of the situation that it began in.
    pub given: Vec<Fact>,
    pub archive: Archive,
    pub trace: Trace,
    /// The best way to each.
    pub arrivals: BTreeMap<Target, Visit>,
    pub met: FxHashSet<LandmarkId>,
    /// What has been seen to lead to what, within one life. It is kept only for a hero with no weight.
    pub flow: FxHashSet<(Stance, Stance)>,
}

impl Knowledge {
    pub fn wants_arrival(&self, target: Target, cost: Cost) -> bool {
        (self.arrivals.get(&target))
            .is_none_or(|held| cost.beats(Cost::of(&held.snapshot.situation.sight)))
    }
}
