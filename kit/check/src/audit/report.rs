//! What a check found, for people and as JSON.

use super::level::CheckedLevel;
use super::wording::{at, cell_of, name_of};
use crate::warnings::{Warning, WarningKind};
use rules::finding::FindingKind;
use rules::playtest::Place;
use rules::proof::{Answer, Prover};
use serde::Serialize;
use std::collections::HashMap;
use std::fmt;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    pub file: String,
    pub node: Option<String>,
    pub message: String,
    /// Only warnings have these three.
    pub kind: Option<WarningKind>,
    pub place: Option<Place>,
    pub cell: Option<[i32; 2]>,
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
            cell: None,
        };
        // What lies beside a level is read both as a file and for its level.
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
            cell: warning.place.map(|it| cell_of(it.into())),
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

    /// Writes the replay of each finding that has one, as `LEVEL-KIND-NUMBER.replay`.
    pub fn write_replays(&mut self, folder: &Path) -> Result<(), rules::replay::ReplayError> {
        // Levels in different folders may have one name.
        let mut counts = HashMap::<String, u32>::new();
        for level in &mut self.levels {
            for (at, finding) in level.check.findings.iter().enumerate() {
                let Some(replay) = &finding.replay else {
                    continue;
                };
                let stem = level.file.file_stem().unwrap_or_default().display();
                let kind = name_of(finding.kind).to_lowercase().replace(' ', "_");
                let name = format!("{stem}-{kind}");
                let count = counts.entry(name.to_lowercase()).or_default();
                *count += 1;
                let file = folder.join(format!("{name}-{count}.replay"));
                replay.write(&file)?;
                level.replays.insert(at, file);
            }
        }
        Ok(())
    }

    fn cleared(&self) -> usize {
        self.levels.iter().filter(|it| it.is_cleared()).count()
    }

    pub fn holds(&self) -> bool {
        self.problems.is_empty() && self.levels.iter().all(CheckedLevel::holds)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.levels.iter().try_for_each(|it| write!(f, "{it}"))?;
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
        )?;
        let findings = self.levels.iter().flat_map(CheckedLevel::unmeant);
        let (loops, others): (Vec<_>, Vec<_>) =
            findings.partition(|it| it.kind == FindingKind::DeathLoop);
        match (loops.len(), others.len()) {
            (0, 0) => Ok(()),
            (0, others) => write!(f, " Findings: {others}."),
            (loops, 0) => write!(f, " Death loops: {loops}."),
            (loops, others) => write!(f, " Death loops: {loops}. Other findings: {others}."),
        }
    }
}
