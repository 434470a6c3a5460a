//! The section that a run is in: its deaths, its par and its hint.

use crate::level::{ReLevel, State, state};
use re_rules::{Effort, Finished, Lantern};
use rules::tick::ticks_in;
use sim::Run;
use sim::declared::{facts_of, section_par};
use sim::scripts::prelude::*;

impl State {
    /// Starts counting afresh, from the latest lantern.
    pub fn begin_section(&mut self, run: &Run) {
        self.effort = Effort {
            behind: self.reached.len(),
            deaths_before: self.journey.deaths,
            first_tick: run.tick(),
            ..Effort::default()
        };
    }

    pub fn finish_section(&mut self) {
        self.finished = (!self.effort.is_resumed).then(|| Finished {
            behind: self.effort.behind,
            deaths: self.effort.deaths(self.journey.deaths),
        });
    }
}

pub(super) struct Section<'a> {
    level: &'a ReLevel,
    state: &'a State,
    /// Its lantern. The first section has none.
    start: Option<&'a Node>,
    pub par: Option<u32>,
}

impl<'a> Section<'a> {
    pub fn of(graph: &'a Graph) -> Result<Self, GameError> {
        let (level, state) = (ReLevel::of(graph)?, state(graph)?);
        let last = state.effort.behind.checked_sub(1);
        let start = last.and_then(|it| graph.try_get_node(*state.reached.get(it)?).ok());
        Ok(Self {
            level,
            state,
            start,
            par: start.map_or(*level.first_section_par, section_par),
        })
    }

    /// From 1.
    pub fn number(&self) -> usize {
        self.state.effort.behind + 1
    }

    pub fn lantern(&self) -> Option<&'a Lantern> {
        (self.state.journey.checkpoints).get(self.state.effort.behind.checked_sub(1)?)
    }

    pub fn deaths(&self) -> u32 {
        self.state.effort.deaths(self.state.journey.deaths)
    }

    /// `None` until the player has had a fair try.
    pub fn hint(&self, run: &Run) -> Option<String> {
        let (level, effort) = (self.level, self.state.effort);
        let is_due = self.number() <= *level.lessons as usize
            || effort.failures(self.state.journey.deaths, self.par) >= *level.failures_before_hint
            || run.tick().saturating_sub(effort.first_tick) >= ticks_in(*level.seconds_before_hint);
        if !is_due {
            return None;
        }
        let hint = match self.start {
            None => (*level.hint).clone(),
            Some(lantern) => facts_of(lantern).into_iter().find_map(|it| match it.1 {
                Fact::Advice(advice) => Some(advice),
                _ => None,
            })?,
        };
        Some(hint).filter(|it| !it.is_empty())
    }
}
