//! Playing a replay again, and comparing all that it claims.

use crate::headless::Headless;
use rules::leaderboard::Verification;
use rules::replay::{Author, Checkpoint, Replay};
use sim::Level;
use sim::problem::FileProblem;

/// `on_tick` is called before each tick.
pub fn verify(
    headless: &mut Headless,
    level: &Level,
    replay: &Replay,
    mut on_tick: impl FnMut(),
) -> Result<Verification, FileProblem> {
    let mut run = headless.start_like(level, replay, replay.setup.clone())?;
    let inputs = run.play(replay.inputs.inputs().inspect(|_| on_tick()))?;
    let played = run.replay(level, inputs, Author::Bot)?;

    let records = replay.record.as_ref().zip(played.record.as_ref());
    let changed = records.map_or(Vec::new(), |(then, now)| {
        now.edition.changes_since(then.edition)
    });
    let differs =
        |(index, claim): &(usize, &Checkpoint)| played.checkpoints().get(*index) != Some(claim);
    let diverges_at = replay.checkpoints().iter().enumerate().find(differs);
    // Another edition may note other things, and still play the same.
    let is_noted_alike =
        !changed.is_empty() || records.is_none_or(|(then, now)| then.log == now.log);
    Ok(Verification {
        result: played.result,
        verified: played.result == replay.result && diverges_at.is_none() && is_noted_alike,
        diverges_at: diverges_at.map(|(_, &Checkpoint(tick, _))| tick),
        changed,
        splits: played.splits().to_vec(),
    })
}
