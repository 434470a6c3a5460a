//! How long a player waits for a dungeon.

use anyhow::Context;
use game::{dungeon::Dungeon, mode};
use rules::dungeon::{Difficulty, Outing, PartySize, plan::Plan};
use rules::seed::Seed;
use std::time::Instant;
use tools::headless::Headless;
use tools::prove::dungeons::setup;

/// In seconds: from no engine to the first tick of four players, and the longest that any one room
/// takes after that.
pub fn readiness() -> anyhow::Result<(f64, f64)> {
    let started = Instant::now();
    let mut headless = Headless::new()?;
    let level = headless.load(
        mode::level_files(&Dungeon)
            .first()
            .context("there is no dungeon level")?,
    )?;
    let setup = |seed| setup(seed, PartySize::ALL[3], Difficulty::Normal);
    headless
        .start(&level, setup(Seed(20270101)))?
        .step(Default::default())?;
    let (cold, mut worst) = (started.elapsed(), Default::default());
    for seed in (20270101..=20270130).map(Seed) {
        for room in Plan::of(seed).rooms {
            let (mut setup, started) = (setup(seed), Instant::now());
            setup.loadout.dungeon.outing = Outing::Room(room.id);
            headless.start(&level, setup)?.step(Default::default())?;
            worst = started.elapsed().max(worst);
        }
    }
    Ok((cold.as_secs_f64(), worst.as_secs_f64()))
}
