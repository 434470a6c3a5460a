//! Between the game and its courier, which talks to the server in the background.

use super::{BoardId, Name, RunId, Standings, Status};
use crate::replay::{Replay, ReplayError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};

/// The game's end. Neither sending nor `try_recv` ever waits.
pub struct Line {
    pub orders: Sender<Order>,
    pub news: Receiver<News>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// With what the player typed. A [`News::Host`] stands in for the address.
    Connect {
        address: String,
        name: String,
    },
    Disconnect,
    /// There is a new run in the [`Outbox`].
    Send,
    Fetch(BoardId),
    Download(RunId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub address: String,
    pub name: Name,
}

/// An error is a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// Before all else, if the game came with a server: its address. Its boards need no account.
    Host(String),
    /// At the start, and after each change. `None` while no run is sent.
    Account(Option<Account>),
    NotConnected(String),
    Standings(BoardId, Result<Standings, String>),
    /// What has become of a run.
    Verdict(BoardId, Result<Status, String>),
    Downloaded(Result<PathBuf, String>),
    Trouble(String),
}

/// The clears that no server has judged yet. They are files, so they outlast the game.
pub struct Outbox(PathBuf);

impl Outbox {
    pub fn in_home(home: &Path) -> Self {
        Self(home.join("replays/outbox"))
    }

    pub fn put(&self, board: BoardId, replay: &Replay) -> Result<(), ReplayError> {
        replay.write(&self.0.join(board.file_name(replay)))
    }

    /// The latest day comes first, because its board may still be open.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = crate::replay::replays_in(&self.0);
        files.sort_by(|a, b| b.cmp(a));
        files
    }
}
