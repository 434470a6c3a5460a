//! The Turtle Run bot. On every tick it taps the lane that stays clear the longest, unless the
//! sea comes in patterns.

use check::bot::Bot;
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use rules::input::Input;
use rules::tick::TICK_SECONDS;
use sim::declared::{Role, all_with};
use sim::scripts;
use sim::space::{TILE_PIXELS, Vec2, half_view, mirror, place_of};
use sim::{Area, Run, hit_areas};
use turtle::{Lane, Turtle, TurtleLevel};

/// A lane that stays clear for this many ticks is as good as any, which leaves room for bonuses.
const FORESIGHT_TICKS: f32 = 36.0;

/// The room that it leaves around everything, in tiles.
const CLEARANCE: f32 = 0.1;

pub fn bot() -> Bot {
    // A level that cannot be read fails its own tick, with a better message.
    Box::new(|graph| choose(graph).ok().flatten().unwrap_or_default())
}

/// The box around a hit area, rightwards and upwards.
struct Outline {
    centre: Vec2,
    half: Vec2,
}

impl Outline {
    fn of(area: &Area) -> Self {
        let bounds = area.shape().compute_aabb(&area.pose_at(area.centre).into());
        let (centre, half) = (bounds.center(), bounds.half_extents());
        Self {
            centre: mirror(Vec2::new(centre.x, centre.y)),
            half: Vec2::new(half.x, half.y),
        }
    }

    /// Where the next tick will find the hit areas of every body with such a role.
    fn all(graph: &Graph, is_wanted: fn(&Role) -> bool) -> Vec<Self> {
        let outlines = all_with(graph, |it| it.role().filter(is_wanted)).flat_map(|(body, _)| {
            // The latest tick's move is not in the global position yet.
            let node = &graph[body];
            let now = graph[node.parent()].global_transform() * node.local_transform().matrix();
            let moved = mirror(now.column(3).xy() - place_of(node));
            hit_areas(graph, body).map(move |area| {
                let mut outline = Self::of(&area);
                outline.centre += moved;
                outline
            })
        });
        outlines.collect()
    }
}

/// The turtle's way, if it heads for one lane and stays there.
struct Course<'a> {
    turtle: &'a Outline,
    height: f32,
    /// In tiles per tick.
    stride: f32,
    climb: f32,
}

impl Course<'_> {
    fn height_after(&self, ticks: f32) -> f32 {
        let (from, most) = (self.turtle.centre.y, self.climb * ticks);
        from + (self.height - from).max(-most).min(most)
    }

    /// The ticks until it comes level with the first of `things` that it would touch.
    fn ticks_until(&self, things: &[Outline]) -> f32 {
        let meetings = things.iter().filter_map(|thing| {
            let reach = (thing.half + self.turtle.half).add_scalar(CLEARANCE);
            let ahead = thing.centre.x - self.turtle.centre.x;
            let [first, last] = [-reach.x, reach.x].map(|edge| (ahead + edge) / self.stride);
            let [from, to] = [first, last].map(|ticks| self.height_after(ticks.max(0.0)));
            let crosses =
                from.min(to) < thing.centre.y + reach.y && from.max(to) > thing.centre.y - reach.y;
            (last > 0.0 && crosses).then_some(first)
        });
        meetings.fold(FORESIGHT_TICKS, f32::min)
    }
}

fn choose(graph: &Graph) -> Result<Option<Input>, GameError> {
    let level = TurtleLevel::of(graph)?;
    if level.current().is_some() {
        return crate::navigator::choose(graph);
    }
    let script = scripts::of::<Turtle>(graph, level.turtle())?;
    let (Some(stride), Some(turtle)) = (
        level.stride(graph, Run::of(graph)?)?,
        Outline::all(graph, |role| *role == Role::Hero)
            .into_iter()
            .next(),
    ) else {
        return Ok(None);
    };
    let hazards = Outline::all(graph, |role| matches!(role, Role::Hazard(_)));
    let bonuses = Outline::all(graph, |role| matches!(role, Role::Coin(_)));
    let (lanes, current) = (Lane::heights(graph), script.steering().lane);
    let rated = lanes.iter().enumerate().map(|(lane, &height)| {
        let course = Course {
            turtle: &turtle,
            height,
            stride,
            climb: *script.lane_speed * TICK_SECONDS,
        };
        let rating = (
            course.ticks_until(&hazards),
            -course.ticks_until(&bonuses),
            std::cmp::Reverse(lane.abs_diff(current)),
        );
        (rating, lane)
    });
    let best = rated.reduce(|best, next| if next.0 > best.0 { next } else { best });
    Ok(best
        .filter(|&(_, lane)| lane != current)
        .map(|(_, lane)| Input {
            tap_y: Some(((half_view().y - lanes[lane]) * TILE_PIXELS).round() as i16),
            ..Input::default()
        }))
}
