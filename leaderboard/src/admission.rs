//! What can be said about a replay without playing it.

use crate::clock::Moment;
use dungeon_rules::board::{Unranked, board_of};
use gauntlet_rules::descent::{DepthBoards, is_of_the_descent};
use rules::day::Day;
use rules::leaderboard::{BoardId, MAX_RUN_TICKS, Ranked};
use rules::replay::{Author, Cause, Fingerprint, Replay};

/// A run that may count, if it verifies.
pub struct Candidate {
    pub board: BoardId,
    pub fingerprint: Fingerprint,
    pub is_bot: bool,
    pub is_late: bool,
    pub received_at: Moment,
}

#[derive(Debug, thiserror::Error)]
pub enum Inadmissible {
    #[error("The replay cannot be read: {0}.")]
    Unreadable(Cause),
    #[error("The run lasts {0} ticks, and the limit is {MAX_RUN_TICKS}.")]
    TooLong(u64),
    #[error("The run is on no board: {0}.")]
    Unranked(#[from] Unranked),
    #[error("The run is on no board: {0}.")]
    NoDepth(String),
    #[error("The run is of {played}, not of {meant}.")]
    OtherDay { played: Day, meant: Day },
    #[error("The run is of {0}, which has not begun.")]
    FutureDay(Day),
    #[error("This server does not rank the built-in bot.")]
    Bot,
}

#[derive(Clone, Copy)]
pub struct Terms {
    pub now: Moment,
    /// The day that the sender means, if it says.
    pub day: Option<Day>,
    pub allows_bots: bool,
}

pub fn admit(file: &[u8], terms: Terms) -> Result<Candidate, Inadmissible> {
    let replay = Replay::from_bytes(file, MAX_RUN_TICKS).map_err(|cause| match cause {
        Cause::TooLong(ticks) => Inadmissible::TooLong(ticks),
        cause => Inadmissible::Unreadable(cause),
    })?;
    let board = match is_of_the_descent(&replay) {
        true => (DepthBoards.board_of(&replay)).map_err(Inadmissible::NoDepth)?,
        false => board_of(&replay)?,
    };
    let played = board.day;
    if let Some(meant) = terms.day.filter(|&meant| meant != played) {
        return Err(Inadmissible::OtherDay { played, meant });
    }
    if !terms.now.has_begun(played) {
        return Err(Inadmissible::FutureDay(played));
    }
    let is_bot = (replay.record.as_ref()).is_some_and(|it| it.author == Author::Bot);
    if is_bot && !terms.allows_bots {
        return Err(Inadmissible::Bot);
    }
    Ok(Candidate {
        board,
        fingerprint: replay.inputs.fingerprint(board.players),
        is_bot,
        is_late: terms.now.has_closed(played),
        received_at: terms.now,
    })
}
