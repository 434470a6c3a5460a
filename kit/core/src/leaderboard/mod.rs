//! What the game and the leaderboard's server say to each other. `docs/operators/api.md` has the routes.

mod board;
mod player;
mod post;

pub use board::{BoardId, Ranked, RankedBy};
pub use player::{LONGEST_NAME, Name, Token};
pub use post::{Account, Line, News, Order, Outbox};

use crate::replay::{Change, Split};
use crate::run::RunResult;
use crate::tick::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The largest replay that a server takes or a game downloads.
pub const MAX_RUN_BYTES: usize = 2 << 20;

/// The longest run that a server takes: one hour.
pub const MAX_RUN_TICKS: u32 = 60 * 60 * TICKS_PER_SECOND;

/// A server's number for a run. An earlier run has a lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RunId(pub i64);

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The body of `PUT /api/v1/player`, and of its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Registration {
    pub name: Name,
}

/// The answer to `POST /api/v1/runs` and `GET /api/v1/runs/{id}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub run: RunId,
    #[serde(flatten)]
    pub status: Status,
    /// Why a queued run is held up, if no release that the server has plays it as it was recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay: Option<String>,
}

/// How a server of release 0.1 begins its reason for refusing a run of another release. It deletes
/// the replay, and takes it again once it has been upgraded.
pub const REFUSED_FOR_ITS_RELEASE: &str = "The server's game differs from yours in ";

/// One of the list that answers `GET /api/v1/player/wanted`: a run to send again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WantedRun {
    pub run: RunId,
    #[serde(flatten)]
    pub board: BoardId,
    /// Of its inputs, as a [`crate::replay::Fingerprint`] is written.
    pub fingerprint: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status {
    /// It is stored, and waits to be played.
    Queued,
    /// It verified. The rank is that of its player's best on the board, which may be another run.
    Ranked {
        rank: u64,
        is_best: bool,
    },
    /// It is sound, but came too late for its board.
    Practice {
        reason: String,
    },
    Refused {
        reason: String,
    },
}

/// The body of every answer with a status of 400 or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// For programs, such as `name_taken`.
    pub error: String,
    /// For people.
    pub message: String,
}

/// The answer to `GET /api/v1/boards/{day}/{difficulty}/{players}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standings {
    #[serde(flatten)]
    pub board: BoardId,
    /// Whether no more runs can count, so that its replays can be downloaded.
    pub is_closed: bool,
    pub entries: u64,
    pub top: Vec<Entry>,
    /// The player named by `?around=`, between the two above and the two below.
    pub around: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// From 1.
    pub rank: u64,
    pub run: RunId,
    pub name: Name,
    pub ticks: u32,
    /// On a board that is ranked by it, in metres.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u64>,
    pub splits: Vec<Split>,
    pub is_bot: bool,
}

/// What `keepsake verify --json` prints, apart from its speed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verification {
    /// As it was played just now.
    #[serde(flatten)]
    pub result: RunResult,
    pub verified: bool,
    /// The tick of the first checkpoint whose state differs.
    pub diverges_at: Option<u32>,
    /// What is not as it was when the run was recorded.
    pub changed: Vec<Change>,
    pub splits: Vec<Split>,
}
