//! The game's side of the line to a leaderboard's server. Nothing here ever waits for it.

use crate::app::menus::toast::Tone;
use crate::app::{App, Screen};
use fyrox::core::log::Log;
use fyrox::plugin::error::GameResult;
use rules::day::Day;
use rules::leaderboard::{Account, BoardId, Line, News, Order, Outbox, Status};
use rules::replay::Replay;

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
}

fn verdict(board: BoardId, verdict: Result<Status, String>) -> (Tone, String) {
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

impl App<'_, '_, '_> {
    /// Keeps a player's finished run, and puts it in the outbox if a board could still take it.
    pub fn file_run(&mut self, replay: &Replay) {
        let yesterday = Day::today().previous();
        let is_open = |board: &BoardId| Some(board.day) >= yesterday && board.day <= Day::today();
        let outbox = Outbox::in_home(&self.services.launch.home);
        let board = BoardId::of(replay).ok().filter(is_open);
        let posted = board.map_or(Ok(()), |board| outbox.put(board, replay));
        if let Err(error) = self.library().keep(replay).and(posted) {
            self.warn(format!("The replay was not kept. {error}."));
        }
        if board.is_some() {
            self.services.post.order(Order::Send);
        }
        self.services.replay_list = None;
        self.services.standings = None;
    }

    pub fn follow_post(&mut self) -> GameResult {
        let line = self.services.post.line.as_ref();
        for news in line.map_or(Vec::new(), |line| line.news.try_iter().collect()) {
            match news {
                News::Account(account) => {
                    Log::info(format!("Leaderboard: {account:?}"));
                    self.services.post.account = account;
                    self.services.standings = None;
                    if self.state.screen == Screen::Connect {
                        self.show(Screen::Standings);
                    }
                }
                News::NotConnected(reason) => self.state.form.fail(reason),
                News::Standings(board, standings) => self.take_standings(board, standings),
                News::Verdict(board, status) => {
                    let (tone, text) = verdict(board, status);
                    Log::info(&text);
                    self.services.toast.push(tone, text);
                    self.services.standings = None;
                }
                News::Downloaded(Ok(file)) if self.state.screen == Screen::Standings => {
                    self.open_card(file)?
                }
                News::Downloaded(Ok(_)) => {}
                News::Downloaded(Err(trouble)) | News::Trouble(trouble) => self.warn(trouble),
            }
        }
        Ok(())
    }
}
