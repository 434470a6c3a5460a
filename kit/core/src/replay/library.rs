//! The player's folder of replays: the latest few of each mode, each best, and those of others.

use super::{Bests, Contest, Edition, Replay, ReplayError};
use crate::files;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// How many of each mode's latest runs are kept.
pub const LATEST_KEPT: usize = 5;

/// No larger best is opened to see whether it is empty, since there may be hundreds.
const MOST_EMPTY_BYTES: u64 = 8 << 10;

pub(super) const EXTENSION: &str = "replay";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shelf {
    #[default]
    Latest,
    Best,
    /// From a leaderboard, or put there by hand.
    Downloads,
}

impl Shelf {
    pub const ALL: [Self; 3] = [Self::Latest, Self::Best, Self::Downloads];

    fn folder(self) -> &'static str {
        match self {
            Self::Latest => "latest",
            Self::Best => "best",
            Self::Downloads => "downloads",
        }
    }
}

/// A replay, with where it is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filed {
    pub file: PathBuf,
    pub shelf: Shelf,
    pub replay: Replay,
}

#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

impl Library {
    pub fn in_home(home: &Path) -> Self {
        Self {
            folder: home.join("replays"),
        }
    }

    pub fn folder(&self, shelf: Shelf) -> PathBuf {
        self.folder.join(shelf.folder())
    }

    pub fn best_file(&self, contest: Contest) -> PathBuf {
        (self.folder(Shelf::Best)).join(format!("{}.{EXTENSION}", contest.0))
    }

    /// Of a contest whose level is now at this edition.
    pub fn bests(&self, contest: Contest, edition: Edition) -> Bests {
        Bests::new(self.best_file(contest), edition)
    }

    /// The newest comes first.
    pub fn files(&self, shelf: Shelf) -> Vec<PathBuf> {
        let mut files = replays_in(&self.folder(shelf));
        files.sort_by_cached_key(|file| {
            let written = files::modified(file);
            Reverse((written, file.clone()))
        });
        files
    }

    /// The same without the player's [empty](Replay::is_empty) runs, which older releases kept.
    pub fn listed(&self, shelf: Shelf) -> Vec<PathBuf> {
        let mut listed = self.files(shelf);
        listed.retain(|file| match shelf {
            Shelf::Latest => !is_empty(file),
            Shelf::Best => files::read_limited(file, MOST_EMPTY_BYTES).is_err() || !is_empty(file),
            Shelf::Downloads => true,
        });
        listed
    }

    /// Every run of a contest that can be read, the best first and each only once.
    pub fn of_contest(&self, contest: Contest) -> Vec<Filed> {
        let shelved = |shelf| self.files(shelf).into_iter().map(move |file| (shelf, file));
        let best = self.best_file(contest);
        let is_of_it = |file: &PathBuf| file.with_extension("").with_extension(EXTENSION) == best;
        let bests = self.files(Shelf::Best).into_iter().filter(is_of_it);
        let bests = bests.map(|file| (Shelf::Best, file));
        let mut runs: Vec<Filed> = Vec::new();
        let others = [Shelf::Latest, Shelf::Downloads].into_iter();
        for (shelf, file) in bests.chain(others.flat_map(shelved)) {
            if let Ok(replay) = Replay::read(&file)
                && (replay.record.as_ref()).is_some_and(|it| it.contest == Some(contest))
                && runs.iter().all(|run| run.replay.result != replay.result)
            {
                runs.push(Filed {
                    file,
                    shelf,
                    replay,
                });
            }
        }
        runs.sort_by_key(|run| Reverse(run.replay.record.as_ref().map(|it| it.merit)));
        runs
    }

    /// Files a run that the player has just finished. An empty one goes on no shelf.
    pub fn keep(&self, replay: &Replay) -> Result<(), ReplayError> {
        let last = self.folder.join("last.replay");
        let blame = |path: &Path, cause| ReplayError {
            path: path.into(),
            cause,
        };
        let bytes = replay.to_bytes().map_err(|cause| blame(&last, cause))?;
        let write = |file: &Path| {
            files::write_atomically(file, &bytes).map_err(|error| blame(file, error.into()))
        };
        write(&last)?;
        let Some(record) = replay.record.as_ref().filter(|_| !replay.is_empty()) else {
            return Ok(());
        };

        let mode: String = (record.mode.chars().filter(char::is_ascii_alphanumeric)).collect();
        let earlier = self.latest_of(&mode);
        let number = earlier
            .first()
            .map_or(1, |(last, _)| last.saturating_add(1));
        write(&(self.folder(Shelf::Latest)).join(format!("{mode}-{number:06}.{EXTENSION}")))?;
        let mut earlier = Vec::from_iter(earlier.into_iter().map(|(_, file)| file));
        earlier.sort_by_cached_key(|file| is_empty(file));
        for file in earlier.iter().skip(LATEST_KEPT - 1) {
            files::remove_file(file).map_err(|error| blame(file, error.into()))?;
        }

        match record.contest {
            Some(contest) => self.bests(contest, record.edition).offer(replay),
            None => Ok(()),
        }
    }

    /// Files someone's run under the name of the file that it came in, and gives where it is now.
    /// It replaces no other.
    pub fn add_download(&self, replay: &Replay, came_in: &Path) -> Result<PathBuf, ReplayError> {
        let stem = came_in
            .file_stem()
            .filter(|it| !files::is_clutter(it.as_ref()));
        let (stem, folder) = (
            stem.unwrap_or("run".as_ref()),
            self.folder(Shelf::Downloads),
        );
        let mut places = (1..u32::MAX).map(|number| match number {
            1 => folder.join(format!("{}.{EXTENSION}", stem.display())),
            _ => folder.join(format!("{} ({number}).{EXTENSION}", stem.display())),
        });
        let is_fit =
            |it: &PathBuf| !files::exists(it) || Replay::read(it).is_ok_and(|it| it == *replay);
        let place = places.find(is_fit).unwrap_or_default();
        replay.write(&place).map(|()| place)
    }

    /// With their numbers, the highest first. A file that the player has renamed is not among them.
    fn latest_of(&self, mode: &str) -> Vec<(u64, PathBuf)> {
        let numbered = |file: PathBuf| {
            let number = file.file_stem()?.to_str()?.strip_prefix(mode)?;
            Some((number.strip_prefix('-')?.parse().ok()?, file))
        };
        let files = replays_in(&self.folder(Shelf::Latest)).into_iter();
        let mut files: Vec<_> = files.filter_map(numbered).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }
}

fn is_empty(file: &Path) -> bool {
    Replay::read(file).is_ok_and(|it| it.is_empty())
}

pub fn replays_in(folder: &Path) -> Vec<PathBuf> {
    (files::listing(folder).into_iter())
        .filter(|file| file.extension() == Some(EXTENSION.as_ref()) && files::is_file(file))
        .collect()
}
