//! Verifying a clear that lasts 15 minutes.

use crate::row;
use anyhow::{Result, ensure};
use rules::input::Input;
use rules::leaderboard::{MAX_RUN_TICKS, Status};
use rules::replay::Replay;
use rules::run::Outcome;
use rules::tick::{TICKS_PER_SECOND, as_clock};
use std::iter;
use std::time::Instant;
use trials::{Game, Server, Site, TODAY, wait_for};

const TICKS: u32 = 15 * 60 * TICKS_PER_SECOND;

pub fn measure(site: &Site, game: &Game) -> Result<()> {
    let file = game.bots_clear(TODAY)?;
    let bots = Replay::from_bytes(&file, MAX_RUN_TICKS)?;
    let long = after_a_wait(&bots, game)?.to_bytes()?;
    let server = site.start("--allow-bots")?;
    wait_for("the verifier", || {
        Ok(server
            .get("/health")?
            .text()
            .contains("ready")
            .then_some(()))
    })?;

    let seconds = seconds_to_rank(&server, &long)?;
    row(
        "a 15-minute run, from sent to ranked",
        format!("{seconds:.1} s"),
        "under 20 s",
    );
    // A hero who stands still costs less than one who fights, so this is the harder figure.
    let (seconds, ticks) = (seconds_to_rank(&server, &file)?, bots.result.ticks);
    row(
        &format!("the bot's {}, and 15 minutes at its pace", as_clock(ticks)),
        format!(
            "{seconds:.1} s, {:.1} s",
            seconds * f64::from(TICKS) / f64::from(ticks)
        ),
        "under 20 s",
    );
    Ok(())
}

fn seconds_to_rank(server: &Server, file: &[u8]) -> Result<f64> {
    let started = Instant::now();
    let status = server.play("Bench", file)?.status;
    ensure!(
        matches!(status, Status::Ranked { .. }),
        "the run was not ranked: {status:?}"
    );
    Ok(started.elapsed().as_secs_f64())
}

/// The same play, after standing in the first room for the rest of the 15 minutes.
fn after_a_wait(clear: &Replay, game: &Game) -> Result<Replay> {
    let wait = (TICKS.saturating_sub(clear.result.ticks), Input::default());
    let spans = iter::once(wait).chain(clear.inputs.inputs().map(|input| (1, input)));
    let mut long = Replay {
        inputs: spans.collect::<Vec<_>>().into(),
        ..clear.clone()
    };
    long.result.ticks += wait.0;
    if let Some(record) = &mut long.record {
        record.log = Default::default();
    }
    let played = game.verify(&long)?;
    ensure!(
        played.result.outcome == Outcome::Cleared,
        "the wait spoils the clear: {}",
        played.result
    );
    long.result = played.result;
    if let Some(record) = &mut long.record {
        record.log.splits = played.splits;
    }
    Ok(long)
}
