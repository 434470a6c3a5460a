//! Killing the server while players are sending runs.

use crate::{Site, TODAY, board, made_up};
use anyhow::{Result, anyhow, ensure};
use rules::leaderboard::{RunId, Status};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

const SENDERS: usize = 8;

pub struct Aftermath {
    /// Before the kill.
    pub acknowledged: usize,
    /// Of those, how many were not ranked after the restart, with no need to send them again.
    pub lost: usize,
    /// On the board, once every run has been sent again.
    pub entries: u64,
}

/// Each of so many players sends one run, and the server is killed once half are acknowledged.
pub fn kill_half_way(site: &Site, players: u16) -> Result<Aftermath> {
    let board = board(TODAY, "normal", 1)?;
    let run = |player| {
        let file = site.sound(&made_up(board, 600 + u32::from(player), player)?)?;
        Ok((format!("Player {player}"), file))
    };
    let runs = (0..players).map(run).collect::<Result<Vec<_>>>()?;

    let (server, count) = (site.start("")?, AtomicUsize::new(0));
    let send = |(name, file): &(String, Vec<u8>)| {
        let run = server
            .send(name, file)
            .and_then(|answer| answer.run())
            .ok()?;
        if count.fetch_add(1, Ordering::SeqCst) + 1 == runs.len() / 2 {
            server.kill();
        }
        Some(run)
    };
    let receipts: Vec<Vec<Option<RunId>>> = thread::scope(|scope| {
        let senders: Vec<_> = (runs.chunks(runs.len().div_ceil(SENDERS)))
            .map(|share| scope.spawn(|| share.iter().map(send).collect()))
            .collect();
        (senders.into_iter().map(|sender| sender.join()))
            .collect::<Result<_, _>>()
            .map_err(|_| anyhow!("a sender panicked"))
    })?;
    let (receipts, acknowledged) = (receipts.concat(), count.into_inner());
    ensure!(
        (runs.len() / 2..runs.len()).contains(&acknowledged),
        "the kill missed the middle: {acknowledged} were acknowledged"
    );

    let server = site.start("")?;
    let is_lost = |&&run: &&RunId| !matches!(server.verdict(run), Ok(Status::Ranked { .. }));
    let lost = receipts.iter().flatten().filter(is_lost).count();
    for ((name, file), before) in runs.iter().zip(&receipts) {
        let again = server.play(name, file)?.run;
        ensure!(
            lost > 0 || before.is_none_or(|run| run == again),
            "{name}'s run has a new number"
        );
    }
    Ok(Aftermath {
        acknowledged,
        lost,
        entries: server.standings(board, "")?.entries,
    })
}
