//! What stands between all that was reached and the goal.

use super::blocker;
use super::chart::{Chart, spots_of};
use super::moves::View;
use super::proposals::{self, Proposal};
use super::remedy::{self, Verdict};
use super::things::Nature;
use super::way::{Means, Step, way_to};
use crate::bot::Patience;
use crate::headless::Headless;
use rules::finding::{Blocker, LevelEdit, Remedy, Spot};
use rules::proof::ClearCheck;
use rules::run::Setup;
use sim::Level;
use sim::declared::{Role, with_role};
use sim::problem::FileProblem;
use std::time::{Duration, Instant};

/// Saving and loading a level takes about this many times as long as starting it.
const EDITING_FACTOR: u32 = 12;

pub struct Survey {
    chart: Chart,
    goals: Vec<usize>,
    /// To a goal, with the least changing of the level.
    way: Vec<Step>,
    /// How long the level took to start.
    starting: Duration,
}

impl Survey {
    /// `None` if no change of tiles or things leads to a goal, or the time runs out.
    pub(super) fn make(
        headless: &mut Headless,
        level: &Level,
        view: View,
        reached: &[Spot],
        patience: &mut Patience,
    ) -> Result<Option<Self>, FileProblem> {
        // A level with no goal does not even start.
        let goals = with_role(&level.scene.graph, Role::Goal);
        if goals.count() == 0 || !patience.lasts() {
            return Ok(None);
        }
        let began = Instant::now();
        let run = headless.start(level, Setup::default())?;
        let starting = began.elapsed();
        let Some(mut chart) = Chart::read(run.graph(), view, reached) else {
            return Ok(None);
        };
        let things = chart.things.iter().enumerate();
        let goals: Vec<_> = (things.filter(|(_, it)| it.is_goal).map(|(at, _)| at)).collect();
        let mut way = way_to(&chart, &goals, Means::TilesAndThings, patience);
        // If the way seems open, the first thing on it that might stop the hero has done so.
        let open = way
            .iter()
            .filter(|it| it.iter().all(|it| it.need.is_none()));
        let suspect = (open.flatten().filter_map(|it| chart.tile(it.cell).thing))
            .find(|&it| chart.things[it].nature != Nature::Ledge);
        if let Some(suspect) = suspect {
            chart.bar(suspect);
            way = way_to(&chart, &goals, Means::TilesAndThings, patience);
        }
        Ok(way.map(|way| Self {
            chart,
            goals,
            way,
            starting,
        }))
    }

    /// `None` if nothing seems to be in the way.
    pub fn blocker(&self) -> Option<Blocker> {
        blocker::name(&self.chart, &self.way)
    }

    /// The smallest edit with which `verdict` clears the level in the time that is left.
    pub fn remedy(
        &self,
        headless: &mut Headless,
        level: &Level,
        patience: &mut Patience,
        verdict: &mut Verdict,
    ) -> Option<Remedy> {
        let (proposals, editing) = (self.proposals(patience), self.starting * EDITING_FACTOR);
        let sequel = &mut |headless: &mut Headless,
                           copy: &Level,
                           check: &ClearCheck,
                           patience: &mut Patience| {
            let reached = [check.reached.clone(), spots_of(&check.trail)].concat();
            let next = Self::make(headless, copy, self.chart.view, &reached, patience).ok()??;
            let mut more = next.proposals(patience).into_iter();
            more.find(|it| matches!(it.edit, LevelEdit::Walls { .. }))
        };
        remedy::smallest(
            headless, level, proposals, editing, patience, verdict, sequel,
        )
    }

    fn proposals(&self, patience: &mut Patience) -> Vec<Proposal> {
        proposals::all(&self.chart, &self.goals, &self.way, patience)
    }
}
