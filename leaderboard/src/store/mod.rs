//! The database. SQLite and PostgreSQL run the same queries; only this file tells them apart.

mod entries;
mod migrations;
mod numbering;
mod players;
mod queue;
mod removal;
mod runs;
mod search;
mod standings;
mod wanted;

pub use players::{NameTaken, Player};
pub use queue::{Backlog, Job, Verdict};
pub use removal::Removal;
pub use runs::{Download, Submission};
pub use search::{Found, Match};
pub use standings::{BoardSize, Window};

use anyhow::{Context, anyhow, bail, ensure};
use sha2::{Digest, Sha256};
use sqlx::any::AnyPoolOptions;
use sqlx::{Any, AnyPool, Executor};
use std::path::{self, Path};
use std::time::Duration;
use url::Url;

const READERS: u32 = 8;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

type Transaction = sqlx::Transaction<'static, Any>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    Sqlite,
    Postgres,
}

/// What to do about a SQLite file that is not there.
#[derive(Clone, Copy)]
pub enum IfMissing {
    Create,
    Fail,
}

#[derive(Clone)]
pub struct Store {
    engine: Engine,
    readers: AnyPool,
    /// One connection, since writers take turns anyway.
    writer: AnyPool,
}

impl Store {
    /// Connects, and brings the tables up to date.
    pub async fn open(database: &str, if_missing: IfMissing) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        // A URL can hold a password, so it is never shown.
        let (engine, url, shown) = match database.split_once("://") {
            Some(("postgres" | "postgresql", _)) => {
                (Engine::Postgres, database.into(), "the PostgreSQL database")
            }
            None => (Engine::Sqlite, sqlite_url(database, if_missing)?, database),
            Some(_) => bail!("the database must be a SQLite file's path or a postgres:// URL"),
        };
        let open = async {
            let writer = engine.pool(1).connect(&url).await?;
            migrations::run(engine, &writer).await?;
            let store = Self {
                engine,
                readers: engine.pool(READERS).connect(&url).await?,
                writer,
            };
            store.fill_search_keys().await?;
            anyhow::Ok(store)
        };
        (open.await).map_err(|error| match error.downcast_ref() {
            Some(sqlx::Error::PoolTimedOut) => anyhow!("cannot open {shown}: it does not answer"),
            _ => anyhow!("cannot open {shown}: {error}"),
        })
    }

    /// Sees the database as it is at one moment.
    async fn read(&self) -> sqlx::Result<Transaction> {
        let begin = match self.engine {
            Engine::Sqlite => "BEGIN",
            Engine::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        };
        self.readers.begin_with(begin).await
    }

    /// Waits until no other copy of the server is writing. What a writer has checked therefore
    /// still holds when it commits, and runs are numbered in the order of their commits. A write
    /// takes milliseconds and a verification seconds, so this is not what limits a busy server.
    async fn write(&self) -> sqlx::Result<Transaction> {
        let begin = match self.engine {
            Engine::Sqlite => "BEGIN IMMEDIATE",
            Engine::Postgres => "BEGIN ISOLATION LEVEL READ COMMITTED",
        };
        let mut db = self.writer.begin_with(begin).await?;
        if self.engine == Engine::Postgres {
            db.execute("DO 'BEGIN PERFORM pg_advisory_xact_lock(8470); END'")
                .await?;
        }
        Ok(db)
    }

    pub async fn back_up(&self, file: &Path) -> anyhow::Result<()> {
        ensure!(
            self.engine == Engine::Sqlite,
            "use pg_dump to back up PostgreSQL"
        );
        ensure!(!file.exists(), "it exists already");
        let file = path::absolute(file)?;
        sqlx::query("VACUUM INTO $1")
            .bind(file.to_str().context("its name is not UTF-8")?)
            .execute(&self.readers)
            .await?;
        Ok(())
    }
}

impl Engine {
    fn pool(self, connections: u32) -> AnyPoolOptions {
        let settings = match self {
            // FULL makes a commit outlast a power cut.
            Self::Sqlite => "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
            // A copy that hangs or is cut off must not keep the others from writing.
            Self::Postgres => "SET idle_in_transaction_session_timeout = '10s'",
        };
        AnyPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(LONGEST_WAIT)
            .after_connect(move |db, _| {
                Box::pin(async move { db.execute(settings).await.map(drop) })
            })
    }
}

fn sqlite_url(file: &str, if_missing: IfMissing) -> anyhow::Result<String> {
    let url = path::absolute(file).ok().map(Url::from_file_path);
    let url = (url.and_then(Result::ok)).with_context(|| format!("'{file}' is not a path"))?;
    let mode = match if_missing {
        IfMissing::Create => "rwc",
        IfMissing::Fail => "rw",
    };
    Ok(format!("sqlite://{}?mode={mode}", url.path()))
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// For a stored value that this server would not have written.
fn damaged(error: impl Into<sqlx::error::BoxDynError>) -> sqlx::Error {
    sqlx::Error::Decode(error.into())
}
