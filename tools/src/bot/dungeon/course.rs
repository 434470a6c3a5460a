//! Playing a jump course. The route says where to go; when to jump and when to wait are worked out
//! from the scene.

use super::walk;
use crate::bot::Bot;
use fyrox::scene::graph::Graph;
use game::dungeon::course::{Boulder, CourseKit, CrackedTile};
use game::dungeon::{DungeonHero, DungeonLevel, Footing, cell_at};
use game::scripts::{self, Hazard, Pulse, Stage};
use game::sim::{Run, hit_areas};
use game::space::{Vec2, mirror, place_of};
use rules::dungeon::Legs;
use rules::dungeon::course::{Gait, Point, Step};
use rules::input::{Button, Input};
use rules::tick::{TICK_SECONDS, ticks_in};

/// It plans as if it could be this early or late, in seconds.
const LEEWAY: f32 = 0.1 + TICK_SECONDS;
/// And gives hazards this wide a berth, in tiles.
const BERTH: f32 = 0.1;
/// How finely it looks along a step for an edge, in tiles.
const LOOK: f32 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Jumps {
    #[default]
    OnTime,
    /// By this many seconds. Early, if negative.
    Late(f32),
    Never,
}

/// Goes from the doorway that the hero came in by to the other one, and out.
pub fn bot() -> Bot {
    bot_that(Jumps::OnTime)
}

pub fn bot_that(jumps: Jumps) -> Bot {
    let mut runner = None;
    Box::new(move |graph| {
        if runner.is_none() {
            runner = Runner::new(graph, jumps);
        }
        let input = runner.as_mut().and_then(|runner| runner.input(graph));
        input.unwrap_or_default()
    })
}

#[derive(Clone, Copy, Debug)]
enum Doing {
    Waiting,
    /// With how far along to jump, if at all.
    Going(Option<f32>),
    Boarding(Ride),
    Riding(Ride),
}

#[derive(Clone, Copy, Debug)]
struct Ride {
    shuttle: rules::dungeon::Shuttle,
    from_stop: usize,
}

struct Runner {
    jumps: Jumps,
    legs: Legs,
    steps: Vec<Step>,
    exit: usize,
    next: usize,
    doing: Doing,
    falls: u32,
}

fn world(point: Point) -> Vec2 {
    mirror(point.into())
}

impl Runner {
    fn new(graph: &Graph, jumps: Jumps) -> Option<Self> {
        let level = DungeonLevel::of(graph).ok()?;
        let goes_back = level.stay()?.doorway != 0;
        let mut steps = CourseKit::of(graph)?.course().route.clone();
        if goes_back {
            steps = steps.into_iter().rev().map(Step::reversed).collect();
        }
        if level.room().is_solved() {
            steps.retain(|step| !step.is_aside);
        }
        Some(Self {
            jumps,
            legs: DungeonHero::legs_in(graph).ok()?,
            steps,
            exit: usize::from(!goes_back),
            next: 0,
            doing: Doing::Waiting,
            falls: DungeonHero::of(graph).ok()?.falls(),
        })
    }

    fn stride(&self) -> f32 {
        self.legs.run_speed * TICK_SECONDS
    }

    fn input(&mut self, graph: &Graph) -> Option<Input> {
        let (hero, place) = (DungeonHero::of(graph).ok()?, walk::place(graph)?);
        let now = Run::of(graph).ok()?.tick();
        if hero.falls() != self.falls {
            if !hero.is_on_ground() {
                return None;
            }
            self.pick_up_from(graph, place, hero.falls());
        }
        loop {
            let Some(&step) = self.steps.get(self.next) else {
                return walk::out_by(graph, self.exit, |_| false);
            };
            match self.doing {
                Doing::Waiting => match walk::toward(graph, world(step.from)) {
                    None => self.doing = self.set_off(graph, step, now)?,
                    input => return input,
                },
                Doing::Going(take_off) => {
                    let input = walk::toward(graph, world(step.to));
                    if input.is_none() && hero.is_on_ground() {
                        (self.next, self.doing) = (self.next + 1, Doing::Waiting);
                        continue;
                    }
                    let along = (place - world(step.from)).norm() + self.stride() / 2.0;
                    let jumps = take_off.is_some_and(|take_off| along >= take_off);
                    if jumps {
                        self.doing = Doing::Going(None);
                    }
                    let input = input.unwrap_or_default();
                    // Held all the way up, and let go in time for the next press.
                    return Some(if jumps || hero.is_rising() {
                        input.with(Button::Jump)
                    } else {
                        input
                    });
                }
                Doing::Boarding(ride) => {
                    let stop = ride.shuttle.stops[ride.from_stop];
                    match walk::toward(graph, world([stop.x, stop.y])) {
                        None => self.doing = Doing::Riding(ride),
                        input => return input,
                    }
                }
                Doing::Riding(ride) if ride.shuttle.stays(1 - ride.from_stop, now) == 0 => {
                    return None;
                }
                Doing::Riding(_) => self.doing = Doing::Going(None),
            }
        }
    }

    /// After a fall, goes on from the nearest step that it has got to and that starts on a floor.
    fn pick_up_from(&mut self, graph: &Graph, place: Vec2, falls: u32) {
        let reached = self.steps.iter().enumerate().take(self.next + 1).rev();
        let distance = |step: &Step| (world(step.from) - place).norm();
        let nearest = reached
            .filter(|(_, step)| floor_at(graph, world(step.from)).is_some())
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        self.next = nearest.map_or(0, |(index, _)| index);
        (self.doing, self.falls) = (Doing::Waiting, falls);
    }

    /// `None` while it is better to wait.
    fn set_off(&self, graph: &Graph, step: Step, now: u32) -> Option<Doing> {
        let (from, to) = (world(step.from), world(step.to));
        if step.gait == Gait::Ride {
            return self.ride_from(graph, from, now).map(Doing::Boarding);
        }
        let steps_onto_cracks = floor_at(graph, from).is_some() && floor_at(graph, to).is_none();
        if steps_onto_cracks
            && scripts::all::<CrackedTile>(graph).any(|(_, tile)| tile.cracked_at().is_some())
            || !self.is_clear(graph, from, to, now)
        {
            return None;
        }
        let lateness = match self.jumps {
            Jumps::OnTime => 0.0,
            Jumps::Late(seconds) => seconds,
            Jumps::Never => return Some(Doing::Going(None)),
        };
        let take_off = self.take_off(graph, step);
        Some(Doing::Going(
            take_off.map(|along| along + lateness * self.legs.run_speed),
        ))
    }

    fn ride_from(&self, graph: &Graph, place: Vec2, now: u32) -> Option<Ride> {
        let shuttles = scripts::all::<Footing>(graph).map(|(_, footing)| *footing.shuttle());
        let (distance, ride) = shuttles
            .filter(|shuttle| shuttle.travel > 0)
            .flat_map(|shuttle| [0, 1].map(|from_stop| Ride { shuttle, from_stop }))
            .map(|ride| {
                let stop = ride.shuttle.stops[ride.from_stop];
                ((world([stop.x, stop.y]) - place).norm(), ride)
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let boarding = (distance / self.stride()) as u32 + ticks_in(LEEWAY);
        (ride.shuttle.stays(ride.from_stop, now) >= boarding).then_some(ride)
    }

    /// The best distance along a step at which to jump, if it takes a jump.
    fn take_off(&self, graph: &Graph, step: Step) -> Option<f32> {
        let (from, to, legs) = (world(step.from), world(step.to), self.legs);
        let looks = (0..=(step.length() / LOOK) as u32).map(|look| (look as f32 + 0.5) * LOOK);
        let at = |along: f32| from.lerp(&to, along / step.length());
        let leeway = LEEWAY * legs.run_speed;
        match step.gait {
            Gait::Leap => {
                let cracks: Vec<_> = scripts::all::<CrackedTile>(graph)
                    .map(|(tile, _)| cell_at(place_of(&graph[tile])))
                    .collect();
                let mut pit = looks.filter(|&along| {
                    floor_at(graph, at(along)).is_none() && !cracks.contains(&cell_at(at(along)))
                });
                let near = pit.next()? - LOOK / 2.0;
                let far = pit.next_back()? + LOOK / 2.0;
                let earliest = far - legs.radius - legs.run_speed * legs.air_time;
                let latest = near + legs.radius + legs.run_speed * (legs.late_jump - TICK_SECONDS);
                // From firm ground if that leaves the leeway, and never past the last moment.
                let wanted = (earliest + leeway).max(near + legs.radius - leeway);
                Some(wanted.min(latest - leeway))
            }
            Gait::Ledge => {
                let mut higher =
                    looks.filter(|&along| floor_at(graph, at(along)) > floor_at(graph, from));
                Some(higher.next()? - legs.radius - leeway)
            }
            Gait::Run | Gait::Ride => None,
        }
    }

    /// Whether a hero that sets off now, or a little sooner or later, meets no hazard.
    fn is_clear(&self, graph: &Graph, from: Vec2, to: Vec2, now: u32) -> bool {
        let length = (to - from).norm();
        let (ticks, leeway) = (
            (length / self.stride()).ceil().max(1.0) as u32,
            ticks_in(LEEWAY),
        );
        scripts::all::<Hazard>(graph).all(|(node, _)| {
            let (pulse, boulder) = (
                graph[node].try_get_script::<Pulse>(),
                graph[node].try_get_script::<Boulder>(),
            );
            let Some(area) = hit_areas(graph, node).next() else {
                return true;
            };
            let is_far = boulder.is_none() && (area.centre - from).norm() > length + 2.0;
            is_far
                || (0..=ticks).all(|tick| {
                    let place = from.lerp(&to, tick as f32 / ticks as f32);
                    [now.saturating_sub(leeway), now, now + leeway]
                        .iter()
                        .all(|start| {
                            let rolled = boulder.map_or(Vec2::zeros(), |it| {
                                it.place_after(start + tick) - area.centre
                            });
                            pulse.is_some_and(|pulse| {
                                pulse.stage_after(start + tick) != Stage::Armed
                            }) || area.distance_to(place - rolled) > self.legs.radius + BERTH
                        })
                })
        })
    }
}

fn floor_at(graph: &Graph, place: Vec2) -> Option<rules::dungeon::Height> {
    DungeonLevel::of(graph)
        .ok()?
        .room()
        .plan()
        .floor_at(cell_at(place))
}
