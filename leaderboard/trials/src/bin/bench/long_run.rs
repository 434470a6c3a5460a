//! Verifying a run that lasts 15 minutes.

use crate::row;
use anyhow::{Result, ensure};
use rules::leaderboard::{MAX_RUN_TICKS, Status};
use rules::replay::Replay;
use rules::tick::{TICKS_PER_SECOND, as_clock};
use std::time::Instant;
use trials::{Game, Site, TODAY, wait_for};

const TICKS: u32 = 15 * 60 * TICKS_PER_SECOND;

pub fn measure(site: &Site, game: &Game) -> Result<()> {
    let file = game.bots_clear(TODAY)?;
    let bots = Replay::from_bytes(&file, MAX_RUN_TICKS)?;

    let long = drawn_out(&bots, game)?;
    let started = Instant::now();
    ensure!(game.verify(&long)?.verified, "the long run does not verify");
    let seconds = started.elapsed().as_secs_f64();
    row(
        "verifying a 15-minute run",
        format!("{seconds:.1} s"),
        "under 20 s",
    );

    let server = site.start("--allow-bots")?;
    wait_for("the verifier", || {
        Ok(server
            .get("/health")?
            .text()
            .contains("ready")
            .then_some(()))
    })?;
    let started = Instant::now();
    let status = server.play("Bench", &file)?.status;
    let (seconds, ticks) = (started.elapsed().as_secs_f64(), bots.result.ticks);
    ensure!(
        matches!(status, Status::Ranked { .. }),
        "the run was not ranked: {status:?}"
    );
    row(
        &format!("the bot's {} clear, from sent to ranked", as_clock(ticks)),
        format!("{seconds:.1} s"),
        "",
    );
    let scaled = seconds * f64::from(TICKS) / f64::from(ticks);
    row(
        "the same, scaled to 15 minutes",
        format!("{scaled:.1} s"),
        "under 20 s",
    );
    Ok(())
}

/// Nine tenths of the clear, and then the same presses over and over, in the boss's room. Waiting
/// before a clear would spoil it, because enemies draw their timing from the clock. It has no
/// checkpoints or ghost, which only the game can write; the verifier works them out all the same.
fn drawn_out(clear: &Replay, game: &Game) -> Result<Replay> {
    let most: Vec<_> = (clear.inputs.inputs().map(|input| (1, input)))
        .take(clear.result.ticks as usize * 9 / 10)
        .collect();
    let spans: Vec<_> = most.into_iter().cycle().take(TICKS as usize).collect();
    let mut long = Replay {
        inputs: spans.into(),
        record: None,
        ..clear.clone()
    };
    long.result = game.verify(&long)?.result;
    ensure!(
        long.result.ticks == TICKS,
        "the long run ends early: {}",
        long.result
    );
    Ok(long)
}
