//! A contest's best replay, through revisions of its level.
//!
//! The best is `CONTEST.replay`. A run of another edition cannot be compared with it until it is
//! known whether the best still plays as it did, and waits in `CONTEST.EDITION.replay`. A best that
//! no longer plays is kept under such a name too, and comes back if its edition does.

use super::library::EXTENSION;
use super::{Cause, Edition, Replay, ReplayError};
use crate::files;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// What came of playing an earlier edition's best in the present one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    StillPlays,
    Outdated,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bests {
    file: PathBuf,
    /// The present one.
    edition: Edition,
}

fn blame(path: &Path) -> impl Fn(io::Error) -> ReplayError {
    move |error| ReplayError {
        path: path.into(),
        cause: error.into(),
    }
}

/// `None` if there is none. A damaged one is renamed, so that nothing is written over it.
fn read(file: &Path) -> Result<Option<Replay>, ReplayError> {
    let error = match Replay::read(file) {
        Ok(replay) => return Ok(Some(replay)),
        Err(error) => error,
    };
    match &error.cause {
        Cause::Io(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        // A newer Keepsake can still read it.
        Cause::Io(_) | Cause::UnknownVersion(_) => Err(error),
        _ => {
            let mut names = (1..u32::MAX).map(|it| file.with_extension(format!("damaged-{it}")));
            let aside = names.find(|name| !files::exists(name)).ok_or(error)?;
            files::rename(file, &aside)
                .map_err(blame(file))
                .map(|()| None)
        }
    }
}

/// Than the run in `file`, if there is one.
fn is_better(replay: &Replay, file: &Path) -> Result<bool, ReplayError> {
    let merit = |replay: &Replay| replay.record.as_ref().map(|it| it.merit);
    Ok(read(file)?.is_none_or(|held| merit(&held) < merit(replay)))
}

/// Leaves the better of the two in `file`.
fn challenge(file: &Path, replay: &Replay) -> Result<(), ReplayError> {
    match is_better(replay, file)? {
        true => replay.write(file),
        false => Ok(()),
    }
}

/// Takes the run in `from`, if there is one, to `to`, where the better stays.
fn promote(from: &Path, to: &Path) -> Result<(), ReplayError> {
    let Some(replay) = read(from)? else {
        return Ok(());
    };
    // A file's time is its run's date, and renaming keeps that.
    let outcome = match is_better(&replay, to)? {
        true => files::rename(from, to),
        false => files::remove_file(from),
    };
    outcome.map_err(blame(from))
}

impl Bests {
    pub(super) fn new(file: PathBuf, edition: Edition) -> Self {
        Self { file, edition }
    }

    /// Whether a file of the shelf of bests is kept apart from its contest's best.
    pub fn is_apart(file: &Path) -> bool {
        file.with_extension("").extension().is_some()
    }

    fn apart(&self, edition: Edition) -> PathBuf {
        (self.file).with_extension(format!("{}.{EXTENSION}", edition.digest()))
    }

    /// The best's edition, if that is not the present one, so that it needs a [`Ruling`].
    pub fn in_doubt(&self) -> Option<Edition> {
        let edition = Replay::read(&self.file).ok()?.record?.edition;
        (!edition.is_like(self.edition)).then_some(edition)
    }

    /// For a run of the present edition.
    pub(super) fn offer(&self, replay: &Replay) -> Result<(), ReplayError> {
        let waiting = self.apart(self.edition);
        if self.in_doubt().is_some() {
            return challenge(&waiting, replay);
        }
        promote(&waiting, &self.file)?;
        challenge(&self.file, replay)
    }

    /// Makes the best the best of those that play in the present edition.
    pub fn settle(&self, ruling: Ruling) -> Result<(), ReplayError> {
        if let Some(earlier) = self.in_doubt().filter(|_| ruling == Ruling::Outdated) {
            promote(&self.file, &self.apart(earlier))?;
        }
        promote(&self.apart(self.edition), &self.file)
    }
}
