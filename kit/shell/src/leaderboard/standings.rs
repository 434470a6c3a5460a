//! A day's board: the player's own runs, or else a server's top and the player's neighbours.

use super::post::Post;
use crate::lineup::Lineup;
use crate::request::{ForRun, ForScreens, Request};
use fyrox::core::log::Log;
use pixel::ui::{Paging, Panel};
use rules::day::Day;
use rules::leaderboard::{BoardId, Entry, Order, Outbox, Ranked, RunId, Standings};
use rules::party::{Difficulty, PartySize};
use rules::replay::{Library, Shelf};
use rules::run::Outcome;
use rules::tick::as_exact_clock;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub const PANEL: &str = "data/ui/standings.ui";

/// The board on show, and the mode whose pages it was opened from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BoardChoice {
    pub mode: String,
    pub board: BoardId,
}

#[derive(Clone)]
enum Source {
    File(PathBuf),
    Server(RunId),
    /// A time to beat, which has no rank and no replay.
    Bot,
}

#[derive(Clone)]
struct Row {
    rank: u64,
    name: String,
    ticks: u32,
    depth: Option<u64>,
    is_own: bool,
    source: Source,
}

pub struct Table {
    board: BoardId,
    local: Vec<Row>,
    bots: Vec<Row>,
    /// `None` until the server answers.
    answer: Option<Result<Standings, String>>,
    unsent: usize,
    shown: Vec<Row>,
}

/// As many of the top as leave room for the neighbours.
fn top_and_neighbours(standings: &Standings, rows: usize) -> Vec<&Entry> {
    let is_below = standings
        .around
        .last()
        .is_some_and(|last| last.rank > rows as u64);
    let around = standings.around.iter().filter(|_| is_below).take(rows);
    let first = around.clone().next().map_or(u64::MAX, |entry| entry.rank);
    let top = standings.top.iter().filter(|entry| entry.rank < first);
    top.take(rows - around.clone().count())
        .chain(around)
        .collect()
}

fn after<T: Copy + PartialEq>(all: &[T], one: T) -> T {
    let mut later = all.iter().cycle().skip_while(|&&it| it != one);
    later.nth(1).copied().unwrap_or(one)
}

impl BoardChoice {
    /// `None` for a button that is not about which board is on show.
    pub fn press(&mut self, lineup: Lineup, button: &str) -> Option<Vec<Request>> {
        let board = &mut self.board;
        match button {
            "Earlier" => board.day = board.day.previous().unwrap_or(board.day),
            "Later" => board.day = board.day.next().unwrap_or(board.day),
            "Difficulty" => board.difficulty = after(&Difficulty::ALL, board.difficulty),
            "Players" => board.players = after(&PartySize::ALL, board.players),
            "Home" => {
                let front = lineup
                    .named(&self.mode)
                    .map(|it| ForScreens::OpenMode(it, None));
                return Some(Vec::from_iter(front.map(Request::Screens)));
            }
            _ => return None,
        }
        Some(Vec::new())
    }
}

impl Table {
    /// Reads the player's own runs, and asks the server for the others'.
    pub fn read(lineup: Lineup, board: BoardId, home: &Path, post: &Post) -> Self {
        post.order(Order::Fetch(board));
        let contest = lineup.roster.contest(board);
        let runs = contest.map(|it| Library::in_home(home).of_contest(it));
        let clears = (runs.into_iter().flatten())
            .filter(|it| it.replay.result.outcome == Outcome::Cleared || !board.by.is_time());
        let local = (1..).zip(clears).map(|(rank, run)| Row {
            rank,
            name: match run.shelf {
                Shelf::Best => "Your best",
                Shelf::Latest => "You",
                Shelf::Downloads => "Downloaded",
            }
            .into(),
            ticks: run.replay.result.ticks,
            depth: (!board.by.is_time()).then_some(run.replay.result.score),
            is_own: run.shelf == Shelf::Best,
            source: Source::File(run.file),
        });
        let bots = lineup.modes.iter().flat_map(|it| it.times_to_beat(board));
        let bots = bots.map(|(name, ticks)| Row {
            rank: 0,
            name,
            ticks,
            is_own: false,
            depth: None,
            source: Source::Bot,
        });
        Self {
            board,
            local: local.collect(),
            bots: bots.collect(),
            answer: None,
            unsent: Outbox::in_home(home).files().len(),
            shown: Vec::new(),
        }
    }

    pub fn is_of(&self, board: BoardId) -> bool {
        self.board == board
    }

    pub fn take_answer(
        table: Option<&mut Self>,
        board: BoardId,
        answer: Result<Standings, String>,
    ) {
        Log::info(format!(
            "Standings: {:?}",
            answer.as_ref().map(|it| it.entries)
        ));
        if let Some(table) = table.filter(|it| it.is_of(board)) {
            table.answer = Some(answer);
        }
    }

    fn status(&self, post: &Post) -> String {
        let Some(server) = post.server() else {
            return "This board is local: nothing leaves this computer.".into();
        };
        let board = match (&self.answer, post.host.is_some()) {
            (None, true) => "Asking the server…".into(),
            (None, false) => format!("Asking {server}…"),
            (Some(Err(trouble)), _) => format!("{trouble} These are your own runs."),
            (Some(Ok(standings)), true) => format!("{} on the board.", standings.entries),
            (Some(Ok(standings)), false) => {
                format!("{} on the board at {server}.", standings.entries)
            }
        };
        match (post.is_guest(), self.unsent) {
            (true, 0) => format!("{board} Press Join to put your own runs on it."),
            (true, _) => format!("{board} Your run waits for a name: press Join."),
            (false, 0) => board,
            (false, unsent) => format!("{board} Runs waiting: {unsent}."),
        }
    }

    pub fn show(&mut self, panel: &mut Panel, post: &Post) {
        let (board, account, room) = (self.board, post.account.as_ref(), panel.child_count("Rows"));
        let remote = |entry: &Entry| {
            let is_own = account.is_some_and(|it| it.name == entry.name);
            let kept = self
                .local
                .iter()
                .find(|row| is_own && row.ticks == entry.ticks);
            Row {
                rank: entry.rank,
                name: format!("{}{}", entry.name, if entry.is_bot { " (bot)" } else { "" }),
                ticks: entry.ticks,
                depth: entry.depth,
                is_own,
                source: kept.map_or(Source::Server(entry.run), |row| row.source.clone()),
            }
        };
        let mut rows: Vec<_> = match (post.server(), &self.answer) {
            (None, _) | (_, Some(Err(_))) => self.local.iter().take(room).cloned().collect(),
            (_, None) => Vec::new(),
            (_, Some(Ok(standings))) => (top_and_neighbours(standings, room).into_iter())
                .map(remote)
                .collect(),
        };
        panel.set_text("Status", self.status(post));
        let is_empty = rows.is_empty() && (post.server().is_none() || self.answer.is_some());
        panel.set_visible("Empty", is_empty);
        if is_empty {
            rows.extend(self.bots.iter().take(room).cloned());
        }
        panel.set_text("Date", board.day.in_full());
        panel.set_enabled("Earlier", board.day.previous().is_some());
        panel.set_enabled("Later", board.day < Day::today());
        panel.set_text("Difficulty/Label", board.difficulty.title());
        match board.players {
            PartySize::ALONE => panel.set_text("Players/Label", "Solo"),
            party => panel.set_text("Players/Label", party),
        }
        panel.set_visible("Difficulty", board.by.is_time());
        panel.set_visible("Players", board.by.is_time());
        panel.set_enabled("Server", post.line.is_some());
        if post.host.is_some() {
            let label = if post.is_guest() { "Join" } else { "Name…" };
            panel.set_text("Server/Label", label);
        }
        panel.show_children("Rows", rows.len());
        let best = rows.first().map_or(0, |row| row.ticks);
        for (number, row) in (1..).zip(&rows) {
            let name = |part| format!("Row{number}/{part}");
            panel.set_visible(&name("Rank"), !is_empty);
            panel.set_text(&name("Rank"), row.rank);
            panel.set_text(&name("Label"), &row.name);
            panel.set_text(&name("Time"), as_exact_clock(row.ticks));
            panel.set_visible(&name("Gap"), row.ticks > best);
            panel.set_text(
                &name("Gap"),
                format_args!("+{}", as_exact_clock(row.ticks.saturating_sub(best))),
            );
            if let Some(depth) = row.depth {
                panel.set_text(&name("Time"), format_args!("{depth} m"));
                panel.set_visible(&name("Gap"), false);
            }
            panel.set_visible(&name("Own"), row.is_own);
            panel.set_visible(&name("Medal"), (1..=3).contains(&row.rank));
            panel.show_frame(&name("Medal"), 3 - row.rank.clamp(1, 3) as usize, 0);
        }
        self.shown = rows;
    }

    pub fn press(&self, button: &str) -> Vec<Request> {
        let Some(row) = Paging::default().item(button, "Row") else {
            return Vec::new();
        };
        let is_closed = matches!(&self.answer, Some(Ok(standings)) if standings.is_closed);
        match self.shown.get(row).map(|row| row.source.clone()) {
            Some(Source::File(file)) => vec![Request::Run(ForRun::OpenCard(file))],
            Some(Source::Bot) => vec![Request::Remind("A bot's time has no replay.")],
            Some(Source::Server(run)) if is_closed => {
                vec![
                    Request::Leaderboard(Order::Download(run)),
                    Request::Remind("Downloading…"),
                ]
            }
            _ => vec![Request::Remind(
                "Others' replays open once their day has closed.",
            )],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ops::RangeInclusive;

    #[test]
    fn the_top_makes_room_for_the_players_neighbours() {
        let entries = |ranks: RangeInclusive<u64>| {
            let entry = |rank| Entry {
                rank,
                run: RunId(0),
                name: "a".to_owned().try_into().unwrap(),
                ticks: 0,
                depth: None,
                splits: Vec::new(),
                is_bot: false,
            };
            ranks.map(entry).collect()
        };
        let shown = |around| {
            let standings = Standings {
                board: BoardId {
                    day: Day::today(),
                    difficulty: Difficulty::Hard,
                    players: PartySize::ALONE,
                    by: Default::default(),
                },
                is_closed: false,
                entries: 99,
                top: entries(1..=10),
                around: entries(around),
            };
            let rows = top_and_neighbours(&standings, 8).into_iter();
            rows.map(|entry| entry.rank).collect::<Vec<_>>()
        };
        assert_eq!(shown(2..=6), [1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(shown(5..=9), [1, 2, 3, 5, 6, 7, 8, 9]);
        assert_eq!(shown(40..=44), [1, 2, 3, 40, 41, 42, 43, 44]);
    }
}
