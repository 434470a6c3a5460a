//! What is asked of a clear check.

use std::time::Duration;

/// Whether the advice for bots in a level counts, and its stored proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hints {
    #[default]
    Followed,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// It ends as soon as it has one.
    Verdict,
    /// It goes on to look for findings, or for an edit that would make the level clearable.
    Findings,
}

#[derive(Clone, Copy, Debug)]
pub struct Inquiry {
    pub limit: Duration,
    pub hints: Hints,
    pub scope: Scope,
}

/// Only the verdict, within this time.
impl From<Duration> for Inquiry {
    fn from(limit: Duration) -> Self {
        Self {
            limit,
            hints: Hints::Followed,
            scope: Scope::Verdict,
        }
    }
}
