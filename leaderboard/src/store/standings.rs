//! Reading boards.

use super::entries::{self, Place, Start};
use super::{Store, Transaction, damaged, numbering, players};
use crate::clock::Moment;
use rules::day::Day;
use rules::leaderboard::{BoardId, Entry, Name, RunId, Standings};
use std::ops::RangeInclusive;

/// How many are shown on each side of a player.
const NEIGHBOURS: i64 = 2;

/// The part of a board to show.
pub struct Window {
    pub offset: u32,
    pub limit: u32,
    pub around: Option<Name>,
}

pub struct BoardSize {
    pub board: BoardId,
    pub entries: u64,
}

impl BoardSize {
    /// For a list that is in the order of its days.
    pub fn by_day(sizes: &[Self]) -> impl Iterator<Item = (Day, &[Self])> {
        (sizes.chunk_by(|one, other| one.board.day == other.board.day))
            .map(|boards| (boards[0].board.day, boards))
    }
}

impl Store {
    pub async fn standings(
        &self,
        id: BoardId,
        window: &Window,
        now: Moment,
    ) -> sqlx::Result<Standings> {
        let (mut db, board) = (self.read().await?, numbering::of(id));
        let size: Option<i64> = sqlx::query_scalar("SELECT entries FROM boards WHERE board = $1")
            .bind(board)
            .fetch_optional(&mut *db)
            .await?;
        let first_rank = u64::from(window.offset) + 1;
        let top = match entries::start_after(&mut db, board, window.offset.into()).await? {
            Some(start) => list(&mut db, board, start, window.limit.into(), first_rank).await?,
            None => Vec::new(),
        };
        let around = match &window.around {
            Some(name) => around(&mut db, board, name).await?,
            None => Vec::new(),
        };
        Ok(Standings {
            board: id,
            is_closed: now.has_closed(id.day),
            entries: size.unwrap_or(0) as u64,
            top,
            around,
        })
    }

    /// The boards that have entries, on the latest `days` such days before `before`.
    pub async fn days(&self, before: Option<Day>, days: u32) -> sqlx::Result<Vec<BoardSize>> {
        let end = before.map_or(i64::MAX, numbering::of_day);
        let first: Option<i64> = sqlx::query_scalar(
            "SELECT DISTINCT board / $1 FROM boards WHERE board < $2 AND entries > 0
             ORDER BY 1 DESC LIMIT 1 OFFSET $3",
        )
        .bind(numbering::PER_DAY)
        .bind(end)
        .bind(i64::from(days) - 1)
        .fetch_optional(&self.readers)
        .await?;
        self.sizes(first.unwrap_or(0) * numbering::PER_DAY..=end - 1)
            .await
    }

    /// A day's boards that have entries.
    pub async fn boards_of(&self, day: Day) -> sqlx::Result<Vec<BoardSize>> {
        let first = numbering::of_day(day);
        self.sizes(first..=first + numbering::PER_DAY - 1).await
    }

    /// The latest day first, and within it the easiest and smallest.
    async fn sizes(&self, numbers: RangeInclusive<i64>) -> sqlx::Result<Vec<BoardSize>> {
        let rows: Vec<(i64, i64)> = sqlx::query_as(
            "SELECT board, entries FROM boards WHERE board BETWEEN $1 AND $2 AND entries > 0
             ORDER BY board / $3 DESC, board",
        )
        .bind(numbers.start())
        .bind(numbers.end())
        .bind(numbering::PER_DAY)
        .fetch_all(&self.readers)
        .await?;
        let size = |(board, entries)| {
            Ok(BoardSize {
                board: numbering::board(board)?,
                entries: entries as u64,
            })
        };
        rows.into_iter().map(size).collect()
    }
}

async fn around(db: &mut Transaction, board: i64, name: &Name) -> sqlx::Result<Vec<Entry>> {
    let Some(player) = players::named(db, name).await? else {
        return Ok(Vec::new());
    };
    let Some(place) = entries::best(db, board, player).await? else {
        return Ok(Vec::new());
    };
    let rank = entries::rank(db, board, place).await?;
    let nearest = |side: &str, order: &str, count: i64| {
        format!(
            "SELECT * FROM (
                 SELECT ticks, run, player FROM entries WHERE board = $1 AND (ticks, run) {side} ($2, $3)
                 ORDER BY ticks {order}, run {order} LIMIT {count}
             ) AS nearest"
        )
    };
    let (above, below) = (
        nearest("<", "DESC", NEIGHBOURS),
        nearest(">=", "ASC", NEIGHBOURS + 1),
    );
    let rows = sqlx::query_as(&in_full(&format!("{above} UNION ALL {below}")))
        .bind(board)
        .bind(place.ticks)
        .bind(place.run)
        .fetch_all(&mut **db)
        .await?;
    ranked(board, rows, rank.saturating_sub(NEIGHBOURS as u64).max(1))
}

async fn list(
    db: &mut Transaction,
    board: i64,
    start: Start,
    limit: i64,
    first_rank: u64,
) -> sqlx::Result<Vec<Entry>> {
    let chosen = "SELECT ticks, run, player FROM entries WHERE board = $1 AND ticks >= $2
                  ORDER BY ticks, run LIMIT $3 OFFSET $4";
    let rows = sqlx::query_as(&in_full(chosen))
        .bind(board)
        .bind(start.ticks)
        .bind(limit)
        .bind(start.skip)
        .fetch_all(&mut **db)
        .await?;
    ranked(board, rows, first_rank)
}

type Row = (i64, i64, i64, String, String, i64);

/// The query for the [`Row`]s of the entries that `chosen` selects.
fn in_full(chosen: &str) -> String {
    format!(
        "SELECT chosen.run, chosen.ticks, runs.ticks AS took, players.name, runs.splits, runs.is_bot
         FROM ({chosen}) AS chosen
         JOIN runs ON runs.id = chosen.run JOIN players ON players.id = chosen.player
         ORDER BY chosen.ticks, chosen.run"
    )
}

fn ranked(board: i64, rows: Vec<Row>, first_rank: u64) -> sqlx::Result<Vec<Entry>> {
    let entry = |(rank, (run, ticks, took, name, splits, is_bot)): (u64, Row)| {
        Ok(Entry {
            rank,
            run: RunId(run),
            name: name.try_into().map_err(damaged)?,
            ticks: took.try_into().map_err(damaged)?,
            depth: Place { ticks, run }.depth(board),
            splits: serde_json::from_str(&splits).map_err(damaged)?,
            is_bot: is_bot != 0,
        })
    };
    (first_rank..).zip(rows).map(entry).collect()
}
