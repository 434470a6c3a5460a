//! Walking distances from some places, ignoring whatever moves. They guide the search.

use super::forecast::{Caution, Forecast};
use check::bot::Patience;
use fyrox::fxhash::FxHashMap;
use pathfinding::directed::dijkstra::dijkstra_reach;
use rules::grid::Cell;
use sim::space::Vec2;

/// Points lie on tile centres, edges and corners.
const POINTS_PER_TILE: f32 = 2.0;
/// Costs are whole numbers, so that they can be ordered.
const COST_PER_TILE: f32 = 1000.0;
/// A fixed hazard is dear rather than closed, because a gap may lie between two points.
const HAZARD_COST: f32 = 30.0;

type Point = (i32, i32);

pub struct Field<'a> {
    forecast: &'a Forecast,
    costs: FxHashMap<Point, u32>,
}

impl<'a> Field<'a> {
    /// Spreads over the whole level from wherever a goal can be touched, even through a wall.
    pub fn toward_goals(forecast: &'a Forecast, caution: Caution, patience: &mut Patience) -> Self {
        const WAYS: u8 = 16;
        let sources = forecast.goals.iter().flat_map(|goal| {
            let rim = (0..WAYS).map(move |nth| {
                let (sin, cos) =
                    (f32::from(nth) / f32::from(WAYS) * std::f32::consts::TAU).sin_cos();
                Vec2::new(cos, sin) * (goal.area.reach + forecast.radius * 0.5)
            });
            let travel = goal.route.as_ref().map_or(Vec2::zeros(), |route| route.way);
            let way = (0..=WAYS).map(move |nth| travel * f32::from(nth) / f32::from(WAYS));
            rim.chain(way).map(|offset| goal.area.centre + offset)
        });
        Self::spread(forecast, caution, sources, f32::INFINITY, patience)
    }

    /// Spreads from `sources` for `reach` tiles, or until the time is up.
    pub fn spread(
        forecast: &'a Forecast,
        caution: Caution,
        sources: impl IntoIterator<Item = Vec2>,
        reach: f32,
        patience: &mut Patience,
    ) -> Self {
        let empty = Self {
            forecast,
            costs: FxHashMap::default(),
        };
        let cost_of = |tiles: f32| (tiles * COST_PER_TILE) as u32;
        let is_clear = |point| forecast.is_clear_of_walls(empty.place_of(point));
        let seeds = sources
            .into_iter()
            .flat_map(|source| empty.points_around(source));
        let mut seeds: Vec<_> = seeds
            .map(|(point, tiles)| (Some(point), cost_of(tiles)))
            .collect();
        // `None` stands for all the sources at once.
        let steps = |&from: &Option<Point>| match from {
            None => std::mem::take(&mut seeds),
            Some(point) if !is_clear(point) => Vec::new(),
            Some(point) => {
                let place = empty.place_of(point);
                let danger = forecast.danger_at(place, None, caution);
                let toll = danger.map_or(1.0, |_| HAZARD_COST);
                let step = |(dx, dy)| {
                    let next = (point.0 + dx, point.1 + dy);
                    (
                        Some(next),
                        cost_of((empty.place_of(next) - place).norm() * toll),
                    )
                };
                Cell::AROUND.map(step).into()
            }
        };
        let costs = dijkstra_reach(&None, steps)
            .filter_map(|reached| {
                Some((
                    reached.node.filter(|&point| is_clear(point))?,
                    reached.total_cost,
                ))
            })
            .take_while(|&(_, cost)| cost <= cost_of(reach) && patience.lasts());
        Self {
            forecast,
            costs: costs.collect(),
        }
    }

    /// The way to the nearest source in tiles, or `None` if there is none within reach.
    pub fn at(&self, place: Vec2) -> Option<f32> {
        let ways = self
            .points_around(place)
            .into_iter()
            .filter_map(|(point, tiles)| {
                Some(*self.costs.get(&point)? as f32 / COST_PER_TILE + tiles)
            });
        ways.reduce(f32::min)
    }

    fn place_of(&self, (x, y): Point) -> Vec2 {
        self.forecast
            .terrain
            .to_world([x as f32 / POINTS_PER_TILE, y as f32 / POINTS_PER_TILE])
    }

    /// The four points around a place, with how far each is from it.
    fn points_around(&self, place: Vec2) -> [(Point, f32); 4] {
        let low = Cell::containing(
            self.forecast
                .terrain
                .to_grid(place)
                .map(|tiles| tiles * POINTS_PER_TILE),
        );
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| {
            let Cell { x, y } = low.step(dx, dy);
            ((x, y), (self.place_of((x, y)) - place).norm())
        })
    }
}
