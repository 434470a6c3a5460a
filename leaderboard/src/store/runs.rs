//! Taking runs in, and saying what became of them.

use super::{Player, Store, Transaction, damaged, entries, numbering, sha256, wanted};
use crate::admission::Candidate;
use crate::clock::Moment;
use crate::options::Limits;
use rules::leaderboard::{BoardId, Receipt, RunId, Status};
use std::time::Duration;

const HOUR_SECONDS: i64 = 60 * 60;

pub enum Submission {
    Stored(Receipt),
    /// The same player has sent this very file before.
    Repeated(Receipt),
    Copied,
    TooSoon {
        wait: Duration,
    },
    QueueFull,
}

pub enum Download {
    File(BoardId, Vec<u8>),
    DayIsOpen,
    /// There is no such run, or it has not verified, or it was removed.
    Missing,
}

impl Store {
    pub async fn submit(
        &self,
        player: &Player,
        run: &Candidate,
        file: &[u8],
        limits: Limits,
    ) -> sqlx::Result<Submission> {
        let (file_hash, fingerprint) = (sha256(file), run.fingerprint.to_string());
        let mut db = self.write().await?;
        let alike: Vec<(i64, i64, String, String)> =
            sqlx::query_as("SELECT id, player, file_hash, state FROM runs WHERE fingerprint = $1")
                .bind(&fingerprint)
                .fetch_all(&mut *db)
                .await?;
        // A run that was refused has no claim to its inputs.
        let is_copied =
            (alike.iter()).any(|(_, owner, _, state)| *owner != player.id && state != "refused");
        if !is_copied && let Some(first) = wanted::first_arrival(&mut db, player, run).await? {
            sqlx::query(
                "UPDATE runs SET state = 'queued', reason = '', file_hash = $2 WHERE id = $1",
            )
            .bind(first.run)
            .bind(file_hash)
            .execute(&mut *db)
            .await?;
            return enqueue(db, first.run, file, first.is_late).await;
        }
        let same =
            (alike.iter()).find(|(_, owner, hash, _)| *owner == player.id && *hash == file_hash);
        if let Some(&(id, ..)) = same {
            let receipt = receipt(&mut db, RunId(id)).await?;
            return Ok(Submission::Repeated(
                receipt.ok_or(sqlx::Error::RowNotFound)?,
            ));
        }
        if is_copied {
            return Ok(Submission::Copied);
        }
        if let Some(over) = over_a_limit(&mut db, player, run, limits).await? {
            return Ok(over);
        }

        let id: i64 = sqlx::query_scalar(
            "INSERT INTO runs (player, board, file_hash, fingerprint, received_at, is_bot, state)
             VALUES ($1, $2, $3, $4, $5, $6, 'queued') RETURNING id",
        )
        .bind(player.id)
        .bind(numbering::of(run.board))
        .bind(file_hash)
        .bind(fingerprint)
        .bind(run.received_at.seconds())
        .bind(i64::from(run.is_bot))
        .fetch_one(&mut *db)
        .await?;
        enqueue(db, id, file, run.is_late).await
    }

    pub async fn receipt(&self, run: RunId) -> sqlx::Result<Option<Receipt>> {
        receipt(&mut self.read().await?, run).await
    }

    pub async fn download(&self, run: RunId, now: Moment) -> sqlx::Result<Download> {
        let board = sqlx::query_scalar("SELECT board FROM runs WHERE id = $1")
            .bind(run.0)
            .fetch_optional(&self.readers)
            .await?;
        let Some(board) = board.map(numbering::board).transpose()? else {
            return Ok(Download::Missing);
        };
        if !now.has_closed(board.day) {
            return Ok(Download::DayIsOpen);
        }
        let file = sqlx::query_scalar(
            "SELECT file FROM replays JOIN runs ON runs.id = replays.run
             WHERE run = $1 AND state IN ('ranked', 'practice')",
        )
        .bind(run.0)
        .fetch_optional(&self.readers)
        .await?;
        Ok(file.map_or(Download::Missing, |file| Download::File(board, file)))
    }
}

async fn enqueue(
    mut db: Transaction,
    run: i64,
    file: &[u8],
    is_late: bool,
) -> sqlx::Result<Submission> {
    sqlx::query("INSERT INTO replays (run, file) VALUES ($1, $2)")
        .bind(run)
        .bind(file)
        .execute(&mut *db)
        .await?;
    sqlx::query("INSERT INTO queue (run, is_late) VALUES ($1, $2)")
        .bind(run)
        .bind(i64::from(is_late))
        .execute(&mut *db)
        .await?;
    db.commit().await?;
    Ok(Submission::Stored(Receipt {
        run: RunId(run),
        status: Status::Queued,
        delay: None,
    }))
}

async fn over_a_limit(
    db: &mut Transaction,
    player: &Player,
    run: &Candidate,
    limits: Limits,
) -> sqlx::Result<Option<Submission>> {
    let hour_ago = run.received_at.seconds() - HOUR_SECONDS;
    let oldest_that_counts: Option<i64> = sqlx::query_scalar(
        "SELECT received_at FROM runs WHERE player = $1 AND received_at > $2
         ORDER BY received_at DESC LIMIT 1 OFFSET $3",
    )
    .bind(player.id)
    .bind(hour_ago)
    .bind(i64::from(limits.runs_per_hour.get() - 1))
    .fetch_optional(&mut **db)
    .await?;
    if let Some(received_at) = oldest_that_counts {
        let wait = Duration::from_secs(received_at.abs_diff(hour_ago));
        return Ok(Some(Submission::TooSoon { wait }));
    }
    // Practice is counted apart, so that it never keeps out a run that is in time. Runs that have
    // been set aside keep out nothing.
    let waiting: i64 =
        sqlx::query_scalar("SELECT COUNT(*) FROM queue WHERE is_late = $1 AND waits = 0")
            .bind(i64::from(run.is_late))
            .fetch_one(&mut **db)
            .await?;
    Ok((waiting >= limits.queue.get().into()).then_some(Submission::QueueFull))
}

async fn receipt(db: &mut Transaction, run: RunId) -> sqlx::Result<Option<Receipt>> {
    let row: Option<(i64, i64, String, String)> =
        sqlx::query_as("SELECT player, board, state, reason FROM runs WHERE id = $1")
            .bind(run.0)
            .fetch_optional(&mut **db)
            .await?;
    let Some((player, board, state, reason)) = row else {
        return Ok(None);
    };
    let delay = (state == "queued" && !reason.is_empty()).then(|| reason.clone());
    let status = match state.as_str() {
        "queued" => Status::Queued,
        "practice" => Status::Practice { reason },
        "ranked" => {
            let best = entries::best(db, board, player).await?;
            let best =
                best.ok_or_else(|| damaged(format!("run {run} is ranked but has no entry")))?;
            Status::Ranked {
                rank: entries::rank(db, board, best).await?,
                is_best: best.run == run.0,
            }
        }
        _ => Status::Refused { reason },
    };
    Ok(Some(Receipt { run, status, delay }))
}
