//! One hero following a course's route, a step at a time.

use super::timing::{Ride, Timing, floor_at, world};
use crate::bot::walk::Guide;
use dungeon::course::CrackedTile;
use dungeon_rules::course::{Gait, Step};
use fyrox::scene::graph::Graph;
use rand::Rng;
use rules::input::{Button, Input};
use rules::seed::Stream;
use rules::tick::ticks_in;
use sim::Run;
use sim::scripts;
use sim::space::Vec2;
use std::ops::Range;

/// A modelled player's seconds: looking before a step, and before a leap; reacting to a clear way;
/// and the most that a jump is off, as the sum of two draws.
const LOOK: Range<f32> = 0.1..0.6;
const LOOK_BEFORE_LEAP: Range<f32> = 0.5..1.7;
const REACTION: Range<f32> = 0.0..0.3;
const SLIP: f32 = 0.12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Jumps {
    #[default]
    OnTime,
    /// By this many seconds. Early, if negative.
    Late(f32),
    Never,
}

#[derive(Clone, Copy, Debug)]
enum Doing {
    Waiting,
    /// With how far along to jump, if at all.
    Going(Option<f32>),
    Boarding(Ride),
    Riding(Ride),
}

/// What the party asks of a runner at the start of its next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Wait,
    Go,
    /// A sprung lever is running out.
    Hurry,
}

pub struct Runner {
    jumps: Jumps,
    timing: Timing,
    /// `Some` for a modelled player.
    whims: Option<Stream>,
    /// Its step of the route.
    pub next: usize,
    doing: Doing,
    /// The step that it has had a look at, and the ticks for which it still stands.
    looked_at: Option<usize>,
    pause: u32,
    falls: u32,
    /// Where its hero was on the last tick.
    pub was_at: Option<Vec2>,
}

impl Runner {
    pub fn new(jumps: Jumps, timing: Timing, whims: Option<Stream>, falls: u32) -> Self {
        Self {
            jumps,
            timing,
            whims,
            next: 0,
            doing: Doing::Waiting,
            looked_at: None,
            pause: 0,
            falls,
            was_at: None,
        }
    }

    /// Whether it stands at the start of its next step.
    pub fn is_ready(&self, guide: Guide, steps: &[Step]) -> bool {
        let is_there = |step: &Step| guide.toward(world(step.from)).is_none();
        matches!(self.doing, Doing::Waiting) && steps.get(self.next).is_none_or(is_there)
    }

    /// `None` is standing still. `signal` is asked about each step that it comes to.
    pub fn input(
        &mut self,
        guide: Guide,
        steps: &[Step],
        signal: impl Fn(usize) -> Signal,
    ) -> Option<Input> {
        let Guide { graph, hero } = guide;
        if hero.falls() != self.falls {
            if !hero.is_on_ground() {
                return None;
            }
            self.falls = hero.falls();
            self.pick_up_from(guide, &steps[..steps.len().min(self.next + 2)]);
        }
        let now = Run::of(graph).ok()?.tick();
        loop {
            if self.pause > 0 {
                self.pause -= 1;
                return None;
            }
            let &step = steps.get(self.next)?;
            match self.doing {
                Doing::Waiting => match guide.toward(world(step.from)) {
                    None => self.doing = self.set_off(graph, step, now, signal(self.next))?,
                    input => return input,
                },
                Doing::Going(take_off) => {
                    let input = guide.toward(world(step.to));
                    if input.is_none() && hero.is_on_ground() {
                        (self.next, self.doing) = (self.next + 1, Doing::Waiting);
                        continue;
                    }
                    let along =
                        (hero.place() - world(step.from)).norm() + self.timing.stride() / 2.0;
                    let jumps = take_off.is_some_and(|take_off| along >= take_off);
                    if jumps {
                        self.doing = Doing::Going(None);
                    }
                    // A modelled player who has mistimed a ledge tries again from its foot.
                    let is_below = |floor: dungeon_rules::Height| hero.height() < floor.tiles();
                    let retries = self.whims.is_some()
                        && hero.stride().norm() < self.timing.stride() / 2.0
                        && hero.is_on_ground()
                        && floor_at(graph, world(step.to)).is_some_and(is_below)
                        && now.is_multiple_of(2);
                    let input = input.unwrap_or_default();
                    // Held all the way up, and let go in time for the next press.
                    return Some(if jumps || retries || hero.is_rising() {
                        input.with(Button::Jump)
                    } else {
                        input
                    });
                }
                Doing::Boarding(ride) => match guide.toward(ride.start()) {
                    None => self.doing = Doing::Riding(ride),
                    input => return input,
                },
                Doing::Riding(ride) if ride.shuttle.stays(1 - ride.from_stop, now) == 0 => {
                    return None;
                }
                Doing::Riding(_) => self.doing = Doing::Going(None),
            }
        }
    }

    /// Goes on from the nearest of these steps that starts on a floor and can be walked to.
    pub fn pick_up_from(&mut self, guide: Guide, reached: &[Step]) {
        let distance = |from: Vec2| (from - guide.hero.place()).norm();
        let is_on_the_way = |from: Vec2| {
            let looks =
                (0..=16u8).map(|look| guide.hero.place().lerp(&from, f32::from(look) / 16.0));
            let floor = floor_at(guide.graph, from);
            floor.is_some()
                && looks
                    .map(|look| floor_at(guide.graph, look))
                    .all(|there| there >= floor)
        };
        let cost = |step: &Step| {
            distance(world(step.from))
                + if is_on_the_way(world(step.from)) {
                    0.0
                } else {
                    1e3
                }
        };
        let nearest = (reached.iter().enumerate().rev())
            .filter(|(_, step)| floor_at(guide.graph, world(step.from)).is_some())
            .min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)));
        self.next = nearest.map_or(0, |(index, _)| index);
        (self.doing, self.looked_at) = (Doing::Waiting, None);
    }

    /// `None` while it is better to wait.
    fn set_off(&mut self, graph: &Graph, step: Step, now: u32, signal: Signal) -> Option<Doing> {
        let (from, to) = (world(step.from), world(step.to));
        let is_firm = floor_at(graph, from).is_some();
        if is_firm && signal == Signal::Wait {
            return None;
        }
        let mut whims = self
            .whims
            .as_mut()
            .filter(|_| is_firm && signal == Signal::Go);
        if let Some(whims) = &mut whims
            && self.looked_at.replace(self.next) != Some(self.next)
        {
            let look = if step.gait == Gait::Leap {
                LOOK_BEFORE_LEAP
            } else {
                LOOK
            };
            self.pause = ticks_in(whims.random_range(look));
            return None;
        }
        if step.gait == Gait::Ride {
            return self.timing.ride(graph, from, to, now).map(Doing::Boarding);
        }
        let steps_onto_cracks = is_firm && floor_at(graph, to).is_none();
        if steps_onto_cracks
            && scripts::all::<CrackedTile>(graph).any(|(_, tile)| tile.cracked_at().is_some())
            || !self.timing.is_clear(graph, from, to, now)
        {
            return None;
        }
        self.pause = whims.map_or(0, |whims| ticks_in(whims.random_range(REACTION)));
        let slip = self.whims.as_mut().map_or(0.0, |whims| {
            whims.random_range(-SLIP..SLIP) + whims.random_range(-SLIP..SLIP)
        });
        let lateness = match self.jumps {
            Jumps::OnTime => slip,
            Jumps::Late(seconds) => seconds,
            Jumps::Never => return Some(Doing::Going(None)),
        };
        let take_off = self.timing.take_off(graph, step);
        Some(Doing::Going(
            take_off.map(|along| along + lateness * self.timing.legs.run_speed),
        ))
    }
}
