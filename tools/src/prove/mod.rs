//! The clear check: whether a level can be cleared, with the evidence. See `docs/clear-check.md`.

mod attempt;
mod bots;
pub mod courses;
pub mod dungeons;
mod fixtures;
mod impossible;
mod powers;
mod reach;
pub mod room;
mod seal;
mod stored;

use crate::bot::Patience;
use crate::headless::Headless;
use attempt::Attempt;
use game::assets::FileProblem;
use game::sim::Level;
use impossible::Finding;
use rules::playtest::{Place, Trail};
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use rules::replay::Replay;
use std::time::Duration;

/// Plays the stored proof, looks for a reason why no run can clear the level, and then lets the bot
/// try until `limit` is up. The stored proof is played to its end, and does not count towards that.
///
/// It is an error only if the level cannot start or one of its scripts fails.
pub fn clear_check(
    headless: &mut Headless,
    level: &Level,
    stored: Option<&Replay>,
    limit: Duration,
    progress: &mut dyn FnMut(Progress),
) -> Result<ClearCheck, FileProblem> {
    let patience = &mut Patience::reporting_to(progress);
    patience.report();
    // Such a level does not start, so this comes first.
    if let Some(answer) = impossible::for_want_of_a_goal(level) {
        return Ok(ClearCheck {
            answer,
            trail: Trail::default(),
            stale_proof: stored.map(|_| "The stored proof has no goal to reach.".into()),
        });
    }
    let replayed = stored.map(|proof| stored::play(headless, level, proof, patience));
    let stale_proof = match replayed.transpose()? {
        Some(Ok(attempt)) => return Ok(verdict(level, attempt, Prover::StoredProof, patience)),
        Some(Err(stale)) => Some(stale.to_string()),
        None => None,
    };
    patience.run_out_in(limit);
    let doubt = match impossible::find(headless, level, patience)? {
        Finding::Certain(answer) => {
            return Ok(ClearCheck {
                answer,
                trail: Trail::default(),
                stale_proof,
            });
        }
        Finding::InDoubt(doubt) => Some(doubt),
        Finding::Nothing => None,
    };
    let attempt = bots::best_attempt(headless, level, patience)?;
    let mut check = verdict(level, attempt, Prover::Bot, patience);
    if let Answer::NotFound { unsure, .. } = &mut check.answer {
        *unsure = doubt;
    }
    Ok(ClearCheck {
        stale_proof,
        ..check
    })
}

/// Only the quick part of the check: [`Answer::Impossible`], if there is a reason for it.
pub fn impossibility(
    headless: &mut Headless,
    level: &Level,
) -> Result<Option<Answer>, FileProblem> {
    if let Some(answer) = impossible::for_want_of_a_goal(level) {
        return Ok(Some(answer));
    }
    Ok(
        match impossible::find(headless, level, &mut Patience::endless())? {
            Finding::Certain(answer) => Some(answer),
            Finding::InDoubt(_) | Finding::Nothing => None,
        },
    )
}

pub(crate) fn impossible(reason: String, place: Option<Place>) -> ClearCheck {
    ClearCheck {
        answer: Answer::Impossible { reason, place },
        trail: Trail::default(),
        stale_proof: None,
    }
}

fn verdict(level: &Level, attempt: Attempt, by: Prover, patience: &mut Patience) -> ClearCheck {
    let trail = attempt.trail();
    let answer = if attempt.is_clear {
        patience.reach(1.0);
        let replay = Box::new(Replay {
            level: level.for_replay(),
            setup: attempt.setup,
            result: attempt.result,
            inputs: attempt.inputs,
            record: attempt.record,
        });
        Answer::Cleared { by, replay }
    } else {
        Answer::NotFound {
            stuck_at: trail.end().unwrap_or_default(),
            unsure: None,
        }
    };
    patience.report();
    ClearCheck {
        answer,
        trail,
        stale_proof: None,
    }
}

/// How a level is cleared, and by which bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Gauntlet,
    Re,
    /// By going through all the rooms that one seed gives.
    Dungeon,
    /// By winning the last round, on any seed.
    Words,
    /// By surviving.
    Endless,
}

impl Kind {
    fn of(level: &Level) -> Self {
        match level.mode.name() {
            "gauntlet" => Self::Gauntlet,
            "re" => Self::Re,
            "dungeon" => Self::Dungeon,
            "words" => Self::Words,
            _ => Self::Endless,
        }
    }
}
