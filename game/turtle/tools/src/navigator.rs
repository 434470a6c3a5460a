//! The bot for a sea of patterns. It sees only what is on the screen, and presses Up and Down.

use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use rules::input::Input;
use rules::tick::{TICK_SECONDS, TICKS_PER_SECOND};
use sim::space::place_of;
use sim::{Run, scripts};
use std::cmp::Reverse;
use turtle::{Lane, Stock, Turtle, TurtleLevel};
use turtle_rules::Chart;

/// The shares of the current's leeway that it leaves itself. It takes the first if it can.
const CAUTION: [f32; 2] = [0.7, 0.2];

/// The lane that the turtle is in. `None` while it is changing.
pub(crate) fn resting_lane(graph: &Graph) -> Result<Option<usize>, GameError> {
    let turtle = TurtleLevel::of(graph)?.turtle();
    let steering = scripts::of::<Turtle>(graph, turtle)?.steering();
    let height = Lane::heights(graph).get(steering.lane).copied();
    let is_there = height.is_some_and(|it| (it - place_of(&graph[turtle]).y).abs() < 0.01);
    let is_key_up = Run::of(graph)?.input().y == 0;
    Ok((is_there && is_key_up).then_some(steering.lane))
}

pub(crate) fn press(from: usize, to: usize) -> Input {
    Input::toward(0, to.cmp(&from) as i32)
}

/// It makes for the next star, unless that would shorten its way.
pub(crate) fn choose(graph: &Graph) -> Result<Option<Input>, GameError> {
    let (level, waters) = (TurtleLevel::of(graph)?, Stock::of(graph)?.waters());
    let stride = level.stride(graph, Run::of(graph)?)?;
    let (Some(stride), Some(lane)) = (stride, resting_lane(graph)?) else {
        return Ok(None);
    };
    // What it sees is from the tick before.
    let (swimmer, speed) = (&waters.swimmer, stride * TICKS_PER_SECOND as f32);
    let (stretch, mut hazards) = ([stride, swimmer.sight], level.hazards(graph));
    hazards.retain(|it| it.left < swimmer.sight);
    let charts = CAUTION.map(|share| {
        let leeway = (share * waters.leeway).max(TICK_SECONDS);
        Chart::new(swimmer, &hazards, stretch, speed, leeway)
    });

    let stars = level.stars(graph).into_iter();
    let star = (stars.filter(|it| it.right > stride && it.left < swimmer.sight))
        .min_by(|a, b| a.left.total_cmp(&b.left));
    let wanted = star.map_or(lane, |it| {
        Lane::nearest(&swimmer.lanes, it.bottom.midpoint(it.top))
    });
    let rated = (lane.saturating_sub(1)..swimmer.lanes.len().min(lane + 2)).map(|next| {
        let reach = charts.each_ref().map(|it| it.reach_by(lane, next));
        ((reach, Reverse(next.abs_diff(wanted))), next)
    });
    let best = rated.reduce(|best, next| if next.0 > best.0 { next } else { best });
    Ok(best.map(|(_, next)| press(lane, next)))
}
