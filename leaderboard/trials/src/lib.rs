//! Starts the real server on loopback, for its tests and its bench.
//!
//! With `KEEPSAKE_TEST_POSTGRES` set to the URL of a PostgreSQL whose user may create databases,
//! each site gets a database there. Otherwise it gets a SQLite file.

pub mod crash;
mod database;
mod game;
mod made_up;
mod server;
mod site;

pub use database::{Database, Engine};
pub use game::Game;
pub use made_up::{board, made_up, report};
pub use server::{Answer, Server, token};
pub use site::Site;

use anyhow::bail;
use std::time::{Duration, Instant};

/// Noon on [`TODAY`], which is when a site's servers start unless they are told otherwise.
pub const NOON: u32 = 1_798_200_000;
pub const TODAY: &str = "2026-12-25";

/// Long enough for an unoptimised game on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// Polls until `check` gives a value.
pub fn wait_for<T>(
    what: &str,
    mut check: impl FnMut() -> anyhow::Result<Option<T>>,
) -> anyhow::Result<T> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(value) = check()? {
            return Ok(value);
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    bail!("gave up waiting for {what}")
}
