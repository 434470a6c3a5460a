//! An empty database that is thrown away afterwards.

use anyhow::{Context, Result};
use sqlx::{AnyConnection, Connection, Executor};
use std::env;
use tempfile::TempDir;
use url::Url;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    /// With the URL of any of its databases.
    Postgres(String),
}

impl Engine {
    pub fn from_environment() -> Self {
        let url = env::var("KEEPSAKE_TEST_POSTGRES").ok();
        url.filter(|url| !url.is_empty())
            .map_or(Self::Sqlite, Self::Postgres)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Sqlite => "SQLite",
            Self::Postgres(_) => "PostgreSQL",
        }
    }
}

pub struct Database {
    pub engine: Engine,
    /// As `--database` takes it.
    pub address: String,
    url: String,
    name: String,
    _folder: TempDir,
}

impl Database {
    pub fn new(engine: Engine) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("keepsake_").tempdir()?;
        let name = folder
            .path()
            .file_name()
            .context("no name")?
            .to_string_lossy()
            .to_lowercase();
        let (address, url) = match &engine {
            Engine::Sqlite => {
                let file = folder.path().join("board.sqlite").display().to_string();
                (file.clone(), format!("sqlite://{file}?mode=rwc"))
            }
            Engine::Postgres(url) => {
                execute(url, &format!("CREATE DATABASE {name}"))?;
                let mut url = Url::parse(url)?;
                url.set_path(&name);
                (url.to_string(), url.into())
            }
        };
        Ok(Self {
            engine,
            address,
            url,
            name,
            _folder: folder,
        })
    }

    /// Any number of statements.
    pub fn execute(&self, sql: &str) -> Result<()> {
        execute(&self.url, sql)
    }

    /// The rows of a query for one column of text.
    pub fn texts(&self, sql: &str) -> Result<Vec<String>> {
        connected(&self.url, async |db| {
            sqlx::query_scalar(sql).fetch_all(db).await
        })
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Engine::Postgres(url) = &self.engine {
            let _ = execute(url, &format!("DROP DATABASE {} WITH (FORCE)", self.name));
        }
    }
}

fn execute(url: &str, sql: &str) -> Result<()> {
    connected(url, async |db| db.execute(sql).await.map(drop))
}

fn connected<T>(
    url: &str,
    work: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
) -> Result<T> {
    sqlx::any::install_default_drivers();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let mut db = AnyConnection::connect(url).await?;
        let result = work(&mut db).await?;
        db.close().await?;
        Ok(result)
    })
}
