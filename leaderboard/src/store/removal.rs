//! The operator's removal of entries.

use super::wanted::{self, IS_WANTED};
use super::{Store, entries, numbering, players};
use rules::leaderboard::{BoardId, Name, RunId};
use std::fmt;

const REASON: &str = "The server's operator removed it.";

pub enum Removal {
    /// The entry of this run's player, on this run's board.
    Entry(RunId),
    /// Every entry of a player.
    Player(Name),
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry(run) => write!(f, "run {run}"),
            Self::Player(name) => write!(f, "the player {name}"),
        }
    }
}

impl Store {
    /// The player's other runs on a board go too, or the next best would take the entry's place.
    /// Returns who left which boards.
    pub async fn remove(&self, removal: &Removal) -> sqlx::Result<Vec<(String, BoardId)>> {
        let mut db = self.write().await?;
        let (column, id) = match removal {
            Removal::Entry(run) => ("runs.id", Some(run.0)),
            Removal::Player(name) => ("player", players::named(&mut db, name).await?),
        };
        let Some(id) = id else {
            return Ok(Vec::new());
        };
        let found: Vec<(i64, i64, String)> = sqlx::query_as(&format!(
            "SELECT DISTINCT board, player, name FROM runs JOIN players ON players.id = player
             WHERE {column} = $1 AND state IN ('queued', 'ranked') ORDER BY board"
        ))
        .bind(id)
        .fetch_all(&mut *db)
        .await?;

        let mut removed = Vec::new();
        for (board, player, name) in found {
            entries::withdraw(&mut db, board, player).await?;
            sqlx::query("DELETE FROM queue WHERE run IN (SELECT id FROM runs WHERE player = $1 AND board = $2)")
                .bind(player)
                .bind(board)
                .execute(&mut *db)
                .await?;
            sqlx::query(&format!(
                "UPDATE runs SET state = 'removed', reason = $4 WHERE board = $3
                 AND (player = $1 AND state IN ('queued', 'ranked') OR {IS_WANTED})"
            ))
            .bind(player)
            .bind(wanted::pattern())
            .bind(board)
            .bind(REASON)
            .execute(&mut *db)
            .await?;
            removed.push((name, numbering::board(board)?));
        }
        db.commit().await?;
        Ok(removed)
    }
}
