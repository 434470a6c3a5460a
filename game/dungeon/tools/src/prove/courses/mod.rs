//! Proving jump courses: the gaps are measured, and then the bot plays the real scene.

pub mod gaps;

use crate::bot::course::{Jumps, bot_that};
use check::headless::{Headless, on_every_core};
use dungeon::course::CourseKit;
use dungeon::{DungeonHero, party};
use dungeon_rules::{Loadout, Outing};
use rules::party::PartySize;
use rules::replay::{Author, Replay};
use rules::run::{Outcome, Setup};
use rules::seed::Seed;
use rules::tick::TICKS_PER_SECOND;
use shell::lineup::Lineup;
use sim::Level;
use sim::problem::FileProblem;
use std::collections::BTreeSet;
use std::path::Path;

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

/// A run of one course.
pub fn setup(seed: Seed, party: PartySize) -> Setup {
    Loadout {
        outing: Outing::Course,
        party,
        ..Loadout::default()
    }
    .setup(seed)
}

/// Plays until the course is cleared or a hero first comes to harm.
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
        ticks
            .next()
            .filter(|_| party::heroes(graph).all(|(_, hero)| hero.falls() + hero.hits() == 0))
            .map(|_| bot(graph))
    })?;
    let result = run.result()?;
    let hero = DungeonHero::of(run.graph()).map_err(|error| run.blame(error))?;
    let any = |count: fn(&DungeonHero) -> u32| {
        party::heroes(run.graph()).any(|(_, hero)| count(hero) > 0)
    };
    let company = party::Company::of(run.graph()).map_err(|error| run.blame(error))?;
    let checks = [
        (any(DungeonHero::falls), "the bot fell"),
        (any(DungeonHero::hits), "the bot was hit"),
        (company.brought_along > 0, "a bot had been left behind"),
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
        replay: run.replay(level, inputs, Author::Bot)?,
        jumps: hero.jumps(),
        pieces: course.pieces.iter().map(|piece| piece.name()).collect(),
    })
}

/// Tries `count` seeds from `first` on, with an engine on each core, and gives what `keep` makes of
/// each, in the order of the seeds. A course that cannot be built or played reaches it as an error.
pub fn trials<T: Send>(
    lineup: Lineup,
    level: &Path,
    (first, count): (Seed, u32),
    party: PartySize,
    keep: impl Fn(Seed, Result<Trial, FileProblem>) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    on_every_core(lineup, level, count, |headless, level, index| {
        let seed = first.plus(index.into());
        keep(
            seed,
            trial(headless, level, setup(seed, party), Jumps::OnTime),
        )
    })
}
