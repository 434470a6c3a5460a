//! One pattern in real runs: at its slowest and its fastest, from each lane.

use crate::navigator::{choose, press, resting_lane};
use check::headless::Headless;
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use rules::replay::{Author, Replay};
use rules::run::Setup;
use rules::seed::Seed;
use rules::tick::TICKS_PER_SECOND;
use sim::problem::FileProblem;
use sim::{Level, Run};
use turtle::{Lane, Stock, TurtleLevel};
use turtle_rules::times;

/// A pattern that has not gone by after this never will.
const LONGEST_TRIAL: u32 = 10 * 60 * TICKS_PER_SECOND;

/// Gives the last run, or else what went wrong in the first that fails. `level` is a pattern's file.
pub(crate) fn try_out(
    headless: &mut Headless,
    level: &Level,
) -> Result<Result<Replay, String>, FileProblem> {
    let (lanes, mut last) = (Lane::heights(&level.scene.graph).len(), None);
    for (seed, lane) in [0, 1]
        .into_iter()
        .flat_map(|it| (0..lanes).map(move |lane| (it, lane)))
    {
        let mut run = headless.start(level, Setup::of_seed(Seed(seed)))?;
        let (mut pattern, mut is_free, mut has_passed) = (None, false, false);
        let inputs = run.steer(|graph| {
            let level = TurtleLevel::of(graph).ok()?;
            let things = graph[level.spawner()].children();
            pattern = pattern.or(things.last().copied());
            has_passed = pattern.is_some_and(|it| !things.contains(&it));
            if has_passed || level.swim().is_hit() || Run::of(graph).ok()?.tick() > LONGEST_TRIAL {
                return None;
            }
            is_free = is_free || is_last_moment(graph).ok()?;
            let input = match is_free {
                true => choose(graph).ok()?,
                false => resting_lane(graph).ok()?.map(|now| press(now, lane)),
            };
            Some(input.unwrap_or_default())
        })?;
        let swim = TurtleLevel::of(run.graph())
            .map_err(|it| run.blame(it))?
            .swim();
        if swim.is_hit() || !has_passed {
            let (speed, number) = (times(swim.multiplier()), lanes - lane);
            return Ok(Err(format!(
                "The bot does not get past it at {speed}, from lane {number}."
            )));
        }
        last = Some(run.replay(level, inputs, Author::Bot)?);
    }
    Ok(last.ok_or_else(|| "Its sea has no lanes.".into()))
}

/// Whether a hazard is as near as it can be when the pattern before lets the turtle go.
fn is_last_moment(graph: &Graph) -> Result<bool, GameError> {
    let (level, waters) = (TurtleLevel::of(graph)?, Stock::of(graph)?.waters());
    let stride = level.stride(graph, Run::of(graph)?)?.unwrap_or_default();
    let room = waters.crossing(level.swim().multiplier()) + stride;
    let hazards = level.hazards(graph);
    Ok((hazards.iter()).any(|it| it.touched_by(waters.swimmer.body).left <= room))
}
