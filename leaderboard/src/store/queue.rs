//! The runs that wait to be verified, which every copy of the server shares.
//!
//! A copy leases a run, and renews the lease while it works. A lease only saves effort: if two
//! copies do play one run, the first verdict takes it off the queue and the second changes nothing.
//!
//! A run of a release that is not at hand is set aside: it stays in the queue, behind all others,
//! and is played again after a pause, or as soon as a copy starts.

use super::entries::{self, Place};
use super::{Store, damaged, numbering};
use crate::clock::Clock;
use rules::leaderboard::{BoardId, RunId};
use rules::replay::Split;
use std::time::Duration;

const LATE: &str = "It arrived over an hour after its day's end.";
const OUTDATED: &str = "It was played on an earlier release, after that release's last day.";

/// The pause after a run is set aside doubles from the first of these to the second.
const SHORTEST_WAIT: Duration = Duration::from_secs(60);
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Job {
    pub run: RunId,
    pub board: BoardId,
    pub file: Vec<u8>,
    /// How often a working verifier has failed on it.
    pub failures: i64,
}

pub enum Verdict {
    Sound {
        ticks: u32,
        score: u64,
        splits: Vec<Split>,
        /// Whether only an earlier release plays it so, on a day that is no longer that release's.
        is_outdated: bool,
    },
    Refused(String),
}

pub struct Backlog {
    /// Runs that have not been played yet.
    pub queued: i64,
    /// Runs that have been set aside.
    pub waiting: i64,
}

impl Store {
    pub async fn backlog(&self) -> sqlx::Result<Backlog> {
        let (queued, waiting) = sqlx::query_as(
            "SELECT COUNT(*) FILTER (WHERE waits = 0), COUNT(*) FILTER (WHERE waits > 0) FROM queue",
        )
        .fetch_one(&self.readers)
        .await?;
        Ok(Backlog { queued, waiting })
    }

    /// The earliest run that nobody holds. Practice comes later, and what was set aside last.
    pub async fn lease(&self, length: Duration) -> sqlx::Result<Option<Job>> {
        let mut db = self.write().await?;
        let now = Clock::Real.now();
        let next = sqlx::query_as(
            "UPDATE queue SET leased_until = $2 WHERE run = (
                 SELECT run FROM queue WHERE leased_until <= $1 ORDER BY waits, is_late, run LIMIT 1
             ) RETURNING run, failures",
        )
        .bind(now.milliseconds())
        .bind(now.after(length).milliseconds())
        .fetch_optional(&mut *db)
        .await?;
        let Some((run, failures)) = next else {
            return Ok(None);
        };
        let board = sqlx::query_scalar("SELECT board FROM runs WHERE id = $1")
            .bind(run)
            .fetch_one(&mut *db)
            .await?;
        let file = sqlx::query_scalar("SELECT file FROM replays WHERE run = $1")
            .bind(run)
            .fetch_optional(&mut *db)
            .await?;
        db.commit().await?;
        Ok(Some(Job {
            run: RunId(run),
            board: numbering::board(board)?,
            // A row deleted by hand fails this run, and does not hold up those behind it.
            file: file.unwrap_or_default(),
            failures,
        }))
    }

    /// With a `length` of zero, it puts the run back.
    pub async fn renew(&self, run: RunId, length: Duration, failures: i64) -> sqlx::Result<()> {
        let mut db = self.write().await?;
        sqlx::query("UPDATE queue SET leased_until = $2, failures = $3 WHERE run = $1")
            .bind(run.0)
            .bind(Clock::Real.now().after(length).milliseconds())
            .bind(failures)
            .execute(&mut *db)
            .await?;
        db.commit().await
    }

    pub async fn set_aside(&self, RunId(run): RunId, reason: &str) -> sqlx::Result<()> {
        let mut db = self.write().await?;
        let waits: Option<i64> = sqlx::query_scalar("SELECT waits FROM queue WHERE run = $1")
            .bind(run)
            .fetch_optional(&mut *db)
            .await?;
        let Some(waits) = waits else {
            return Ok(());
        };
        let pause = (SHORTEST_WAIT * (1 << waits.clamp(0, 20))).min(LONGEST_WAIT);
        sqlx::query(
            "UPDATE queue SET leased_until = $2, failures = 0, waits = waits + 1 WHERE run = $1",
        )
        .bind(run)
        .bind(Clock::Real.now().after(pause).milliseconds())
        .execute(&mut *db)
        .await?;
        sqlx::query("UPDATE runs SET reason = $2 WHERE id = $1")
            .bind(run)
            .bind(reason)
            .execute(&mut *db)
            .await?;
        db.commit().await
    }

    /// Ends the pause of every run that has been set aside.
    pub async fn recall_waiting(&self) -> sqlx::Result<()> {
        let mut db = self.write().await?;
        sqlx::query("UPDATE queue SET leased_until = 0 WHERE waits > 0")
            .execute(&mut *db)
            .await?;
        db.commit().await
    }

    pub async fn settle(&self, RunId(run): RunId, verdict: &Verdict) -> sqlx::Result<()> {
        let mut db = self.write().await?;
        let is_late: Option<i64> =
            sqlx::query_scalar("DELETE FROM queue WHERE run = $1 RETURNING is_late")
                .bind(run)
                .fetch_optional(&mut *db)
                .await?;
        let Some(is_late) = is_late.map(|flag| flag != 0) else {
            return Ok(());
        };
        match verdict {
            Verdict::Refused(reason) => {
                sqlx::query("UPDATE runs SET state = 'refused', reason = $2 WHERE id = $1")
                    .bind(run)
                    .bind(reason)
                    .execute(&mut *db)
                    .await?;
                sqlx::query("DELETE FROM replays WHERE run = $1")
                    .bind(run)
                    .execute(&mut *db)
                    .await?;
            }
            Verdict::Sound {
                ticks,
                score,
                splits,
                is_outdated,
            } => {
                let (state, reason) = match (is_late, is_outdated) {
                    (true, _) => ("practice", LATE),
                    (_, true) => ("practice", OUTDATED),
                    _ => ("ranked", ""),
                };
                let (board, player) = sqlx::query_as(
                    "UPDATE runs SET state = $2, reason = $3, ticks = $4, splits = $5 WHERE id = $1
                     RETURNING board, player",
                )
                .bind(run)
                .bind(state)
                .bind(reason)
                .bind(i64::from(*ticks))
                .bind(serde_json::to_string(splits).map_err(damaged)?)
                .fetch_one(&mut *db)
                .await?;
                if state == "ranked" {
                    let place = Place::of(board, run, *ticks, *score);
                    entries::offer(&mut db, board, player, place).await?;
                }
            }
        }
        db.commit().await
    }
}
