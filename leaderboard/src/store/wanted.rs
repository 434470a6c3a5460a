//! The runs that release 0.1 refused only because they were played on another release. It deleted
//! their replays, so each comes back when its player sends it again, as of its first arrival.

use super::{Player, Store, Transaction, numbering};
use crate::admission::Candidate;
use crate::clock::Moment;
use rules::leaderboard::{REFUSED_FOR_ITS_RELEASE, RunId, WantedRun};

/// With the player as `$1`, and [`pattern`] as `$2`.
pub const IS_WANTED: &str = "player = $1 AND state = 'refused' AND reason LIKE $2";

pub fn pattern() -> String {
    format!("{REFUSED_FOR_ITS_RELEASE}%")
}

impl Store {
    pub async fn wanted_from(&self, player: &Player) -> sqlx::Result<Vec<WantedRun>> {
        let query =
            format!("SELECT id, board, fingerprint FROM runs WHERE {IS_WANTED} ORDER BY id");
        let rows: Vec<(i64, i64, String)> = sqlx::query_as(&query)
            .bind(player.id)
            .bind(pattern())
            .fetch_all(&self.readers)
            .await?;
        let wanted = rows.into_iter().map(|(id, board, fingerprint)| {
            Ok(WantedRun {
                run: RunId(id),
                board: numbering::board(board)?,
                fingerprint,
            })
        });
        wanted.collect()
    }
}

pub struct FirstArrival {
    pub run: i64,
    pub is_late: bool,
}

/// It goes by the inputs and not by the file, which a later game writes differently.
pub async fn first_arrival(
    db: &mut Transaction,
    player: &Player,
    run: &Candidate,
) -> sqlx::Result<Option<FirstArrival>> {
    let query = format!(
        "SELECT id, received_at FROM runs
         WHERE {IS_WANTED} AND board = $3 AND fingerprint = $4 ORDER BY id LIMIT 1"
    );
    let row: Option<(i64, i64)> = sqlx::query_as(&query)
        .bind(player.id)
        .bind(pattern())
        .bind(numbering::of(run.board))
        .bind(run.fingerprint.to_string())
        .fetch_optional(&mut **db)
        .await?;
    Ok(row.map(|(id, received_at)| FirstArrival {
        run: id,
        is_late: Moment::of_seconds(received_at).has_closed(run.board.day),
    }))
}
