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
    /// The address of the server that the game came with, if any. No other is then offered.
    pub host: Option<String>,
    /// `None` while no run is sent.
    pub account: Option<Account>,
    /// The board whose outbox the run on stage has gone into.
    filed: Option<BoardId>,
    /// The deepest run that has gone into the outbox since the start, a refusal or a change of
    /// account. Every run has a depth, and a server takes only so many in an hour.
    deepest: Option<(BoardId, u64)>,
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
        match &news {
            News::Host(address) => {
                Log::info(format!("Leaderboard host: {address}"));
                self.host = Some(address.clone());
            }
            News::Account(account) => {
                Log::info(format!("Leaderboard: {account:?}"));
                self.account.clone_from(account);
                self.deepest = None;
            }
            News::Verdict(_, Err(_) | Ok(Status::Refused { .. })) => self.deepest = None,
            _ => {}
        }
        Some(news)
    }

    /// The address of the one whose boards are on show.
    pub fn server(&self) -> Option<&str> {
        (self.host.as_deref()).or_else(|| Some(&self.account.as_ref()?.address))
    }

    /// Whether the player sees a server's boards, but has given no name to be on them.
    pub fn is_guest(&self) -> bool {
        self.host.is_some() && self.account.is_none()
    }

    /// Today's board, if only a name keeps the run on stage off it.
    pub fn awaits_name(&self) -> Option<BoardId> {
        (self.filed).filter(|board| self.is_guest() && board.day == Day::today())
    }

    pub fn forget_run(&mut self) {
        self.filed = None;
    }

    /// Keeps a player's finished run, and puts it in the outbox if a board could still take it.
    pub fn file(&mut self, replay: &Replay, home: &Path, ranked: &dyn Ranked) -> Option<Request> {
        let yesterday = Day::today().previous();
        let is_open = |board: &BoardId| Some(board.day) >= yesterday && board.day <= Day::today();
        let board = ranked.board_of(replay).ok().filter(is_open);
        let depth = replay.result.score;
        let board = board.filter(|&it| self.is_worth_sending(it, depth));
        let posted = board.map_or(Ok(()), |board| Outbox::in_home(home).put(board, replay));
        self.filed = board.filter(|_| posted.is_ok());
        if let Some(board) = self.filed.filter(|it| !it.by.is_time()) {
            self.deepest = Some((board, depth));
        }
        let kept = Library::in_home(home).keep(replay).and(posted);
        if board.is_some() {
            self.order(Order::Send);
        }
        (kept.err()).map(|error| Request::Warn(format!("The replay was not kept. {error}.")))
    }

    fn is_worth_sending(&self, board: BoardId, depth: u64) -> bool {
        (self.deepest).is_none_or(|(of, deepest)| of != board || deepest < depth)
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

#[cfg(test)]
mod tests {
    use super::*;
    use rules::party::{Difficulty, PartySize};
    use std::sync::mpsc::channel;

    #[test]
    fn a_shallower_run_is_held_back_only_while_a_deeper_one_stands() {
        let (courier, news) = channel();
        let (orders, board) = (channel().0, BoardId::of_depth(Day::today()));
        let mut post = Post {
            line: Some(Line { orders, news }),
            ..Post::default()
        };
        for news in [News::Account(None), News::Verdict(board, Err("no".into()))] {
            post.deepest = Some((board, 300));
            let sent = [300, 301].map(|depth| post.is_worth_sending(board, depth));
            assert_eq!(sent, [false, true]);
            assert!(post.is_worth_sending(BoardId::of_depth(board.day.next().unwrap()), 60));
            courier.send(news).unwrap();
            post.take_news();
            assert!(post.is_worth_sending(board, 60));
        }
    }

    #[test]
    fn only_a_guests_clear_of_today_awaits_a_name() {
        let (courier, news) = channel();
        let orders = channel().0;
        let board = BoardId {
            day: Day::today(),
            difficulty: Difficulty::Hard,
            players: PartySize::ALONE,
            by: Default::default(),
        };
        let mut post = Post {
            line: Some(Line { orders, news }),
            filed: Some(board),
            ..Post::default()
        };
        assert_eq!((post.awaits_name(), post.server()), (None, None));
        let mut after = |news| {
            courier.send(news).unwrap();
            post.take_news();
            post.awaits_name()
        };
        let address = "https://example.org".to_owned();
        assert_eq!(after(News::Host(address.clone())), Some(board));
        let name = "Moth".to_owned().try_into().unwrap();
        assert_eq!(after(News::Account(Some(Account { address, name }))), None);
        assert_eq!(after(News::Account(None)), Some(board));
        post.filed = (board.day.previous()).map(|day| BoardId { day, ..board });
        assert_eq!(post.awaits_name(), None);
    }
}
