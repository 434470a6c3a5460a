//! One run of the real level from its start, and how far it got.

use super::gauge::{Gauge, SURVIVAL_TICKS, Scale, focus};
use crate::bot::Patience;
use crate::headless::{Headless, Simulation};
use fyrox::scene::graph::Graph;
use rules::event::GameEvent;
use rules::input::{Button, Input};
use rules::playtest::{Place, Trail};
use rules::replay::{Author, MAX_TICKS, Record, Tape};
use rules::run::{Outcome, RunResult, Setup};
use sim::problem::FileProblem;
use sim::{Level, Run};

#[derive(Clone, Copy)]
enum Moment {
    At(Place),
    Death(Place),
    Restart,
}

pub struct Attempt {
    pub setup: Setup,
    pub inputs: Tape,
    pub result: RunResult,
    /// Only a clear has one.
    pub record: Option<Box<Record>>,
    pub is_clear: bool,
    /// The hero was hit for good, though the run may not have ended yet.
    pub is_dead: bool,
    /// The best share of the way to the goal, from 0 to 1.
    pub share: f32,
    /// The tick on which each checkpoint was lit.
    pub checkpoints: Vec<u32>,
    /// Up to the clear, or else up to the moment that got furthest.
    moments: Vec<Moment>,
}

/// On the latest tick.
pub(super) fn has_lit_a_checkpoint(graph: &Graph) -> bool {
    let is_lighting = |it: &GameEvent| matches!(it, GameEvent::CheckpointReached { .. });
    Run::of(graph).is_ok_and(|run| run.events().iter().any(is_lighting))
}

impl Attempt {
    /// Plays until the level is cleared, the hero is dead for good, `choose` has no more inputs or
    /// the time is up.
    pub fn play(
        headless: &mut Headless,
        level: &Level,
        gauge: Gauge,
        setup: Setup,
        patience: &mut Patience,
        choose: impl FnMut(&Graph, &mut Patience) -> Option<Input>,
    ) -> Result<Self, FileProblem> {
        let run = headless.start(level, setup.clone())?;
        Self::of_run(run, level, gauge, setup, patience, choose)
    }

    /// The same for a run that has just been started with `setup`.
    pub(super) fn of_run(
        mut run: Simulation,
        level: &Level,
        gauge: Gauge,
        setup: Setup,
        patience: &mut Patience,
        mut choose: impl FnMut(&Graph, &mut Patience) -> Option<Input>,
    ) -> Result<Self, FileProblem> {
        let is_endless = level.mode.manner().is_endless;
        let scale = Scale::of(gauge, is_endless, run.graph());
        let mut place = focus(run.graph());
        let (mut inputs, mut moments) = (Tape::default(), vec![Moment::At(place.into())]);
        let (mut deaths, mut places, mut best) = (0, 1, (f32::MIN, 1));
        let (mut is_clear, mut is_dead, mut checkpoints) = (false, false, Vec::new());
        for tick in 1..=MAX_TICKS {
            if is_clear || is_dead || !patience.lasts() {
                break;
            }
            let Some(input) = choose(run.graph(), patience) else {
                break;
            };
            run.step(input)?;
            inputs.push(input);

            let graph = run.graph();
            let standing = run
                .mode()
                .standing(graph)
                .map_err(|error| run.blame(error))?;
            is_dead = standing.outcome == Some(Outcome::Died) || (gauge.is_doomed)(graph);
            is_clear = match is_endless {
                true => !is_dead && tick >= SURVIVAL_TICKS,
                false => standing.outcome == Some(Outcome::Cleared),
            };
            checkpoints.extend(has_lit_a_checkpoint(graph).then_some(tick));
            let entered = (gauge.places_entered)(graph);
            let is_new_place = std::mem::replace(&mut places, entered) < entered;
            if std::mem::replace(&mut deaths, standing.deaths) < standing.deaths || is_dead {
                moments.push(Moment::Death(place.into()));
            } else if input.holds(Button::Restart) || is_new_place {
                moments.push(Moment::Restart);
            }
            place = focus(graph);
            if !is_dead {
                moments.push(Moment::At(place.into()));
            }
            let share = scale.share(graph, place, tick);
            if share > best.0 || is_clear {
                best = (share, moments.len());
                patience.reach(share);
            }
        }
        moments.truncate(best.1);
        let replay = is_clear.then(|| run.replay(level, Tape::default(), Author::Bot));
        Ok(Self {
            setup,
            inputs,
            record: replay.transpose()?.and_then(|replay| replay.record),
            result: run.result()?,
            is_clear,
            is_dead,
            share: best.0,
            checkpoints,
            moments,
        })
    }

    pub fn trail(&self) -> Trail {
        let mut trail = Trail::default();
        for &moment in &self.moments {
            match moment {
                Moment::At(place) => trail.pass(place),
                Moment::Death(place) => trail.die(place),
                Moment::Restart => trail.lift(),
            }
        }
        trail
    }
}
