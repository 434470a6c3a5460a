//! Names, and the hashes of their tokens.

use super::{Store, Transaction, sha256};
use crate::names;
use rules::leaderboard::{Name, Token};

pub struct Player {
    pub(super) id: i64,
    pub name: String,
}

pub struct NameTaken;

/// A token is 256 random bits, so its hash needs no salt and no slowness.
fn hash(token: &Token) -> String {
    sha256(token.secret().as_bytes())
}

pub async fn named(db: &mut Transaction, name: &Name) -> sqlx::Result<Option<i64>> {
    sqlx::query_scalar("SELECT id FROM players WHERE name_key = $1")
        .bind(names::key(name))
        .fetch_optional(&mut **db)
        .await
}

impl Store {
    pub async fn player(&self, token: &Token) -> sqlx::Result<Option<Player>> {
        let row = sqlx::query_as("SELECT id, name FROM players WHERE token_hash = $1")
            .bind(hash(token))
            .fetch_optional(&self.readers)
            .await?;
        Ok(row.map(|(id, name)| Player { id, name }))
    }

    /// Adds a player, or renames the one who has this token.
    pub async fn register(
        &self,
        token: &Token,
        name: &Name,
    ) -> sqlx::Result<Result<(), NameTaken>> {
        let (mut db, key) = (self.write().await?, names::key(name));
        let other = sqlx::query("SELECT id FROM players WHERE name_key = $1 AND token_hash <> $2")
            .bind(&key)
            .bind(hash(token))
            .fetch_optional(&mut *db)
            .await?;
        if other.is_some() {
            return Ok(Err(NameTaken));
        }
        sqlx::query(
            "INSERT INTO players (token_hash, name, name_key, search_key) VALUES ($1, $2, $3, $4)
             ON CONFLICT (token_hash) DO UPDATE SET name = $2, name_key = $3, search_key = $4",
        )
        .bind(hash(token))
        .bind(name.as_str())
        .bind(&key)
        .bind(names::search_key(name.as_str()))
        .execute(&mut *db)
        .await?;
        db.commit().await.map(Ok)
    }
}
