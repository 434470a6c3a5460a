//! Noting a run as it is played, and making a replay of it.

use super::{Level, Run, tick};
use crate::mode::Mode;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::graph::Graph;
use rules::event::GameEvent;
use rules::level::LevelName;
use rules::replay::{Author, Checkpoint, Contest, PATH_STEP, Record, Replay, Split, Tape};
use rules::tick::TICKS_PER_SECOND;

const CHECKPOINT_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Where a tick is a move.
const CHECKPOINT_MOVES: u32 = 10;

/// At tick 0, and after each tick up to the one that ends the run.
pub(super) fn note(graph: &Graph, run: &mut Run, mode: &dyn Mode) -> GameResult {
    let now = run.tick();
    if now.is_multiple_of(PATH_STEP)
        && let Some(pose) = mode.pose(graph, run)
    {
        run.log.path.push(pose);
    }
    let step = mode.board().map_or(CHECKPOINT_TICKS, |_| CHECKPOINT_MOVES);
    if now > 0 && now.is_multiple_of(step) {
        let state = tick::measure(graph, run, mode)?.state_hash;
        run.log.checkpoints.push(Checkpoint(now, state));
    }
    let is_checkpoint = |event: &GameEvent| matches!(event, GameEvent::CheckpointReached { .. });
    if run.events.iter().any(is_checkpoint) {
        let number = run.log.splits.len() + 1;
        run.log.splits.push(Split {
            name: format!("Checkpoint {number}"),
            ticks: now,
        });
    }
    Ok(())
}

/// Those of a run so far.
pub fn splits(graph: &Graph, mode: &dyn Mode) -> Result<Vec<Split>, GameError> {
    Ok([Run::of(graph)?.log.splits.clone(), mode.splits(graph)].concat())
}

impl Level {
    /// Of a run of this level, as far as it has got.
    pub fn replay_of(
        &self,
        graph: &Graph,
        inputs: Tape,
        author: Author,
    ) -> Result<Replay, GameError> {
        let (run, result) = (Run::of(graph)?, tick::result(graph, self.mode)?);
        // Assisted runs have bests of their own.
        let mark = if run.is_assisted() { " assisted" } else { "" };
        let terms = self.mode.terms(run.setup()).map(|terms| terms + mark);
        let edition = self.edition();
        // A level from elsewhere is the same one wherever it is kept, and inside a replay.
        let name = LevelName::of_path(&self.file).map_or(edition.level.to_string(), String::from);
        let mut log = run.log.clone();
        log.splits = splits(graph, self.mode)?;
        Ok(Replay {
            level: self.for_replay(),
            setup: run.setup().clone(),
            result,
            inputs,
            record: Some(Box::new(Record {
                edition,
                author,
                mode: self.mode.name().into(),
                title: self.card.title.clone(),
                contest: terms.map(|terms| Contest::of(&name, &terms)),
                merit: self.mode.merit(graph, result),
                assisted: run.is_assisted(),
                log,
            })),
        })
    }
}
