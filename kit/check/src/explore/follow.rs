//! Making a real run go a way that was found in a sandbox.
//!
//! The two drift apart, as a tumbling hero's landings do. So before each stretch the sandbox takes
//! on the real run's state and tries the next steps, a little changed if need be, and the real run
//! plays the first of those that kept closest to the way.

use super::crew::Crew;
use super::gestures::Span;
use super::quest::{Quest, Target};
use super::scout::{Scout, Snapshot};
use super::situation::{Event, Sight, Step};
use super::track::extend;
use crate::bot::Patience;
use rand::Rng;
use rules::input::{Button, Input};
use rules::replay::Tape;
use rules::seed::Stream;
use sim::problem::FileProblem;
use std::ops::Range;
use std::sync::Arc;

/// It looks this many ticks ahead, and then plays so many.
const HORIZON: (u32, u32) = (80, 24);
/// A death or an arrival may come this many ticks sooner or later than in the plan.
const LEEWAY: u32 = 20;
/// It tries changes for as long as it is further off than the first of a pair, in tiles, and has
/// tried fewer than the second.
const EFFORTS: [(f32, usize); 3] = [(0.2, 8), (0.45, 30), (1.0, 120)];
/// From this far off, in tiles, it is lost.
const LOST: f32 = 3.0;
/// Each scout tries this many before they compare.
const TRIES_AT_ONCE: usize = 2;

#[derive(Clone, Debug)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// So many of the first are those of a real run from the same start.
    pub exact: usize,
}

impl Plan {
    /// The steps that followed `from` in one run, for another that has come to `to`.
    pub fn moved(steps: impl Iterator<Item = Step>, from: Sight, to: Sight) -> Self {
        let steps = steps.map(|mut step| {
            step.sight.tick = (step.sight.tick + to.tick).saturating_sub(from.tick);
            step.sight.deaths = (step.sight.deaths + to.deaths).saturating_sub(from.deaths);
            step
        });
        Self {
            steps: steps.collect(),
            exact: 0,
        }
    }
}

/// What a way is for.
#[derive(Clone, Copy, Debug)]
pub struct Intent {
    pub quest: Quest,
    /// With `None`, it is only to get where the plan ends.
    pub target: Option<Target>,
}

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    OutOfTime,
    /// At this step of the plan.
    Lost(usize),
    Arrived,
}

/// A stretch of a plan, and the inputs that stand in for each of its steps.
#[derive(Clone)]
struct Stretch {
    intent: Intent,
    plan: Arc<[Step]>,
    steps: Range<usize>,
    spans: Vec<Span>,
}

enum Outcome {
    Arrived,
    Failed,
    /// It is to go on with this step.
    GoesOn(usize),
}

/// Adds what `real` plays to `tape`. It leaves out the plan's exact steps, which it has played.
pub fn follow(
    real: &mut Scout,
    crew: &mut Crew,
    (plan, intent): (&Plan, Intent),
    tape: &mut Tape,
    chance: &mut Stream,
    patience: &mut Patience,
) -> Result<Ending, FileProblem> {
    let steps: Arc<[Step]> = plan.steps.as_slice().into();
    let mut spans: Vec<_> = steps.iter().map(|step| step.span).collect();
    let after = |from: usize, ticks: u32| {
        let until = steps[from].sight.tick + ticks;
        from + 1 + steps[from + 1..].partition_point(|it| it.sight.tick <= until)
    };
    let mut at = plan.exact;
    while at < steps.len() {
        let ahead = at..after(at, HORIZON.0);
        let stretch = Stretch {
            intent,
            plan: steps.clone(),
            spans: spans[ahead.clone()].to_vec(),
            steps: ahead.clone(),
        };
        let Some((off, mut best)) = improve(stretch, real.save()?, crew, chance, patience) else {
            return Ok(Ending::OutOfTime);
        };
        if off > LOST {
            return Ok(Ending::Lost(ahead.end - 1));
        }
        spans[ahead].copy_from_slice(&best.spans);
        best.steps.end = after(at, HORIZON.1);
        match best.play(real, |_, step| extend(tape, [step.span]))? {
            Outcome::Arrived => return Ok(Ending::Arrived),
            Outcome::Failed => return Ok(Ending::Lost(best.steps.end - 1)),
            Outcome::GoesOn(next) => at = next,
        }
    }
    Ok(match intent.target {
        Some(_) => Ending::Lost(at.saturating_sub(1)),
        None => Ending::Arrived,
    })
}

/// The best inputs found for a stretch, and how far off they end. `None` if the time runs out.
fn improve(
    stretch: Stretch,
    from: Snapshot,
    crew: &mut Crew,
    chance: &mut Stream,
    patience: &mut Patience,
) -> Option<(f32, Stretch)> {
    let from = Arc::new(from);
    let (mut best, mut tries) = ((stretch.rate(crew.leader(), &from), stretch), 0);
    while (EFFORTS.iter()).any(|&(off, most)| best.0 > off && tries < most) && patience.lasts() {
        let changes = |_| [(); TRIES_AT_ONCE].map(|()| best.1.changed(chance));
        let (tasks, from) = ((0..crew.size()).map(changes).collect(), from.clone());
        let rated = crew.share(tasks, move |scout, all: [Stretch; TRIES_AT_ONCE]| {
            Vec::from(all.map(|it| (it.rate(scout, &from), it)))
        });
        tries += crew.size() * TRIES_AT_ONCE;
        for other in rated.into_iter().flatten() {
            if other.0 < best.0 {
                best = other;
            }
        }
    }
    patience.lasts().then_some(best)
}

impl Stretch {
    /// `see` gets each step that is played, with the number of the plan's that it stands in for.
    fn play(
        &self,
        scout: &mut Scout,
        mut see: impl FnMut(usize, Step),
    ) -> Result<Outcome, FileProblem> {
        let is_end = |nth: usize| {
            self.plan[nth].sight.event == Some(Event::Died)
                || nth + 1 == self.plan.len() && self.intent.target.is_some()
        };
        let mut nth = self.steps.start;
        while nth < self.steps.end {
            let mut span = self.spans[nth - self.steps.start];
            span.ticks += u32::from(is_end(nth)) * LEEWAY;
            while span.ticks > 0 {
                let step = scout.stride(span)?;
                span.ticks -= step.span.ticks;
                let situation = scout.situation();
                if step.sight.event == Some(Event::Died) {
                    let until = self.plan[nth].sight.tick + LEEWAY;
                    let mut soon =
                        (nth..self.plan.len()).take_while(|&it| self.plan[it].sight.tick <= until);
                    if let Some(planned) = soon.find(|&it| is_end(it)) {
                        (nth, span.ticks) = (planned, 0);
                    }
                }
                see(nth, step);
                if self.intent.quest.forbids(situation) {
                    return Ok(Outcome::Failed);
                } else if self
                    .intent
                    .target
                    .is_some_and(|it| Target::of(situation) == Some(it))
                {
                    return Ok(Outcome::Arrived);
                } else if self.intent.quest.ends_at(situation) {
                    return Ok(Outcome::Failed);
                }
            }
            nth += 1;
        }
        Ok(Outcome::GoesOn(nth))
    }

    /// How far off the plan it ends, in tiles. Other faults count as so many tiles too.
    fn rate(&self, scout: &mut Scout, from: &Snapshot) -> f32 {
        const FAILED: f32 = 100.0;
        let start = self
            .plan
            .get(self.steps.start.wrapping_sub(1))
            .map(|it| it.sight);
        let before = (from.situation.sight, start.unwrap_or(from.situation.sight));
        let (mut last, mut strayed, mut count) = ((self.steps.start, before.0), 0.0, 0.0_f32);
        let outcome = scout.restore(from).and_then(|()| {
            self.play(scout, |nth, step| {
                last = (nth, step.sight);
                strayed += (step.sight.place - self.plan[nth].sight.place)
                    .norm()
                    .min(LOST);
                count += 1.0;
            })
        });
        let after = (last.1, self.plan[last.0].sight);
        let is_timed = scout.habits().is_timed(after.1.place);
        let off = drift(before, after, is_timed) + 0.3 * strayed / count.max(1.0);
        match outcome {
            Ok(Outcome::Arrived) => 0.0,
            Ok(Outcome::GoesOn(next)) if next < self.plan.len() || self.intent.target.is_none() => {
                off
            }
            Ok(Outcome::GoesOn(_)) => LOST + off,
            // One that fails later is nearer to one that does not.
            Ok(Outcome::Failed) | Err(_) => FAILED - (last.0 - self.steps.start) as f32,
        }
    }

    /// With a key or two going down or up a little sooner or later.
    fn changed(&self, chance: &mut Stream) -> Self {
        let mut other = self.clone();
        let spans = &mut other.spans;
        for _ in 0..chance.random_range(1..=3) {
            let nth = chance.random_range(0..spans.len());
            let (input, by) = (spans[nth].input, chance.random_range(1..=3));
            if input.holds(Button::GiveUp) || input.holds(Button::Restart) {
                continue;
            }
            let is_alike = |it: &Span| it.input == input;
            let next = (nth..spans.len()).find(|&it| !is_alike(&spans[it]) && spans[it].ticks > 1);
            match (chance.random_range(0..7), next) {
                (0 | 1, _) => spans[nth].ticks += by,
                (2 | 3, _) => spans[nth].ticks = spans[nth].ticks.saturating_sub(by),
                (4, Some(next)) => {
                    let by = by.min(spans[next].ticks - 1);
                    spans[nth].ticks += by;
                    spans[next].ticks -= by;
                }
                (5, Some(next)) => {
                    let by = by.min(spans[nth].ticks);
                    spans[nth].ticks -= by;
                    spans[next].ticks += by;
                }
                _ => spans[nth].input.x = Input::toward(chance.random_range(-1..=1), 0).x,
            }
        }
        other
    }
}

/// Each pair is how it is and how it was planned. What was amiss before does not count again.
fn drift(before: (Sight, Sight), after: (Sight, Sight), is_timed: bool) -> f32 {
    let grown = |gap: fn(&(Sight, Sight)) -> f32| (gap(&after) - gap(&before)).abs();
    let bodies = (after.0.bodies - after.1.bodies) - (before.0.bodies - before.1.bodies);
    let late = after.0.tick.abs_diff(after.1.tick).min(30) as f32;
    (after.0.place - after.1.place).norm()
        + 0.03 * (after.0.velocity - after.1.velocity).norm()
        + bodies.norm().min(1.5)
        + 2.0 * LOST * grown(|(is, was)| is.deaths as f32 - was.deaths as f32)
        + 0.15 * grown(|(is, was)| f32::from(is.changes) - f32::from(was.changes)).min(3.0)
        + late * if is_timed { 0.015 } else { 0.0 }
}
