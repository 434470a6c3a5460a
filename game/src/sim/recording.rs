//! Noting a run as it is played, and making a replay of it.

use super::{Level, Run, tick};
use crate::mode::Mode;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::graph::Graph;
use rules::event::GameEvent;
use rules::level::{AssetId, LevelName};
use rules::replay::{Author, Checkpoint, Contest, PATH_STEP, Record, Replay, Split, Tape};
use rules::run::{Aid, Setup};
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
    /// `None` for a run that does not begin at the beginning. Assisted runs have bests of their own.
    pub fn contest(&self, setup: &Setup, aid: Aid) -> Option<Contest> {
        let terms = self.mode.terms(setup)? + aid.pick("", " assisted");
        // A level from elsewhere is the same one wherever it is kept, and inside a replay.
        let name = match LevelName::of_path(&self.file) {
            Some(_) => self.key.to_string(),
            None => self.digest().to_string(),
        };
        Some(Contest::of(&name, &terms))
    }

    /// Of a run of this level, as far as it has got.
    pub fn replay_of(
        &self,
        graph: &Graph,
        inputs: Tape,
        author: Author,
    ) -> Result<Replay, GameError> {
        let (run, result) = (Run::of(graph)?, tick::result(graph, self.mode)?);
        let mut log = run.log.clone();
        log.splits = splits(graph, self.mode)?;
        Ok(Replay {
            level: self.for_replay(),
            setup: run.setup().clone(),
            result,
            inputs,
            record: Some(Box::new(Record {
                edition: self.edition(run.setup().seed),
                author,
                mode: self.mode.name().into(),
                title: self.card.title.clone(),
                level_id: LevelName::of_path(&self.file).and_then(|_| AssetId::of_file(&self.file)),
                contest: self.contest(run.setup(), run.aid()),
                merit: self.mode.merit(graph, result),
                assisted: run.is_assisted(),
                log,
            })),
        })
    }
}
