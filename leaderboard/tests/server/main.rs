//! Each test starts the real server on loopback, on SQLite or on `KEEPSAKE_TEST_POSTGRES`.

mod addresses;
mod boards;
mod browser;
mod days;
mod depths;
mod limits;
mod operating;
mod pages;
mod play;
mod players;
mod queue;
mod real_game;
mod runs;
mod search;
mod upgrading;
mod verifying;

use anyhow::Result;
use rules::leaderboard::{BoardId, Entry, Status};
use rules::replay::Replay;
use trials::{Engine, NOON, Site, TODAY, made_up};

const HOUR: u32 = 60 * 60;

/// When today closes.
const CLOSING: u32 = NOON + 13 * HOUR;

fn site() -> Result<Site> {
    Site::new(
        env!("CARGO_BIN_EXE_keepsake-leaderboard"),
        Engine::from_environment(),
    )
}

/// Today, on normal, alone.
fn usual() -> Result<BoardId> {
    trials::board(TODAY, "normal", 1)
}

fn clear(ticks: u32, style: u16) -> Result<Replay> {
    made_up(usual()?, ticks, style)
}

fn best(rank: u64) -> Status {
    Status::Ranked {
        rank,
        is_best: true,
    }
}

/// Such as `1 Moth 600, 2 Newt 700`.
fn listed(entries: &[Entry]) -> String {
    let rows = entries
        .iter()
        .map(|it| format!("{} {} {}", it.rank, it.name, it.ticks));
    rows.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_refused(status: &Status, words: &str) {
    let says_why = matches!(status, Status::Refused { reason } if reason.contains(words));
    assert!(says_why, "{status:?}");
}
