//! Counting what goals ask for, and rewarding near misses and whole trails.

use crate::current::Current;
use crate::goals::Goals;
use crate::hero::Turtle;
use crate::level::TurtleLevel;
use crate::pattern::{Pattern, below, is_star, patch_of};
use crate::stock::Stock;
use rules::tick::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::space::place_of;
use sim::{Run, hit_areas, scripts};
use turtle_rules::{Deed, Deeds, GoalBook, Lookout, TurtleLoadout, TurtleProgress};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tally {
    /// Without the seconds and the score.
    pub deeds: Deeds,
    pub ticks: u32,
    pub lookout: Lookout,
    /// The one that the turtle was heading for on the tick before.
    pub lane: usize,
    /// The save's, as the run began. Only a window sets it.
    pub book: Option<GoalBook>,
    /// How many goals the run has been cheered for.
    pub cheered: usize,
}

/// Read in place, since a near miss is looked for on every tick.
fn of_goals<T>(graph: &Graph, read: impl FnOnce(&Goals) -> T) -> Option<T> {
    let data = Stock::of(graph).ok()?.goals.as_ref()?.data_ref();
    let goals = &data.as_loaded_ref()?.get_scene().graph;
    goals[goals.get_root()].try_get_script().map(read)
}

/// For a tick on which the sea has moved by `stride`, and the turtle has not been hit.
pub(crate) fn count(graph: &mut Graph, run: &mut Run, stride: f32) -> GameResult {
    let level = TurtleLevel::of(graph)?;
    let current = (level.current().map(|it| scripts::of::<Current>(graph, it))).transpose()?;
    let (mut lookout, mut points) = (level.state.tally.lookout, 0u32);

    let seconds = (current.map(|it| *it.near_miss_seconds))
        .or_else(|| of_goals(graph, |it| *it.near_miss_seconds));
    let close = seconds.unwrap_or_default() * TICKS_PER_SECOND as f32 * stride;
    let is_near_miss = hit_areas(graph, level.turtle()).next().is_some_and(|area| {
        let origin = Vec2::x() * place_of(&graph[level.turtle()]).x;
        lookout.tick(
            patch_of(&area, origin),
            &level.hazards(graph),
            close,
            stride,
        )
    });
    if is_near_miss && let Some(current) = current {
        points = *current.near_miss_points;
        run.cue(&current.near_miss_effect, run.focus(), Some(points));
    } else if is_near_miss {
        let effect = of_goals(graph, |it| (*it.near_miss_effect).clone());
        run.cue(&effect.flatten(), run.focus(), None);
    }

    let trail = current.filter(|it| ends_a_trail(graph, run, *it.trail_stars));
    if let Some(current) = trail {
        points = points.saturating_add(*current.trail_points);
        let number = Some(*current.trail_points);
        run.cue(&current.trail_effect, run.focus(), number);
    }

    let is_trail = trail.is_some();
    let lane = scripts::of::<Turtle>(graph, level.turtle())?
        .steering()
        .lane;
    let is_star = |event: &&GameEvent| matches!(event, GameEvent::CoinTaken { .. });
    let stars = run.events().iter().filter(is_star).count();
    let state = &mut *TurtleLevel::of_mut(graph)?.state;
    state.swim.add_points(points);
    let tally = &mut state.tally;
    tally.deeds.add(Deed::Stars, stars as u64);
    tally.deeds.add(Deed::Trails, is_trail.into());
    tally.deeds.add(Deed::NearMisses, is_near_miss.into());
    (tally.deeds).add(Deed::LaneChanges, (lane != tally.lane).into());
    (tally.lane, tally.lookout, tally.ticks) = (lane, lookout, tally.ticks.saturating_add(1));
    Ok(())
}

/// Whether the last star of a pattern with at least so many has just been caught.
fn ends_a_trail(graph: &Graph, run: &Run, fewest: u32) -> bool {
    let is_caught = |it: &&Node| is_star(it);
    let touched = run.touched().iter();
    let mut caught = (touched.filter_map(|&it| graph.try_get_node(it).ok())).filter(is_caught);
    caught.any(|star| {
        let mut above =
            std::iter::successors(Some(star), |it| graph.try_get_node(it.parent()).ok());
        above
            .find(|it| it.has_script::<Pattern>())
            .is_some_and(|pattern| {
                let stars = || below(graph, pattern.handle()).filter(|it| is_star(it));
                stars().count() >= fewest as usize && stars().all(|it| !it.is_enabled())
            })
    })
}

/// Notes the goals that the run began with, and cheers each as it is met.
pub(crate) fn cheer(graph: &mut Graph, run: &mut Run, progress: &TurtleProgress) -> GameResult {
    let (level, book) = (TurtleLevel::of(graph)?, &progress.goals);
    // A replay is of another run, and meets none of today's goals.
    let is_live = run.setup().loadout.get::<TurtleLoadout>().earlier_runs == progress.runs;
    let quests = level.quests(graph, book)?;
    let met = quests.iter().filter(|it| it.is_met()).count();
    if is_live && met > level.state.tally.cheered {
        let effect = of_goals(graph, |it| (*it.met_effect).clone());
        run.cue(&effect.flatten(), run.focus(), None);
    }
    let tally = &mut TurtleLevel::of_mut(graph)?.state.tally;
    tally.book.get_or_insert_with(|| book.clone());
    tally.cheered = met;
    Ok(())
}
