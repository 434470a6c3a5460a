//! Playing a stored proof again. Only its inputs and its seed are believed.

use super::attempt::Attempt;
use crate::bot::Patience;
use crate::headless::Headless;
use game::assets::FileProblem;
use game::sim::Level;
use rules::replay::Replay;
use rules::run::{Loadout, Setup};
use rules::tick::TICKS_PER_SECOND;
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
    headless: &mut Headless,
    level: &Level,
    proof: &Replay,
    patience: &mut Patience,
) -> Result<Result<Attempt, Stale>, FileProblem> {
    let setup = Setup {
        seed: proof.setup.seed,
        // Turtle Run's part gives no advantage: it only selects the stream of obstacles.
        loadout: Loadout {
            turtle: proof.setup.loadout.turtle,
            ..Loadout::default()
        },
    };
    let (mut inputs, mut uses_the_lab) = (proof.inputs.inputs(), false);
    let attempt = Attempt::play(headless, level, setup, patience, |_, _| {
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
