//! How long a player waits for a dungeon.

use anyhow::Context;
use check::headless::Headless;
use dungeon::Dungeon;
use dungeon_rules::schedule::{SCHEDULE_FILE, Schedule};
use dungeon_rules::{Loadout, Outing};
use dungeon_tools::prove::dungeons::setup;
use rules::party::{Difficulty, PartySize};
use rules::seed::Seed;
use sim::mode;
use std::time::Instant;

/// In seconds: from no engine to the first tick of four players, and the longest that any one room
/// takes after that.
pub fn readiness() -> anyhow::Result<(f64, f64)> {
    let started = Instant::now();
    let mut headless = Headless::new(game::TOOLBOX)?;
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
    let schedule = Schedule::read(SCHEDULE_FILE.as_ref())?;
    for seed in (20270101..=20270130).map(Seed) {
        for room in schedule.plan_of(seed).rooms {
            let (mut loadout, started) = (Loadout::of(&setup(seed)), Instant::now());
            loadout.outing = Outing::Room(room.id);
            headless
                .start(&level, loadout.setup(seed))?
                .step(Default::default())?;
            worst = started.elapsed().max(worst);
        }
    }
    Ok((cold.as_secs_f64(), worst.as_secs_f64()))
}
