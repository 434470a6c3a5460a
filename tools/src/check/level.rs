use crate::headless::Headless;
use crate::prove::clear_check;
use game::assets::FileProblem;
use game::sim::Level;
use rules::input::Input;
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use rules::replay::Replay;
use rules::run::Setup;
use std::time::Duration;

/// The clear check, for a level that may be half built and may have several proofs on offer.
/// The first proof that still holds wins.
pub fn prove(
    headless: &mut Headless,
    level: &Level,
    proofs: &[Replay],
    limit: Duration,
    progress: &mut dyn FnMut(Progress),
) -> Result<ClearCheck, FileProblem> {
    let first_tick =
        (headless.start(level, Setup::default())).and_then(|mut run| run.step(Input::default()));
    if let Err(problem) = first_tick {
        return Ok(ClearCheck {
            answer: Answer::Impossible {
                reason: format!("It cannot be played: {}.", problem.cause),
                place: None,
            },
            trail: Default::default(),
            stale_proof: None,
        });
    }
    let (last, earlier) = proofs.split_last().unzip();
    for proof in earlier.unwrap_or_default() {
        let check = clear_check(headless, level, Some(proof), Duration::ZERO, progress)?;
        if matches!(
            check.answer,
            Answer::Cleared {
                by: Prover::StoredProof,
                ..
            }
        ) {
            return Ok(check);
        }
    }
    clear_check(headless, level, last, limit, progress)
}
