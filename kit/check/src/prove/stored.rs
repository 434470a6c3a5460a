//! Playing a stored proof again. Only its inputs, its seed and what gives no advantage are believed.

use super::attempt::Attempt;
use super::provable::Provable;
use crate::bot::Patience;
use crate::headless::Headless;
use rules::replay::Replay;
use rules::run::Setup;
use rules::tick::TICKS_PER_SECOND;
use sim::Level;
use sim::problem::FileProblem;
use std::fmt;

/// Why a stored proof no longer counts.
pub enum Stale {
    UsesTheLab,
    Dies { ticks: u32 },
    EndsShort { ticks: u32 },
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |ticks: u32| ticks as f32 / TICKS_PER_SECOND as f32;
        match *self {
            Self::UsesTheLab => write!(
                f,
                "The stored proof uses a lab switch, so it does not count."
            ),
            Self::Dies { ticks } => write!(
                f,
                "The stored proof now dies after {:.1} s.",
                seconds(ticks)
            ),
            Self::EndsShort { ticks } => write!(
                f,
                "The stored proof ends after {:.1} s without clearing the level.",
                seconds(ticks)
            ),
        }
    }
}

/// Gives the attempt if it clears the level.
pub fn play(
    rules: &dyn Provable,
    headless: &mut Headless,
    level: &Level,
    proof: &Replay,
    patience: &mut Patience,
) -> Result<Result<Attempt, Stale>, FileProblem> {
    let setup = Setup {
        seed: proof.setup.seed,
        loadout: rules.fair_loadout(&proof.setup.loadout),
    };
    let (mut inputs, mut uses_the_lab) = (proof.inputs.inputs(), false);
    let run = match proof.record {
        Some(_) => headless.start_like(level, proof, setup.clone())?,
        None => headless.start(level, setup.clone())?,
    };
    let attempt = Attempt::of_run(run, level, rules.gauge(), setup, patience, |_, _| {
        let input = inputs.next()?;
        uses_the_lab = input.switches.any();
        (!uses_the_lab).then_some(input)
    })?;
    let ticks = attempt.result.ticks;
    if attempt.is_clear {
        return Ok(Ok(attempt));
    }
    patience.start_over();
    Ok(Err(if uses_the_lab {
        Stale::UsesTheLab
    } else if attempt.is_dead {
        Stale::Dies { ticks }
    } else {
        Stale::EndsShort { ticks }
    }))
}
