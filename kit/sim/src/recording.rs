//! Making a replay of a run.

use super::{Level, Run, tick};
use crate::mode::Mode;
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use rules::level::{AssetId, LevelName};
use rules::replay::{Author, Contest, Record, Replay, Split, Tape};
use rules::run::{Aid, Setup};

/// Those of a run so far.
pub fn splits(graph: &Graph, mode: &dyn Mode) -> Result<Vec<Split>, GameError> {
    Ok([
        Run::of(graph)?.log.splits.clone(),
        mode.recorded().splits(graph),
    ]
    .concat())
}

impl Level {
    /// `None` for a run that does not begin at the beginning. Assisted runs have bests of their own.
    pub fn contest(&self, setup: &Setup, aid: Aid) -> Option<Contest> {
        let terms = self.mode.recorded().terms(setup)? + aid.pick("", " assisted");
        // A level from elsewhere is the same one wherever it is kept, and inside a replay.
        let name = match self.pack.is_some() || LevelName::of_path(&self.file).is_some() {
            true => self.key.to_string(),
            false => self.digest().to_string(),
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
                merit: self.mode.recorded().merit(graph, result),
                assisted: run.is_assisted(),
                log,
            })),
        })
    }
}
