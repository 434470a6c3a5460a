//! Proving jump courses: the gaps are measured, and then the bot plays the real scene.

pub mod gaps;

use crate::bot::dungeon::course::{Jumps, bot_that};
use crate::check::read_only::ReadOnly;
use crate::headless::Headless;
use game::assets::FileProblem;
use game::dungeon::DungeonHero;
use game::dungeon::course::CourseKit;
use game::sim::Level;
use rules::dungeon::{self, Outing};
use rules::replay::Replay;
use rules::run::{Loadout, Outcome, Setup};
use rules::seed::Seed;
use rules::tick::TICKS_PER_SECOND;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

const FEWEST_TICKS: u32 = 20 * TICKS_PER_SECOND;
const MOST_TICKS: u32 = 180 * TICKS_PER_SECOND;

/// How one course went.
pub struct Trial {
    /// Why it is not proven.
    pub failure: Option<String>,
    pub replay: Replay,
    pub jumps: u32,
    pub pieces: BTreeSet<&'static str>,
}

/// A run of one course, for one hero.
pub fn setup(seed: Seed) -> Setup {
    let dungeon = dungeon::Loadout {
        outing: Outing::Course,
        ..Default::default()
    };
    Setup {
        seed,
        loadout: Loadout {
            dungeon,
            ..Loadout::default()
        },
    }
}

/// Plays until the course is cleared or the hero first comes to harm.
pub fn trial(
    headless: &mut Headless,
    level: &Level,
    setup: Setup,
    jumps: Jumps,
) -> Result<Trial, FileProblem> {
    let mut run = headless.start(level, setup.clone())?;
    let course = CourseKit::of(run.graph()).map(|kit| kit.course().clone());
    let course = course.ok_or_else(|| FileProblem::new(&level.file, "it starts with no course"))?;
    let legs = DungeonHero::legs_in(run.graph()).map_err(|error| run.blame(error))?;

    let (mut bot, mut ticks) = (bot_that(jumps), 0..MOST_TICKS);
    let inputs = run.steer(|graph| {
        let hero = DungeonHero::of(graph).ok()?;
        ticks
            .next()
            .filter(|_| hero.falls() + hero.hits() == 0)
            .map(|_| bot(graph))
    })?;
    let result = run.result()?;
    let hero = DungeonHero::of(run.graph()).map_err(|error| run.blame(error))?;
    let checks = [
        (hero.falls() > 0, "the bot fell"),
        (hero.hits() > 0, "the bot was hit"),
        (
            result.outcome != Outcome::Cleared,
            "the bot had not got out",
        ),
        (
            result.ticks < FEWEST_TICKS,
            "it is too short: the bot was out",
        ),
        (
            (hero.jumps() as usize) < gaps::FEWEST_JUMPS,
            "it took too few jumps: the bot was out",
        ),
    ];
    let seconds = result.ticks as f32 / TICKS_PER_SECOND as f32;
    let played = checks.iter().find(|(fails, _)| *fails);
    let reasons: Vec<_> = (played
        .map(|(_, reason)| format!("{reason} after {seconds:.1} s"))
        .into_iter())
    .chain(
        gaps::check(&course, legs)
            .err()
            .map(|flaw| flaw.to_string()),
    )
    .collect();
    Ok(Trial {
        failure: (!reasons.is_empty()).then(|| reasons.join("; ")),
        replay: Replay {
            level: level.for_replay(),
            setup,
            result,
            inputs,
        },
        jumps: hero.jumps(),
        pieces: course.pieces.iter().map(|piece| piece.name()).collect(),
    })
}

/// Tries `count` seeds from `first` on, with an engine on each core, and gives what `keep` makes of
/// each, in the order of the seeds. A course that cannot be built or played reaches it as an error.
pub fn trials<T: Send>(
    level: &Path,
    (first, count): (Seed, u32),
    keep: impl Fn(Seed, Result<Trial, FileProblem>) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let next = AtomicU32::new(0);
    let take = || {
        next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |n| {
            (n < count).then(|| n + 1)
        })
        .ok()
    };
    let work = || -> anyhow::Result<Vec<(u32, T)>> {
        // Engines that wrote to the project would race on its registry.
        let mut headless = Headless::reading_from(Arc::new(ReadOnly))?;
        let level = headless.load(level)?;
        std::iter::from_fn(take)
            .map(|index| {
                let seed = Seed(first.0.wrapping_add(index.into()));
                let trial = trial(&mut headless, &level, setup(seed), Jumps::OnTime);
                Ok((
                    index,
                    keep(seed, trial).inspect_err(|_| next.store(count, Ordering::Relaxed))?,
                ))
            })
            .collect()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut all = Vec::new();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores.min(count as usize))
            .map(|_| scope.spawn(work))
            .collect();
        for worker in workers {
            all.extend(
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            );
        }
        anyhow::Ok(())
    })?;
    all.sort_by_key(|(index, _)| *index);
    Ok(all.into_iter().map(|(_, kept)| kept).collect())
}
