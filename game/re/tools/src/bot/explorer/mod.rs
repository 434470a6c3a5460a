//! A bot for /re/ that needs no hints and goes any way.
//!
//! It plans a route on a coarse chart, with the corpses that it will need. It rehearses each move of
//! the route in a twin of the physics before it makes it, and plans again after any death or surprise.

mod chart;
mod flight;
mod legs;
mod links;
mod moves;
mod practice;
mod range;
mod rect;
mod route;
mod survey;
mod twin;
mod world;

pub use chart::Outlook;
pub use range::range;

use chart::Chart;
use check::bot::Patience;
use flight::Vicinity;
use fyrox::scene::{dim2::rigidbody::RigidBody, graph::Graph};
use links::{Deed, Spot};
use moves::{Pilot, Sense};
use rand::Rng;
use re::{ReLevel, SquareHero};
use route::{Atlas, Leg, Route};
use rules::input::{Button, Input};
use rules::seed::{Seed, Stream};
use sim::scripts;
use sim::space::place_of;

/// It waits at most this many ticks for itself and the corpses to come to rest.
const SETTLING_TICKS: u32 = 150;
/// It walks this far without a stop, in tiles.
const LONGEST_WALK: f32 = 12.0;
/// It starts a section over after this many deaths that leave no fewer corpses to place.
const WASTED_LIVES: u32 = 9;
/// The same for moves that fail.
const MOST_SETBACKS: u32 = 60;
const MOST_RESTARTS: u32 = 3;
/// A route that ends this much further from the goal than the first is as good, in tiles.
const NEAR_ENOUGH: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    /// The chart shows no way from the start of this section.
    NoRoute,
    /// It could not follow the ways that it saw, or ran out of time.
    Failed,
}

#[derive(Clone, Copy)]
enum Doing {
    Settling(u32),
    Moving(Pilot, Leg),
}

/// One go at a section, from an empty graveyard.
#[derive(Default)]
struct Go {
    /// How far short of the goal its first route fell, in tiles. It settles for that.
    falls_short: Option<f32>,
    fewest_corpses_left: Option<usize>,
    wasted_lives: u32,
    setbacks: u32,
}

pub struct Explorer {
    atlas: Atlas,
    chance: Stream,
    doing: Doing,
    route: Option<Route>,
    go: Go,
    restarts: u32,
    has_moved_in_this_life: bool,
    /// The deaths and checkpoints so far, to notice new ones by.
    seen: (u32, usize),
}

impl Explorer {
    /// `None` if the hero cannot get about at all.
    pub fn new(graph: &Graph, attempt: u32) -> Option<Self> {
        let chart = Chart::read(graph, Outlook::ALL[attempt as usize % Outlook::ALL.len()])?;
        let mut atlas = Atlas::new(chart);
        atlas.whim = (attempt > 0).then_some(Seed(u64::from(attempt) << 32));
        Some(Self {
            atlas,
            chance: Seed(attempt.into()).stream("explorer"),
            doing: Doing::Settling(0),
            route: None,
            go: Go::default(),
            restarts: 0,
            has_moved_in_this_life: false,
            seen: (0, 0),
        })
    }

    pub fn input(&mut self, graph: &Graph, patience: &mut Patience) -> Result<Input, Stuck> {
        let level = ReLevel::of(graph).map_err(|_| Stuck::Failed)?;
        let hero = self.sense(graph, level).ok_or(Stuck::Failed)?;
        self.notice(level);
        match &mut self.doing {
            Doing::Moving(pilot, leg) => {
                if let Some(keys) = pilot.keys(&hero) {
                    return Ok(keys.into());
                }
                let leg = *leg;
                if leg.link.deed.takes_a_life() || !leg.link.end.is_near(hero.x, hero.y) {
                    self.suffer(&leg);
                }
                self.doing = Doing::Settling(1);
            }
            Doing::Settling(ticks) => {
                *ticks += 1;
                // The first tick lets go of the keys.
                if *ticks == 1
                    || *ticks < SETTLING_TICKS && !(hero.stands() && corpses_rest(graph, level))
                {
                    return Ok(Input::default());
                }
            }
        }
        self.think(graph, level, &hero, patience)
    }

    fn sense(&self, graph: &Graph, level: &ReLevel) -> Option<Sense> {
        let body = graph[level.hero()].cast::<RigidBody>()?;
        let script = scripts::of::<SquareHero>(graph, level.hero()).ok()?;
        let [x, y] = self
            .atlas
            .chart
            .terrain
            .to_grid(place_of(&graph[level.hero()]));
        Some(Sense {
            x,
            y,
            speed_x: -body.lin_vel().x,
            speed_y: body.lin_vel().y,
            spin: body.ang_vel(),
            is_grounded: script.ticks_off_ground() == Some(0),
        })
    }

    fn notice(&mut self, level: &ReLevel) {
        let now = (level.journey().deaths, level.journey().checkpoints.len());
        let before = std::mem::replace(&mut self.seen, now);
        if now.1 != before.1 {
            let has_corpses = !self.atlas.chart.corpses.is_empty();
            if has_corpses {
                self.route = None;
            }
            self.go = Go {
                falls_short: self.go.falls_short,
                ..Go::default()
            };
            self.restarts = 0;
        }
        if now.0 != before.0 {
            if let Doing::Moving(_, leg) = self.doing
                && !leg.link.deed.takes_a_life()
            {
                self.suffer(&leg);
            }
            self.go.wasted_lives += 1;
            self.begin_life();
        }
    }

    /// A move that worked in the twin may well work next time, so it is banned only now and then.
    fn suffer(&mut self, leg: &Leg) {
        self.go.setbacks += 1;
        self.route = None;
        if self.go.setbacks.is_multiple_of(3) {
            self.atlas.ban(leg);
        }
    }

    fn begin_life(&mut self) {
        (self.doing, self.route, self.has_moved_in_this_life) = (Doing::Settling(0), None, false);
    }

    /// Forgets its route and its setbacks, for when the section starts afresh.
    pub fn begin_go(&mut self) {
        self.begin_life();
        self.atlas.lift_bans();
        self.go = Go::default();
    }

    fn restart(&mut self) -> Result<Input, Stuck> {
        self.restarts += 1;
        if self.restarts > MOST_RESTARTS {
            return Err(Stuck::Failed);
        }
        self.begin_go();
        self.atlas.whim = Some(Seed(self.chance.random()));
        Ok(Input::default().with(Button::Restart))
    }

    fn give_up(&mut self) -> Result<Input, Stuck> {
        self.doing = Doing::Settling(0);
        Ok(Input::default().with(Button::GiveUp))
    }

    fn think(
        &mut self,
        graph: &Graph,
        level: &ReLevel,
        hero: &Sense,
        patience: &mut Patience,
    ) -> Result<Input, Stuck> {
        loop {
            if self.go.wasted_lives > WASTED_LIVES || self.go.setbacks > MOST_SETBACKS {
                return self.restart();
            }
            let mut route = match self.route.take() {
                Some(route) => route,
                None => self.plan(graph, level, hero, patience)?,
            };
            if route.falls_short > self.go.falls_short.map(|tiles| tiles + NEAR_ENOUGH) {
                return if self.has_moved_in_this_life {
                    self.give_up()
                } else {
                    self.restart()
                };
            }
            let leg = *route.legs.front().ok_or(Stuck::NoRoute)?;
            if leg.link.deed == Deed::Step {
                return self.give_up();
            }
            let walk = self.long_walk(&route);
            let found = walk.into_iter().chain([(1, leg)]).find_map(|(legs, leg)| {
                let chart = &self.atlas.chart;
                let action =
                    practice::practise(graph, chart, hero, &leg.link, &mut self.chance, patience)?;
                Some((legs, leg, Pilot::new(action, &chart.gait)))
            });
            if let Some((legs, leg, mut pilot)) = found {
                route.legs.drain(..legs);
                let keys = pilot.keys(hero).unwrap_or_default();
                (self.doing, self.route) = (Doing::Moving(pilot, leg), Some(route));
                self.has_moved_in_this_life = true;
                return Ok(keys.into());
            }
            self.atlas.ban(&leg);
            self.go.setbacks += 1;
        }
    }

    fn plan(
        &mut self,
        graph: &Graph,
        level: &ReLevel,
        hero: &Sense,
        patience: &mut Patience,
    ) -> Result<Route, Stuck> {
        self.atlas
            .set_corpses(self.atlas.chart.find_corpses(graph, level));
        let [x, y] = Vicinity::of(&self.atlas.chart, hero.x, 2.0).room_near(hero.x, hero.y);
        let route = self
            .atlas
            .route(Spot { x, y, pile: 0 }, patience)
            .ok_or(Stuck::Failed)?;
        let is_untouched = self.atlas.chart.corpses.is_empty()
            && !self.atlas.has_bans()
            && !self.has_moved_in_this_life;
        if is_untouched {
            self.go.falls_short = route.falls_short;
        }
        let left = route.corpses();
        if self
            .go
            .fewest_corpses_left
            .is_none_or(|fewest| left < fewest)
        {
            (
                self.go.fewest_corpses_left,
                self.go.wasted_lives,
                self.go.setbacks,
            ) = (Some(left), 0, 0);
        }
        Ok(route)
    }

    /// The walks at the head of the route as one, with how many they are.
    fn long_walk(&self, route: &Route) -> Option<(usize, Leg)> {
        let first = route.legs.front()?;
        let walks = route.legs.iter().take_while(|leg| {
            leg.link.deed == Deed::Walk && (leg.link.end.x - first.from.x).abs() <= LONGEST_WALK
        });
        let (index, last) = walks
            .enumerate()
            .skip(1)
            .filter(|(_, leg)| !self.atlas.chart.is_exposed(leg.link.end.x, leg.link.end.y))
            .last()?;
        Some((index + 1, *last))
    }
}

fn corpses_rest(graph: &Graph, level: &ReLevel) -> bool {
    let corpses = graph[level.graveyard()].children().iter();
    corpses
        .filter_map(|&corpse| graph[corpse].cast::<RigidBody>())
        .all(|corpse| corpse.lin_vel().norm() < 0.1 && corpse.ang_vel().abs() < 0.2)
}
