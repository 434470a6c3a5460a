//! Each player's best on a board, and the tallies that give its rank.
//!
//! Counting every entry ahead of a player takes as long as the board is large. So each second of
//! the clock has a tally, and only the entries within the player's own second are counted.
//! On a board of depths, an entry's `ticks` are a second for each metre that it falls short of
//! `DEEPEST`, and the run's own row has its time.

use super::{Transaction, numbering};
use rules::tick::TICKS_PER_SECOND;

/// No run of an hour comes near it, in metres.
const DEEPEST: i64 = 1_000_000;

/// Where a run stands on its board: the lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub ticks: i64,
    pub run: i64,
}

impl Place {
    pub fn of(board: i64, run: i64, ticks: u32, score: u64) -> Self {
        let short = DEEPEST - score.min(DEEPEST as u64) as i64;
        let ticks = match numbering::is_of_depth(board) {
            true => short * i64::from(TICKS_PER_SECOND),
            false => ticks.into(),
        };
        Self { ticks, run }
    }

    /// `None` on a board of times.
    pub fn depth(self, board: i64) -> Option<u64> {
        let short = self.ticks / i64::from(TICKS_PER_SECOND);
        numbering::is_of_depth(board).then_some(DEEPEST.abs_diff(short))
    }

    fn tally(self) -> i64 {
        self.ticks - self.ticks % i64::from(TICKS_PER_SECOND)
    }
}

pub async fn best(db: &mut Transaction, board: i64, player: i64) -> sqlx::Result<Option<Place>> {
    // `+ 0` keeps PostgreSQL on the player's index. Today's board is newer than its statistics, so
    // it would take the board for empty and read all of it.
    let row = sqlx::query_as("SELECT ticks, run FROM entries WHERE player = $1 AND board + 0 = $2")
        .bind(player)
        .bind(board)
        .fetch_optional(&mut **db)
        .await?;
    Ok(row.map(|(ticks, run)| Place { ticks, run }))
}

/// Makes this the player's entry, unless the player has a better one.
pub async fn offer(
    db: &mut Transaction,
    board: i64,
    player: i64,
    place: Place,
) -> sqlx::Result<()> {
    if (best(db, board, player).await?).is_some_and(|best| best < place) {
        return Ok(());
    }
    withdraw(db, board, player).await?;
    sqlx::query("INSERT INTO entries (board, ticks, run, player) VALUES ($1, $2, $3, $4)")
        .bind(board)
        .bind(place.ticks)
        .bind(place.run)
        .bind(player)
        .execute(&mut **db)
        .await?;
    count(db, board, place, 1).await
}

pub async fn withdraw(db: &mut Transaction, board: i64, player: i64) -> sqlx::Result<()> {
    let Some(place) = best(db, board, player).await? else {
        return Ok(());
    };
    sqlx::query("DELETE FROM entries WHERE board = $1 AND ticks = $2 AND run = $3")
        .bind(board)
        .bind(place.ticks)
        .bind(place.run)
        .execute(&mut **db)
        .await?;
    count(db, board, place, -1).await
}

async fn count(db: &mut Transaction, board: i64, place: Place, change: i64) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO tallies (board, from_ticks, entries) VALUES ($1, $2, $3)
         ON CONFLICT (board, from_ticks) DO UPDATE SET entries = tallies.entries + $3",
    )
    .bind(board)
    .bind(place.tally())
    .bind(change)
    .execute(&mut **db)
    .await?;
    sqlx::query(
        "INSERT INTO boards (board, entries) VALUES ($1, $2)
         ON CONFLICT (board) DO UPDATE SET entries = boards.entries + $2",
    )
    .bind(board)
    .bind(change)
    .execute(&mut **db)
    .await?;
    Ok(())
}

/// From 1.
pub async fn rank(db: &mut Transaction, board: i64, place: Place) -> sqlx::Result<u64> {
    let ahead: i64 = sqlx::query_scalar(
        "SELECT (SELECT CAST(COALESCE(SUM(entries), 0) AS BIGINT) FROM tallies
                 WHERE board = $1 AND from_ticks < $2)
              + (SELECT COUNT(*) FROM entries
                 WHERE board = $1 AND ticks BETWEEN $2 AND $3 AND (ticks < $3 OR run < $4))",
    )
    .bind(board)
    .bind(place.tally())
    .bind(place.ticks)
    .bind(place.run)
    .fetch_one(&mut **db)
    .await?;
    Ok(ahead as u64 + 1)
}

/// Where a list begins: after `skip` of the entries that took at least `ticks`.
#[derive(Default)]
pub struct Start {
    pub ticks: i64,
    pub skip: i64,
}

/// `None` if the board has no more than `ahead` entries.
pub async fn start_after(
    db: &mut Transaction,
    board: i64,
    ahead: i64,
) -> sqlx::Result<Option<Start>> {
    if ahead == 0 {
        return Ok(Some(Start::default()));
    }
    let row = sqlx::query_as(
        "SELECT from_ticks, $2 - (so_far - entries) FROM (
             SELECT from_ticks, entries, CAST(SUM(entries) OVER (ORDER BY from_ticks) AS BIGINT) AS so_far
             FROM tallies WHERE board = $1
         ) AS sums WHERE so_far > $2 ORDER BY from_ticks LIMIT 1",
    )
    .bind(board)
    .bind(ahead)
    .fetch_optional(&mut **db)
    .await?;
    Ok(row.map(|(ticks, skip)| Start { ticks, skip }))
}
