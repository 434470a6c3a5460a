//! Errors that name the file and the cause.

use crate::panics::{self, Panic};
use fyrox::plugin::error::GameError;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Something wrong with a file that a user can supply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct FileProblem {
    pub file: PathBuf,
    pub cause: String,
}

impl FileProblem {
    pub fn new(file: impl Into<PathBuf>, cause: impl Display) -> Self {
        Self {
            file: file.into(),
            cause: cause.to_string(),
        }
    }
}

impl From<FileProblem> for GameError {
    fn from(problem: FileProblem) -> Self {
        Self::user(problem)
    }
}

/// The engine panics on some damaged files.
pub fn guarded<T>(file: &Path, work: impl FnOnce() -> Result<T, String>) -> Result<T, FileProblem> {
    let (outcome, shielded) = panics::apart(|| catch_unwind(AssertUnwindSafe(work)));
    let outcome = shielded.map_or_else(|| outcome.map_err(|payload| Panic::of(&*payload)), Err);
    let cause = |panic: Panic| match panic.is_in_project() || panic.culprit.is_some() {
        true => format!("a script panicked at {panic}"),
        false => "it is damaged in a way that the engine cannot use".into(),
    };
    (outcome.unwrap_or_else(|panic| Err(cause(panic))))
        .map_err(|cause| FileProblem::new(file, cause))
}
