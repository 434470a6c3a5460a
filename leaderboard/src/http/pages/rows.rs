//! A board's entries, and what a search found, as the page lists them.

use super::tabs;
use crate::names;
use crate::store::{Match, Window};
use rules::leaderboard::Entry;
use rules::tick::as_exact_clock;
use url::form_urlencoded::byte_serialize;

/// What an entry is ranked by.
fn figure(ticks: u32, depth: Option<u64>) -> String {
    depth.map_or_else(|| as_exact_clock(ticks), |depth| format!("{depth} m"))
}

pub struct Row<'a> {
    pub entry: &'a Entry,
    pub time: String,
    pub replay: String,
    pub is_sought: bool,
    /// Each one's name, the time that it took, and the clock at its end.
    pub splits: Vec<(&'a str, String, String)>,
}

impl<'a> Row<'a> {
    pub fn of(entry: &'a Entry, window: &Window) -> Self {
        let splits = entry.splits.iter().scan(0, |before, split| {
            let spent = split
                .ticks
                .saturating_sub(std::mem::replace(before, split.ticks));
            Some((
                split.name.as_str(),
                as_exact_clock(spent),
                as_exact_clock(split.ticks),
            ))
        });
        Self {
            entry,
            time: figure(entry.ticks, entry.depth),
            replay: format!("/api/v1/runs/{}/replay", entry.run),
            is_sought: window.around.as_ref().map(names::key) == Some(names::key(&entry.name)),
            splits: splits.collect(),
        }
    }
}

pub struct MatchRow<'a> {
    pub found: &'a Match,
    pub time: String,
    pub board: String,
    /// To the player's row on that board.
    pub link: String,
}

impl<'a> MatchRow<'a> {
    pub fn of(found: &'a Match) -> Self {
        let name: String = byte_serialize(found.name.as_str().as_bytes()).collect();
        Self {
            found,
            time: figure(found.ticks, found.depth),
            board: tabs::board_label(found.board),
            link: format!("/boards/{}?around={name}#sought", found.board.route()),
        }
    }
}
