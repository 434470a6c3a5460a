//! One core's share of one round of a search.

use super::archive::{Cost, Visit};
use super::landmarks::LandmarkId;
use super::niche::{Aspect, Draw, Niche, niches_of};
use super::outing::Outing;
use super::quest::{Knowledge, Target};
use super::scout::Scout;
use super::situation::{Event, Footing, Stance, Step};
use super::trace::{Link, StepId, Tip};
use fyrox::fxhash::FxHashMap;
use sim::problem::FileProblem;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

/// All lanes play as many ticks in a round, so that none waits for another.
pub const ROUND_TICKS: u32 = 700;
/// Going back to a situation takes about as long as this many ticks.
const RETURN_TICKS: u32 = 4;

pub struct Errand {
    pub from: Visit,
    pub outing: Outing,
}

pub struct Shift {
    pub errands: VecDeque<Errand>,
    /// The number of its steps in the trace.
    pub batch: u32,
    pub deadline: Option<Instant>,
}

#[derive(Default)]
pub struct Haul {
    pub links: Vec<Link>,
    pub visits: Vec<(Visit, Vec<(Niche, Draw)>)>,
    pub arrivals: Vec<(Target, Visit)>,
    pub met: Vec<LandmarkId>,
    pub flow: Vec<(Stance, Stance)>,
    pub unfinished: VecDeque<Errand>,
    pub ticks: u32,
}

struct Lane<'a> {
    scout: &'a mut Scout,
    knowledge: &'a Knowledge,
    batch: u32,
    haul: Haul,
    /// The niches that it has something for.
    claimed: FxHashMap<Niche, Cost>,
    /// No visit needs more of the haul's links.
    links_needed: usize,
}

pub fn work(scout: &mut Scout, knowledge: &Knowledge, mut shift: Shift) -> Haul {
    let mut lane = Lane {
        scout,
        knowledge,
        batch: shift.batch,
        haul: Haul::default(),
        claimed: FxHashMap::default(),
        links_needed: 0,
    };
    while lane.has_time(shift.deadline)
        && let Some(errand) = shift.errands.pop_front()
    {
        // A sandbox that a script has broken makes no more of this errand.
        if let Ok(Some(rest)) = lane.run(errand, shift.deadline) {
            shift.errands.push_front(rest);
        }
        lane.haul.links.truncate(lane.links_needed);
    }
    Haul {
        unfinished: shift.errands,
        ..lane.haul
    }
}

impl Lane<'_> {
    fn has_time(&self, deadline: Option<Instant>) -> bool {
        self.haul.ticks < ROUND_TICKS && deadline.is_none_or(|it| Instant::now() < it)
    }

    /// Gives what is left of it when the round is over.
    fn run(
        &mut self,
        errand: Errand,
        deadline: Option<Instant>,
    ) -> Result<Option<Errand>, FileProblem> {
        let Errand { from, mut outing } = errand;
        let (knowledge, mut tip) = (self.knowledge, from.tip);
        self.haul.ticks += RETURN_TICKS;
        self.scout.restore(&from.snapshot)?;
        while let Some(span) = outing.next(self.scout.situation(), knowledge) {
            let (stance, sight) = (
                self.scout.situation().stance(),
                self.scout.situation().sight,
            );
            let step = self.scout.stride(span);
            self.haul.ticks += step.as_ref().map_or(span.ticks, |it| it.span.ticks);
            let has_failed = step.is_err();
            tip = self.link(step.unwrap_or(Step { span, sight }), tip);
            if has_failed {
                self.arrive(Target::Failure, tip)?;
                break;
            }
            let situation = self.scout.situation();
            if knowledge.quest.forbids(situation) {
                break;
            }
            let (is_end, event) = (knowledge.quest.ends_at(situation), situation.sight.event);
            let unmet = situation
                .met
                .iter()
                .filter(|it| !knowledge.met.contains(it));
            self.haul.met.extend(unmet);
            let flow = (stance, situation.stance());
            if situation.footing == Footing::Weightless && !knowledge.flow.contains(&flow) {
                self.haul.flow.push(flow);
            }
            if let Some(target) = Target::of(situation) {
                self.arrive(target, tip)?;
            }
            if is_end {
                break;
            }
            if self.claim(tip)? {
                outing.note_new_place();
            }
            if event == Some(Event::Died) {
                let past = knowledge.trace.back_from(tip, &self.haul.links);
                if !outing.note_death(self.scout.situation(), past.map(|it| it.1)) {
                    break;
                }
            }
            if !self.has_time(deadline) {
                let from = self.visit(tip)?;
                return Ok(Some(Errand { from, outing }));
            }
        }
        Ok(None)
    }

    fn link(&mut self, step: Step, before: Tip) -> Tip {
        let (batch, nth) = (self.batch, self.haul.links.len() as u32);
        self.haul.links.push(Link { step, before });
        Some(StepId { batch, nth })
    }

    fn visit(&mut self, tip: Tip) -> Result<Visit, FileProblem> {
        self.links_needed = self.haul.links.len();
        let snapshot = Arc::new(self.scout.save()?);
        Ok(Visit { snapshot, tip })
    }

    fn arrive(&mut self, target: Target, tip: Tip) -> Result<(), FileProblem> {
        if (self.knowledge).wants_arrival(target, Cost::of(&self.scout.situation().sight)) {
            let visit = self.visit(tip)?;
            self.haul.arrivals.push((target, visit));
        }
        Ok(())
    }

    /// Keeps the situation if any niche wants it, and gives whether the hero is in a new place.
    fn claim(&mut self, tip: Tip) -> Result<bool, FileProblem> {
        let (situation, archive) = (self.scout.situation(), &self.knowledge.archive);
        let cost = Cost::of(&situation.sight);
        let mut niches = niches_of(situation, &self.knowledge.given, self.scout.habits());
        let mut is_new_place = false;
        niches.retain(|(niche, _)| {
            let is_wanted = archive.wants(niche, cost)
                && self.claimed.get(niche).is_none_or(|&held| cost.beats(held));
            if is_wanted && self.claimed.insert(*niche, cost).is_none() {
                let is_place = matches!(niche.family.aspect, Aspect::Ground | Aspect::Air);
                is_new_place |= is_place && !archive.knows(niche);
            }
            is_wanted
        });
        if !niches.is_empty() {
            let visit = self.visit(tip)?;
            self.haul.visits.push((visit, niches));
        }
        Ok(is_new_place)
    }
}
