//! The files of `migrations/`, built into the program.

use super::Engine;
use anyhow::bail;
use sqlx::AnyPool;
use sqlx::error::BoxDynError;
use sqlx::migrate::{MigrateError, Migration, MigrationSource, MigrationType, Migrator};
use std::pin::Pin;

/// Each one's name, and its text for SQLite and for PostgreSQL. A new one goes at the end.
const MIGRATIONS: &[(&str, &str, &str)] = &[
    (
        "boards",
        include_str!("../../migrations/sqlite/1_boards.sql"),
        include_str!("../../migrations/postgres/1_boards.sql"),
    ),
    (
        "waiting",
        include_str!("../../migrations/sqlite/2_waiting.sql"),
        include_str!("../../migrations/postgres/2_waiting.sql"),
    ),
    (
        "search",
        include_str!("../../migrations/sqlite/3_search.sql"),
        include_str!("../../migrations/postgres/3_search.sql"),
    ),
];

#[derive(Debug)]
struct BuiltIn(Vec<Migration>);

impl MigrationSource<'static> for BuiltIn {
    fn resolve(self) -> Pin<Box<dyn Future<Output = Result<Vec<Migration>, BoxDynError>> + Send>> {
        Box::pin(async { Ok(self.0) })
    }
}

pub async fn run(engine: Engine, pool: &AnyPool) -> anyhow::Result<()> {
    let all = (1..)
        .zip(MIGRATIONS)
        .map(|(version, &(name, sqlite, postgres))| {
            let sql = match engine {
                Engine::Sqlite => sqlite,
                Engine::Postgres => postgres,
            };
            Migration::new(
                version,
                name.into(),
                MigrationType::Simple,
                sql.into(),
                false,
            )
        });
    match Migrator::new(BuiltIn(all.collect())).await?.run(pool).await {
        Err(MigrateError::VersionMissing(version)) => bail!(
            "it has version {version}, and this server knows up to {}",
            MIGRATIONS.len()
        ),
        done => Ok(done?),
    }
}
