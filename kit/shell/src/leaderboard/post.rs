//! The game's side of the line to a leaderboard's server. Nothing here ever waits for it.

use crate::notices::Tone;
use crate::request::Request;
use fyrox::core::log::Log;
use rules::day::Day;
use rules::leaderboard::{Account, BoardId, Line, News, Order, Outbox, Ranked, Status};
use rules::replay::{Library, Replay};
use std::path::Path;

#[derive(Default)]
pub struct Post {
    /// `None` where scripts reload, because no run there can be ranked.
    pub line: Option<Line>,
    /// `None` while the board is local.
    pub account: Option<Account>,
}

impl Post {
    pub fn order(&self, order: Order) {
        if let Some(line) = &self.line {
            // The courier outlives the line.
            _ = line.orders.send(order);
        }
    }

    /// The oldest that has not been taken.
    pub fn take_news(&mut self) -> Option<News> {
        let news = self.line.as_ref()?.news.try_recv().ok()?;
        if let News::Account(account) = &news {
            Log::info(format!("Leaderboard: {account:?}"));
            self.account.clone_from(account);
        }
        Some(news)
    }

    /// Keeps a player's finished run, and puts it in the outbox if a board could still take it.
    pub fn file(
        &self,
        replay: &Replay,
        home: &Path,
        ranked: Option<&dyn Ranked>,
    ) -> Option<Request> {
        let yesterday = Day::today().previous();
        let is_open = |board: &BoardId| Some(board.day) >= yesterday && board.day <= Day::today();
        let board = (ranked.and_then(|it| it.board_of(replay).ok())).filter(is_open);
        let posted = board.map_or(Ok(()), |board| Outbox::in_home(home).put(board, replay));
        let kept = Library::in_home(home).keep(replay).and(posted);
        if board.is_some() {
            self.order(Order::Send);
        }
        (kept.err()).map(|error| Request::Warn(format!("The replay was not kept. {error}.")))
    }
}

pub fn verdict(board: BoardId, verdict: Result<Status, String>) -> (Tone, String) {
    let day = board.day.in_short();
    match verdict {
        Ok(Status::Ranked {
            rank,
            is_best: true,
        }) => (
            Tone::Aside,
            format!("Verified: you are number {rank} on the board of {day}."),
        ),
        Ok(Status::Ranked { rank, .. }) => (
            Tone::Aside,
            format!("Verified. Your best is still number {rank}."),
        ),
        Ok(Status::Queued) => (Tone::Aside, "Your run has been sent.".into()),
        Ok(Status::Practice { .. }) => (
            Tone::Aside,
            format!("The board of {day} has closed, so that was practice."),
        ),
        Ok(Status::Refused { reason }) | Err(reason) => (
            Tone::Warning,
            format!("The server refused your run of {day}: {reason}"),
        ),
    }
}
