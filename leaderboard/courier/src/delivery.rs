//! Emptying the outbox into one server. A run leaves the outbox only on a verdict that no upgrade
//! of the game or the server could change.

use crate::accounts::Identity;
use crate::boards::Boards;
use crate::client::{Client, Failure, shortened};
use crate::transport::Transport;
use rules::clock::Instant;
use rules::day::Day;
use rules::files::{exists, read_limited, remove_file};
use rules::leaderboard::{BoardId, News, Outbox, REFUSED_FOR_ITS_RELEASE, Receipt, RunId, Status};
use rules::replay::{Library, MAX_REPLAY_BYTES, MAX_TICKS, Replay, Shelf};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a run that the server cannot judge yet is left alone.
const HOLD: Duration = Duration::from_secs(10 * 60);

/// A run in the outbox.
#[derive(Clone)]
struct Parcel {
    file: PathBuf,
    board: BoardId,
    /// As they were written. The server knows a run by them, and a later game would write others.
    bytes: Vec<u8>,
}

impl Parcel {
    fn all_in(home: &Path, boards: Boards) -> impl Iterator<Item = Self> + use<> {
        Outbox::in_home(home)
            .files()
            .into_iter()
            .filter_map(move |file| {
                let bytes = read_limited(&file, MAX_REPLAY_BYTES).ok()?;
                let board = boards
                    .of(&Replay::from_bytes(&bytes, MAX_TICKS).ok()?)
                    .ok()?;
                Some(Self { file, board, bytes })
            })
    }

    fn is_old(&self) -> bool {
        (Day::today().previous()).is_some_and(|yesterday| self.board.day < yesterday)
    }
}

/// While the board is local. No board can take them any more, and the library has the player's best.
pub fn discard_old_runs(home: &Path, boards: Boards) {
    for parcel in Parcel::all_in(home, boards).filter(Parcel::is_old) {
        _ = remove_file(&parcel.file);
    }
}

pub struct Delivery<'a, T> {
    pub client: Client<'a, T>,
    pub player: Identity,
    boards: Boards,
    /// The files that the server has, but has not judged.
    queued: HashMap<PathBuf, (RunId, Parcel)>,
    /// The files that it cannot judge yet, and when it last said so.
    held: HashMap<PathBuf, Instant>,
    has_asked_what_is_wanted: bool,
}

enum Progress {
    Queued,
    /// With the reason.
    Held(String),
    Judged(Result<Status, String>),
    Unreachable,
}

impl<'a, T: Transport> Delivery<'a, T> {
    pub fn new(client: Client<'a, T>, player: Identity, boards: Boards) -> Self {
        Self {
            client,
            player,
            boards,
            queued: HashMap::new(),
            held: HashMap::new(),
            has_asked_what_is_wanted: false,
        }
    }

    pub async fn empty_outbox(&mut self, home: &Path, tell: impl Fn(News)) {
        if !std::mem::replace(&mut self.has_asked_what_is_wanted, true) {
            self.post_wanted_runs_again(home).await;
        }
        // Another tab or window may have heard the verdict first, and the player is told here too.
        let taken: Vec<_> = (self.queued.values())
            .filter(|(_, parcel)| !exists(&parcel.file))
            .map(|(_, parcel)| parcel.clone())
            .collect();
        for parcel in Parcel::all_in(home, self.boards).chain(taken) {
            if (self.held.get(&parcel.file)).is_some_and(|since| since.elapsed() < HOLD) {
                continue;
            }
            match self.hand_in(&parcel).await {
                Progress::Queued => {}
                Progress::Unreachable => return,
                Progress::Held(reason) => {
                    let (day, is_old) = (parcel.board.day.in_short(), parcel.is_old());
                    if self.held.insert(parcel.file, Instant::now()).is_none() && !is_old {
                        let reason = shortened(&reason);
                        tell(News::Trouble(format!(
                            "Your run of {day} is kept. {reason}"
                        )));
                    }
                }
                Progress::Judged(verdict) => {
                    _ = remove_file(&parcel.file);
                    tell(News::Verdict(parcel.board, verdict.map(in_short)));
                }
            }
        }
    }

    /// Puts back into the outbox whatever the library still has of the runs that the server wants.
    async fn post_wanted_runs_again(&self, home: &Path) {
        let library = Library::in_home(home);
        let files: Vec<_> = (Shelf::ALL
            .into_iter()
            .flat_map(|shelf| library.files(shelf)))
        .collect();
        if files.is_empty() {
            return;
        }
        let wanted = self.client.wanted(&self.player).await;
        let Some(wanted) = wanted.ok().filter(|runs| !runs.is_empty()) else {
            return;
        };
        for replay in files.iter().filter_map(|file| Replay::read(file).ok()) {
            let Ok(board) = self.boards.of(&replay) else {
                continue;
            };
            let fingerprint = replay.inputs.fingerprint(board.players).to_string();
            if (wanted.iter()).any(|run| run.board == board && run.fingerprint == fingerprint) {
                // If this fails, the run is still wanted at the next start.
                _ = Outbox::in_home(home).put(board, &replay);
            }
        }
    }

    async fn hand_in(&mut self, parcel: &Parcel) -> Progress {
        let Receipt { run, status, delay } = match self.receipt(parcel).await {
            Ok(receipt) => receipt,
            Err(Failure::Unavailable(_) | Failure::Unknown) => return Progress::Unreachable,
            Err(Failure::NotYet(reason)) => return Progress::Held(reason),
            Err(Failure::Refused(reason)) => return Progress::Judged(Err(reason)),
        };
        match status {
            Status::Queued => {
                self.queued
                    .insert(parcel.file.clone(), (run, parcel.clone()));
                delay.map_or(Progress::Queued, Progress::Held)
            }
            Status::Refused { reason } if reason.starts_with(REFUSED_FOR_ITS_RELEASE) => {
                Progress::Held("It counts once the server has been upgraded.".into())
            }
            status => Progress::Judged(Ok(status)),
        }
    }

    async fn receipt(&mut self, parcel: &Parcel) -> Result<Receipt, Failure> {
        let for_now = |failure: Failure| Failure::Unavailable(failure.to_string());
        // If asking fails, the next try sends it again, which is harmless.
        if let Some((run, _)) = self.queued.remove(&parcel.file) {
            return self.client.receipt(run).await.map_err(for_now);
        }
        match self.client.post(&self.player, &parcel.bytes).await {
            // The server has been set up afresh.
            Err(Failure::Unknown) => {
                self.client.register(&self.player).await.map_err(for_now)?;
                self.client.post(&self.player, &parcel.bytes).await
            }
            answer => answer,
        }
    }
}

fn in_short(mut status: Status) -> Status {
    if let Status::Practice { reason } | Status::Refused { reason } = &mut status {
        *reason = shortened(reason);
    }
    status
}
