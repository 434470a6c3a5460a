//! The bot's model of a level: where everything is on any tick.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameError;
use fyrox::scene::{dim2::collider::Collider, graph::Graph, node::Node};
use gauntlet::{GauntletLevel, Hero};
use rand::Rng;
use rules::grid::Cell;
use rules::seed::Stream;
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use sim::declared::{Beat, Role, Route, Stage, above, all_with, harm_of, with_role};
use sim::scripts;
use sim::space::{Vec2, mirror};
use sim::{Area, Terrain, dash_looks, hit_areas};
use std::collections::HashMap;

/// The bot never touches a wall, so that it walks exactly as planned. In tiles.
const WALL_MARGIN: f32 = 0.02;
/// Covers the widest margin and the worst misjudgement, in tiles.
const NEARBY: f32 = 2.0;
/// In ticks.
const LONGEST_PERIOD: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caution {
    /// Keep this far from hazards, in tiles.
    Margin(f32),
    Reckless,
}

/// How badly a modelled player judges each hazard. Both errors are standard deviations.
#[derive(Clone, Debug)]
pub struct Misjudgement {
    /// In when a hazard moves or arms, in seconds.
    pub timing_seconds: f32,
    /// In where it is, as the way that the hero walks in this many seconds.
    pub steering_seconds: f32,
    pub chance: Stream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    /// Takes this many hearts.
    Hit(u32),
    Solid,
}

/// A goal or a coin.
pub struct Target {
    pub area: Area,
    pub route: Option<Route>,
}

impl Target {
    /// How far it is from a hero that has come to `place` in `ticks`.
    pub fn distance_to(&self, place: Vec2, ticks: u32) -> f32 {
        let moved = |route: &Route| route.offset_after(ticks.saturating_sub(2));
        self.area
            .distance_to(place - self.route.as_ref().map_or(Vec2::zeros(), moved))
    }
}

/// A hazard, or a solid that is not a painted wall.
struct Obstacle {
    area: Area,
    harm: Danger,
    route: Option<Route>,
    beat: Option<Beat>,
    ticks_ahead: i32,
}

impl Obstacle {
    fn is_steady(&self) -> bool {
        self.route.is_none() && self.beat.is_none()
    }

    /// Its route, if that ever takes a long step.
    fn fast_route(&self) -> Option<&Route> {
        /// An eased way is this much faster in its middle.
        const EASED: f32 = 1.5;
        self.route.as_ref().filter(|route| {
            let ticks = ticks_in(route.seconds).max(1) as f32 / route.pace.factor();
            dash_looks(route.way * EASED / ticks).is_some()
        })
    }
}

pub struct Forecast {
    pub hero: Hero,
    pub start: Vec2,
    pub radius: f32,
    pub hearts: u32,
    pub goals: Vec<Target>,
    pub coins: Vec<Target>,
    pub terrain: Terrain,
    wall_clearance: f32,
    obstacles: Vec<Obstacle>,
    /// The obstacles that can ever come near each tile.
    nearby: HashMap<Cell, Vec<usize>, fyrox::fxhash::FxBuildHasher>,
}

impl Forecast {
    pub fn read(graph: &Graph) -> Result<Self, GameError> {
        let level = GauntletLevel::of(graph)?;
        let body = hit_areas(graph, level.hero())
            .next()
            .ok_or_else(|| GameError::str("the hero has no hit area"))?;
        let script = scripts::of::<Hero>(graph, level.hero())?;
        let mut forecast = Self::around(graph, level.hero(), script, &body)?;
        forecast.hearts = level.life().hearts();
        Ok(forecast)
    }

    /// For a hero with one heart and this hit area. `hero` is its node, if it is in the graph.
    pub fn around(
        graph: &Graph,
        hero: Handle<Node>,
        script: &Hero,
        body: &Area,
    ) -> Result<Self, GameError> {
        let route_of = |node| above(graph, node, |it| it.route());
        let coins = all_with(graph, |it| {
            matches!(it.role()?, Role::Coin(_)).then_some(())
        });
        let target = |node| {
            hit_areas(graph, node).map(move |area| Target {
                area,
                route: route_of(node),
            })
        };
        let mut forecast = Self {
            hero: script.clone(),
            start: body.centre,
            radius: body.reach,
            hearts: 1,
            goals: with_role(graph, Role::Goal).flat_map(target).collect(),
            coins: coins
                .filter(|&(coin, ())| route_of(coin).is_none())
                .flat_map(|(coin, ())| target(coin))
                .collect(),
            terrain: Terrain::read(graph).map_err(GameError::str)?,
            wall_clearance: body.reach + WALL_MARGIN,
            obstacles: Vec::new(),
            nearby: HashMap::default(),
        };
        for (handle, node) in graph.pair_iter() {
            let (Some(collider), Some(area), Ok(body)) = (
                node.cast::<Collider>(),
                Area::of(node),
                graph.try_get_node(node.parent()),
            ) else {
                continue;
            };
            let beat = above(graph, handle, |it| it.beat()).filter(|beat| beat.hit_area == handle);
            let harm = match harm_of(body) {
                _ if !collider.is_sensor() => {
                    (body.name() != Terrain::BODY).then_some(Danger::Solid)
                }
                Some(hazard) if hazard.destroys_bodies => Some(Danger::Hit(u32::MAX)),
                Some(hazard) if hazard.damage > 0 => Some(Danger::Hit(hazard.damage)),
                _ => None,
            };
            if let Some(harm) = harm
                && node.parent() != hero
                && body.is_globally_enabled()
                && (node.is_enabled() || beat.is_some())
            {
                forecast.add(Obstacle {
                    area,
                    harm,
                    route: route_of(handle),
                    beat,
                    ticks_ahead: 0,
                });
            }
        }
        // A hero that starts against a wall may stay as close as it is.
        forecast.wall_clearance = forecast
            .wall_clearance
            .min(forecast.distance_to_walls(forecast.start));
        Ok(forecast)
    }

    fn add(&mut self, obstacle: Obstacle) {
        let start = Vec2::from(self.terrain.to_grid(obstacle.area.centre));
        let end = start
            + obstacle
                .route
                .as_ref()
                .map_or(Vec2::zeros(), |route| mirror(route.way));
        let around = Vec2::repeat(obstacle.area.reach + self.radius + NEARBY);
        let (low, high) = (
            Cell::containing((start.inf(&end) - around).into()),
            Cell::containing((start.sup(&end) + around).into()),
        );
        for y in low.y.max(0)..=high.y.min(self.terrain.walls.height()) {
            for x in low.x.max(0)..=high.x.min(self.terrain.walls.width()) {
                self.nearby
                    .entry(Cell { x, y })
                    .or_default()
                    .push(self.obstacles.len());
            }
        }
        self.obstacles.push(obstacle);
    }

    /// Something more to keep out of, which stands still.
    pub fn add_solid(&mut self, area: Area) {
        self.add(Obstacle {
            area,
            harm: Danger::Solid,
            route: None,
            beat: None,
            ticks_ahead: 0,
        });
    }

    /// Whether a hero at `place` touches a hazard that neither moves nor pulses.
    pub fn always_hurts(&self, place: Vec2) -> bool {
        self.obstacles_near(place).any(|it| {
            it.harm != Danger::Solid && it.is_steady() && it.area.distance_to(place) <= self.radius
        })
    }

    pub fn misjudge(&mut self, by: &mut Misjudgement) {
        let steering = by.steering_seconds * self.hero.speed_with(self.hero.boosts());
        // Three even draws add up to a bell with a standard deviation of one.
        let mut bell = || {
            (0..3)
                .map(|_| by.chance.random_range(-1.0..1.0))
                .sum::<f32>()
        };
        for hazard in self
            .obstacles
            .iter_mut()
            .filter(|obstacle| obstacle.harm != Danger::Solid)
        {
            hazard.area.centre +=
                (Vec2::new(bell(), bell()) * steering).cap_magnitude(NEARBY / 2.0);
            hazard.ticks_ahead = (bell() * by.timing_seconds * TICKS_PER_SECOND as f32) as i32;
        }
    }

    fn distance_to_walls(&self, place: Vec2) -> f32 {
        let place = Vec2::from(self.terrain.to_grid(place));
        let around = Vec2::repeat(self.radius + WALL_MARGIN);
        let (low, high) = (
            Cell::containing((place - around).into()),
            Cell::containing((place + around).into()),
        );
        let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell { x, y }));
        let gaps = cells
            .filter(|&cell| self.terrain.walls.is_wall(cell))
            .map(|wall| {
                (place - Vec2::from(wall.centre()))
                    .map(|axis| (axis.abs() - 0.5).max(0.0))
                    .norm()
            });
        gaps.fold(f32::INFINITY, f32::min)
    }

    pub fn is_clear_of_walls(&self, place: Vec2) -> bool {
        self.distance_to_walls(place) >= self.wall_clearance
    }

    fn obstacles_near(&self, place: Vec2) -> impl Iterator<Item = &Obstacle> {
        let nearby = self
            .nearby
            .get(&Cell::containing(self.terrain.to_grid(place)));
        nearby
            .into_iter()
            .flatten()
            .map(|&index| &self.obstacles[index])
    }

    /// Whether nothing moves or pulses within `room` tiles of a hero at `place`.
    pub fn is_calm(&self, place: Vec2, room: f32) -> bool {
        let is_far = |area: &Area, route: Option<&Route>| {
            let travel = route.map_or(Vec2::zeros(), |route| route.way);
            let along = (place - area.centre).dot(&travel) / travel.norm_squared().max(1e-6);
            let gap = place - area.centre - travel * along.clamp(0.0, 1.0);
            gap.norm_squared() > (area.reach + self.radius + room).powi(2)
        };
        self.obstacles_near(place)
            .all(|it| it.is_steady() || is_far(&it.area, it.route.as_ref()))
            && self
                .goals
                .iter()
                .all(|goal| goal.route.is_none() || is_far(&goal.area, goal.route.as_ref()))
    }

    /// The ticks after which everything repeats, unless that takes too long to be of use.
    pub fn period(&self) -> Option<u32> {
        let routes = self
            .obstacles
            .iter()
            .map(|it| &it.route)
            .chain(self.goals.iter().map(|it| &it.route));
        let trips = routes.flatten().map(Route::period);
        let beats = self
            .obstacles
            .iter()
            .flat_map(|it| &it.beat)
            .map(Beat::period);
        trips.chain(beats).try_fold(1u32, |period, ticks| {
            let mut multiples = (1u64..)
                .map(|times| ticks * times)
                .take_while(|&ticks| ticks <= LONGEST_PERIOD);
            multiples
                .find(|ticks| ticks.is_multiple_of(u64::from(period)))
                .map(|ticks| ticks as u32)
        })
    }

    /// The worst that the hero would run into at `place` during `tick`. With no tick, only what is
    /// always there counts.
    pub fn danger_at(&self, place: Vec2, tick: Option<u32>, caution: Caution) -> Option<Danger> {
        let met = self.obstacles_near(place).filter(|obstacle| {
            let margin = match caution {
                _ if obstacle.harm == Danger::Solid => WALL_MARGIN,
                Caution::Margin(margin) => margin,
                Caution::Reckless => return false,
            };
            if tick.is_none() && !obstacle.is_steady() {
                return false;
            }
            // The hero sees each hazard as the tick before left it.
            let seen = tick
                .unwrap_or(0)
                .saturating_add_signed(obstacle.ticks_ahead - 1);
            let place = place
                - obstacle
                    .route
                    .as_ref()
                    .map_or(Vec2::zeros(), |route| route.offset_after(seen));
            let within = self.radius + margin;
            let is_near = |place: Vec2| {
                (place - obstacle.area.centre).norm_squared()
                    <= (obstacle.area.reach + within).powi(2)
                    && obstacle.area.distance_to(place) <= within
            };
            // A fast hazard hurts all along its latest step.
            let is_swept = || {
                let step = obstacle.fast_route()?.step_on(seen);
                let looks = dash_looks(step)?;
                (1..looks).find(|&look| is_near(place + step * f32::from(look) / f32::from(looks)))
            };
            (is_near(place) || is_swept().is_some())
                && (obstacle.beat.as_ref())
                    .is_none_or(|beat| beat.stage_after(seen) == Stage::Armed)
        });
        met.map(|obstacle| obstacle.harm).max()
    }
}
