//! The runs that wait to be verified, which every copy of the server shares.
//!
//! A copy leases a run, and renews the lease while it works. A lease only saves effort: if two
//! copies do play one run, the first verdict takes it off the queue and the second changes nothing.

use super::entries::{self, Place};
use super::{Store, damaged};
use crate::clock::Clock;
use rules::leaderboard::RunId;
use rules::replay::Split;
use std::time::Duration;

const LATE: &str = "It arrived over an hour after its day's end.";

pub struct Job {
    pub run: RunId,
    pub file: Vec<u8>,
    /// How often a working verifier has failed on it.
    pub failures: i64,
}

pub enum Verdict {
    Sound { ticks: u32, splits: Vec<Split> },
    Refused(String),
}

impl Store {
    pub async fn queued(&self) -> sqlx::Result<i64> {
        sqlx::query_scalar("SELECT COUNT(*) FROM queue")
            .fetch_one(&self.readers)
            .await
    }

    /// The earliest run that nobody holds. Practice comes last.
    pub async fn lease(&self, length: Duration) -> sqlx::Result<Option<Job>> {
        let mut db = self.write().await?;
        let now = Clock::Real.now();
        let next = sqlx::query_as(
            "UPDATE queue SET leased_until = $2 WHERE run = (
                 SELECT run FROM queue WHERE leased_until <= $1 ORDER BY is_late, run LIMIT 1
             ) RETURNING run, failures",
        )
        .bind(now.milliseconds())
        .bind(now.after(length).milliseconds())
        .fetch_optional(&mut *db)
        .await?;
        let Some((run, failures)) = next else {
            return Ok(None);
        };
        let file = sqlx::query_scalar("SELECT file FROM replays WHERE run = $1")
            .bind(run)
            .fetch_optional(&mut *db)
            .await?;
        db.commit().await?;
        Ok(Some(Job {
            run: RunId(run),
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
            Verdict::Sound { ticks, splits } => {
                let (state, reason) = if is_late {
                    ("practice", LATE)
                } else {
                    ("ranked", "")
                };
                let ticks = i64::from(*ticks);
                let (board, player) = sqlx::query_as(
                    "UPDATE runs SET state = $2, reason = $3, ticks = $4, splits = $5 WHERE id = $1
                     RETURNING board, player",
                )
                .bind(run)
                .bind(state)
                .bind(reason)
                .bind(ticks)
                .bind(serde_json::to_string(splits).map_err(damaged)?)
                .fetch_one(&mut *db)
                .await?;
                if !is_late {
                    entries::offer(&mut db, board, player, Place { ticks, run }).await?;
                }
            }
        }
        db.commit().await
    }
}
