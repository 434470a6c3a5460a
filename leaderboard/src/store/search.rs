//! Finding a day's entries by part of a name.

use super::entries::{self, Place};
use super::{Store, damaged, numbering};
use crate::names;
use rules::day::Day;
use rules::leaderboard::{BoardId, Name, RunId};
use serde::Serialize;

/// In bytes. No name's search key is longer.
const LONGEST_KEY: usize = 1024;

/// How many players get their search keys in one transaction.
const BATCH: i64 = 2000;

#[derive(Default, Serialize)]
pub struct Found {
    pub matches: Vec<Match>,
    /// Whether the limit left some out.
    pub has_more: bool,
}

#[derive(Serialize)]
pub struct Match {
    #[serde(flatten)]
    pub board: BoardId,
    pub rank: u64,
    pub run: RunId,
    pub name: Name,
    pub ticks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u64>,
}

impl Store {
    /// Whole names come first, then those that begin so, and within each kind the fastest.
    pub async fn search(&self, day: Day, part: &str, limit: u32) -> sqlx::Result<Found> {
        let key = names::search_key(part);
        if key.is_empty() || key.len() > LONGEST_KEY {
            return Ok(Found::default());
        }
        let literal = key.replace('!', "!!").replace('%', "!%").replace('_', "!_");
        let (mut db, first) = (self.read().await?, numbering::of_day(day));
        let rows: Vec<(i64, i64, i64, String)> = sqlx::query_as(
            "SELECT board, ticks, run, name FROM entries JOIN players ON players.id = player
             WHERE board BETWEEN $1 AND $2 AND search_key LIKE $3 ESCAPE '!'
             ORDER BY search_key <> $4, search_key NOT LIKE $5 ESCAPE '!', ticks, run LIMIT $6",
        )
        .bind(first)
        .bind(first + numbering::PER_DAY - 1)
        .bind(format!("%{literal}%"))
        .bind(key)
        .bind(format!("{literal}%"))
        .bind(i64::from(limit) + 1)
        .fetch_all(&mut *db)
        .await?;

        let has_more = rows.len() > limit as usize;
        let mut matches = Vec::new();
        for (board, ticks, run, name) in rows.into_iter().take(limit as usize) {
            let place = Place { ticks, run };
            let took: i64 = sqlx::query_scalar("SELECT ticks FROM runs WHERE id = $1")
                .bind(run)
                .fetch_one(&mut *db)
                .await?;
            matches.push(Match {
                board: numbering::board(board)?,
                rank: entries::rank(&mut db, board, place).await?,
                run: RunId(run),
                name: name.try_into().map_err(damaged)?,
                ticks: took.try_into().map_err(damaged)?,
                depth: place.depth(board),
            });
        }
        Ok(Found { matches, has_more })
    }

    /// For the players of a database before version 3, since SQL cannot take accents off. If it is
    /// cut short, the next start goes on with it.
    pub(super) async fn fill_search_keys(&self) -> sqlx::Result<()> {
        let mut done = i64::MIN;
        loop {
            let mut db = self.write().await?;
            let players: Vec<(i64, String, String)> = sqlx::query_as(
                "SELECT id, name, name_key FROM players WHERE id > $1 AND search_key IS NULL
                 ORDER BY id LIMIT $2",
            )
            .bind(done)
            .bind(BATCH)
            .fetch_all(&mut *db)
            .await?;
            let Some(&(last, ..)) = players.last() else {
                return db.commit().await;
            };
            // Most names have no accent, and one statement does for all of those.
            sqlx::query(
                "UPDATE players SET search_key = name_key
                 WHERE id > $1 AND id <= $2 AND search_key IS NULL",
            )
            .bind(done)
            .bind(last)
            .execute(&mut *db)
            .await?;
            for (id, name, name_key) in players {
                let key = names::search_key(&name);
                if key != name_key {
                    sqlx::query("UPDATE players SET search_key = $1 WHERE id = $2")
                        .bind(key)
                        .bind(id)
                        .execute(&mut *db)
                        .await?;
                }
            }
            db.commit().await?;
            done = last;
        }
    }
}
