//! What a check found, for people and as JSON.

use crate::warnings::{Warning, WarningKind};
use rules::playtest::Place;
use rules::proof::{Answer, ClearCheck, Prover};
use rules::tick::TICK_SECONDS;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    pub file: String,
    pub node: Option<String>,
    pub message: String,
    /// Only warnings have these two.
    pub kind: Option<WarningKind>,
    pub place: Option<Place>,
}

#[derive(Clone, Debug)]
pub struct CheckedLevel {
    pub file: PathBuf,
    /// A piece has no stored proof.
    pub is_piece: bool,
    pub check: ClearCheck,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub files: usize,
    pub problems: Vec<Problem>,
    pub levels: Vec<CheckedLevel>,
}

impl Report {
    pub fn add(&mut self, file: &Path, node: Option<&str>, message: impl Into<String>) {
        let problem = Problem {
            file: file.display().to_string(),
            node: node.map(Into::into),
            message: message.into(),
            kind: None,
            place: None,
        };
        // A proof is read both as a file and for its level.
        if problem.node.is_some() || !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    pub(super) fn warn(&mut self, file: &Path, node: &str, warning: Warning) {
        self.problems.push(Problem {
            file: file.display().to_string(),
            node: Some(node.into()),
            message: warning.message,
            kind: Some(warning.kind),
            place: warning.place.map(Into::into),
        });
    }

    /// Stores each new clear beside its level.
    pub fn record_proofs(&mut self) -> Result<(), rules::replay::ReplayError> {
        let levels = self.levels.iter_mut().filter(|level| !level.is_piece);
        for CheckedLevel { file, check, .. } in levels {
            if let Answer::Cleared {
                by: Prover::Bot,
                replay,
            } = &check.answer
            {
                replay.write(&rules::proof::file_for(file))?;
                check.stale_proof = None;
            }
        }
        Ok(())
    }

    /// Counts each proof that no longer clears its level as a problem.
    pub fn note_stale_proofs(&mut self) {
        for level in self.levels.clone() {
            if let Some(what) = level.check.stale_proof {
                let message = format!(
                    "{what} Run the clear check in the editor, or `keepsake check --record`."
                );
                self.add(&rules::proof::file_for(&level.file), None, message);
            }
        }
    }

    fn cleared(&self) -> usize {
        let is_cleared =
            |level: &&CheckedLevel| matches!(level.check.answer, Answer::Cleared { .. });
        self.levels.iter().filter(is_cleared).count()
    }

    pub fn holds(&self) -> bool {
        self.problems.is_empty() && self.cleared() == self.levels.len()
    }
}

/// Leaves out the inputs and the trail, which are long.
impl Serialize for CheckedLevel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let file = self.file.display().to_string();
        match &self.check.answer {
            Answer::Cleared { by, replay } => json!({
                "file": file, "verdict": "cleared", "by": by,
                "ticks": replay.result.ticks, "deaths": replay.result.deaths,
            }),
            Answer::Impossible { reason, place, .. } => {
                json!({"file": file, "verdict": "impossible", "reason": reason, "place": place})
            }
            Answer::NotFound {
                stuck_at, unsure, ..
            } => {
                json!({"file": file, "verdict": "not_found", "place": stuck_at, "unsure": unsure})
            }
        }
        .serialize(serializer)
    }
}

fn at(place: Option<Place>) -> String {
    // Adding zero turns -0.0 into 0.0.
    place.map_or_else(String::new, |[x, y]| {
        format!(" at {}, {}", x.round() + 0.0, y.round() + 0.0)
    })
}

/// An answer in a sentence or two.
pub fn in_words(answer: &Answer) -> String {
    match answer {
        Answer::Cleared { by, replay } => {
            let who = if *by == Prover::Bot {
                "the bot"
            } else {
                "a recorded run"
            };
            let deaths = match replay.result.deaths {
                0 => "no deaths".into(),
                1 => "1 death".into(),
                deaths => format!("{deaths} deaths"),
            };
            let seconds = replay.result.ticks as f32 * TICK_SECONDS;
            format!("Cleared by {who} in {seconds:.1} s, with {deaths}.")
        }
        Answer::Impossible { reason, place, .. } => format!("Impossible{}. {reason}", at(*place)),
        Answer::NotFound {
            stuck_at,
            unsure: Some(unsure),
            ..
        } => format!(
            "No way found. The bot got stuck{}. {unsure} Clear the level yourself.",
            at(Some(*stuck_at))
        ),
        Answer::NotFound { stuck_at, .. } => format!(
            "No way found. The bot got stuck{}. Make that part easier, or clear the level yourself.",
            at(Some(*stuck_at))
        ),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for level in &self.levels {
            writeln!(
                f,
                "{}: {}",
                level.file.display(),
                in_words(&level.check.answer)
            )?;
        }
        for problem in &self.problems {
            let node = problem.node.as_ref();
            let node = node.map_or_else(String::new, |node| {
                format!(" {node:?}{}:", at(problem.place))
            });
            writeln!(f, "{}:{node} {}", problem.file, problem.message)?;
        }
        let (files, problems, cleared, levels) = (
            self.files,
            self.problems.len(),
            self.cleared(),
            self.levels.len(),
        );
        write!(
            f,
            "Files: {files}. Problems: {problems}. Levels cleared: {cleared} of {levels}."
        )
    }
}
