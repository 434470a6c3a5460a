//! A real run, with situations along it that a search can start from.

use super::gestures::Span;
use super::sandbox::SETTLING_TICKS;
use super::scout::{Scout, Snapshot};
use super::situation::{Situation, Step};
use crate::bot::Patience;
use rules::replay::Tape;
use sim::problem::FileProblem;
use std::sync::Arc;

/// No step is longer, in ticks.
const STEP_TICKS: u32 = 5;
/// Snapshots are at least so many ticks apart, and further if there would be more than this many.
const SNAPSHOTS: (u32, u64) = (12, 1500);

pub struct Sample {
    pub step: Step,
    /// After the step.
    pub situation: Situation,
    /// There is one after each event.
    pub snapshot: Option<Arc<Snapshot>>,
}

pub struct Track {
    pub samples: Vec<Sample>,
}

impl Track {
    /// The first snapshot from this sample on, with the inputs before it and the samples after it.
    pub fn onward_from(&self, first: usize) -> Option<(Tape, Arc<Snapshot>, &[Sample])> {
        let mut all = self.samples.iter().enumerate().skip(first);
        let (at, root) = all.find_map(|(at, it)| Some((at, it.snapshot.clone()?)))?;
        let (before, after) = self.samples.split_at(at + 1);
        let mut opening = Tape::default();
        extend(&mut opening, before.iter().map(|it| it.step.span));
        Some((opening, root, after))
    }
}

/// A tape in steps that are short enough to look after each.
fn spans_of(tape: &Tape) -> impl Iterator<Item = Span> {
    let mut inputs = tape.inputs().peekable();
    std::iter::from_fn(move || {
        let (input, mut ticks) = (inputs.next()?, 1);
        while ticks < STEP_TICKS && inputs.next_if_eq(&input).is_some() {
            ticks += 1;
        }
        Some(Span { input, ticks })
    })
}

pub fn extend(tape: &mut Tape, spans: impl IntoIterator<Item = Span>) {
    for span in spans {
        (0..span.ticks).for_each(|_| tape.push(span.input));
    }
}

/// Plays a tape, and shows `see` each step. Gives `false` if the time runs out first.
pub fn replay(
    scout: &mut Scout,
    tape: &Tape,
    patience: &mut Patience,
    mut see: impl FnMut(&Scout, Step) -> Result<(), FileProblem>,
) -> Result<bool, FileProblem> {
    for mut span in spans_of(tape) {
        while span.ticks > 0 && !scout.situation().is_over() {
            if !patience.lasts() {
                return Ok(false);
            }
            let step = scout.stride(span)?;
            span.ticks -= step.span.ticks;
            see(scout, step)?;
        }
    }
    Ok(true)
}

/// `scout` is at tick 0. Gives `None` if the time runs out.
pub fn record(
    scout: &mut Scout,
    tape: &Tape,
    patience: &mut Patience,
) -> Result<Option<Track>, FileProblem> {
    let apart = SNAPSHOTS.0.max((tape.ticks() / SNAPSHOTS.1) as u32);
    let (mut samples, mut next) = (Vec::new(), SETTLING_TICKS);
    let is_whole = replay(scout, tape, patience, |scout, step| {
        let is_due = step.sight.tick >= next || step.sight.event.is_some();
        if is_due {
            next = step.sight.tick + apart;
        }
        samples.push(Sample {
            step,
            situation: scout.situation().clone(),
            snapshot: is_due.then(|| scout.save()).transpose()?.map(Arc::new),
        });
        Ok(())
    })?;
    Ok(is_whole.then_some(Track { samples }))
}
