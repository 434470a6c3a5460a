//! A best-first search through places and times, with a player's nine inputs as its moves.

use super::field::Field;
use super::forecast::{Caution, Danger, Forecast, Target};
use check::bot::Patience;
use fyrox::fxhash::FxHashSet;
use rules::grid::Cell;
use rules::input::{Input, Switches};
use rules::tick::ticks_in;
use sim::space::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The way is checked at least this often, in tiles.
const CHECK_EVERY: f32 = 0.1;
/// Above one, the search prefers getting on to finding the very fastest way.
const GREED: f32 = 3.0;
/// What a change of input costs, in moves. It keeps the bot from trembling.
const TURN_COST: f32 = 0.6;
/// What a hit costs, in tiles.
const HIT_COST: f32 = 20.0;
/// How long the hero must be able to go on after a leg, in ticks.
const SURVIVAL_TICKS: u32 = 45;

/// A search stops once it holds this many places, which take about 360 MB.
const MOST_STEPS: usize = 3_600_000;

/// How many places a search may try.
#[derive(Clone, Copy)]
pub struct Budget(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub place: Vec2,
    pub tick: u32,
    /// The hearts that the search may still spend.
    pub spare_hearts: u32,
    /// The first tick on which a hit counts again.
    safe_until: u32,
}

impl Spot {
    pub fn start(forecast: &Forecast) -> Self {
        Self {
            place: forecast.start,
            tick: 0,
            spare_hearts: 0,
            safe_until: 0,
        }
    }

    pub fn with_spare_hearts(self, spare_hearts: u32) -> Self {
        Self {
            spare_hearts,
            ..self
        }
    }
}

pub struct Leg {
    pub inputs: Vec<Input>,
    pub end: Spot,
    /// If not, it ends as near as the search got.
    pub arrives: bool,
}

struct Step {
    spot: Spot,
    /// Among the moves. `None` for the first step, which has no parent either.
    input: Option<u8>,
    cost: f32,
    parent: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// Each place comes up again at each time, which finds a brisk way.
    Running,
    /// Time counts only near what moves or pulses. Elsewhere the hero could wait for any moment,
    /// so one visit is enough, and long waits and dead ends cost little.
    Patient,
    /// Only what is always there counts, so each place needs one visit and the search runs dry.
    Stopped,
}

/// How finely the level is searched, in tiles.
#[derive(Clone, Copy)]
pub struct Grain {
    /// About how far one move goes. A passage one tile wide leaves the hero 0.36 of play.
    pub stride: f32,
    /// Places closer than this count as one.
    pub same_place: f32,
}

impl Grain {
    pub const COARSE: Self = Self {
        stride: 0.21,
        same_place: 0.17,
    };
    pub const MEDIUM: Self = Self {
        stride: 0.21,
        same_place: 0.06,
    };
    pub const FINE: Self = Self {
        stride: 0.08,
        same_place: 0.04,
    };
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub forecast: &'a Forecast,
    pub caution: Caution,
    pub clock: Clock,
    pub grain: Grain,
    pub budget: Budget,
}

impl Search<'_> {
    /// A way from `from` into one of `targets`.
    pub fn leg(
        &self,
        from: Spot,
        field: &Field,
        targets: &[Target],
        patience: &mut Patience,
    ) -> Leg {
        let moves_left = |spot: Spot| Some(field.at(spot.place)? / self.grain.stride);
        let is_in = |spot: Spot| {
            let depth = self.forecast.radius * 0.9;
            targets
                .iter()
                .any(|target| target.distance_to(spot.place, spot.tick) < depth)
        };
        self.explore(from, moves_left, is_in, patience)
    }

    /// False if walls and fixed hazards alone shut off every goal.
    pub fn is_ever_open(self, to_goal: &Field, patience: &mut Patience) -> bool {
        let (goals, start) = (&self.forecast.goals, Spot::start(self.forecast));
        let stopped = Self {
            clock: Clock::Stopped,
            grain: Grain {
                same_place: self.grain.same_place.min(Grain::MEDIUM.same_place),
                ..self.grain
            },
            budget: Budget(2_000_000),
            ..self
        };
        goals.iter().any(|goal| goal.route.is_some())
            || stopped.leg(start, to_goal, goals, patience).arrives
    }

    pub fn can_survive(self, from: Spot, patience: &mut Patience) -> bool {
        let until = from.tick + SURVIVAL_TICKS;
        let ticks_left = |spot: Spot| Some(until.saturating_sub(spot.tick) as f32);
        let brief = Self {
            clock: Clock::Running,
            budget: Budget(2_000),
            ..self
        };
        brief
            .explore(from, ticks_left, |spot| spot.tick >= until, patience)
            .arrives
    }

    /// The inputs to choose from, and for how many ticks each is held.
    fn moves(&self) -> (Vec<Input>, u32) {
        let ticks = self.grain.stride / self.forecast.hero.stride(Switches::default());
        let mut inputs: Vec<_> = Cell::AROUND
            .into_iter()
            .chain([(0, 0)])
            .map(|(x, y)| Input::toward(x, y))
            .collect();
        // A hero that fast would overshoot every corridor, unless the stick is only tilted.
        if ticks < 0.5 {
            let tilt = (ticks * f32::from(i8::MAX)).max(1.0) as i8;
            inputs.extend(Cell::AROUND.map(|(x, y)| Input {
                x: x as i8 * tilt,
                y: y as i8 * tilt,
                ..Input::default()
            }));
        }
        (inputs, (ticks as u32).clamp(1, 30))
    }

    // `pathfinding`'s A* is no faster here, and breaks ties another way, which changes the bot's runs.
    fn explore(
        &self,
        from: Spot,
        moves_left: impl Fn(Spot) -> Option<f32>,
        has_arrived: impl Fn(Spot) -> bool,
        patience: &mut Patience,
    ) -> Leg {
        let (inputs, ticks_per_move) = self.moves();
        let period = (self.clock == Clock::Patient)
            .then(|| self.forecast.period())
            .flatten();
        let mut steps = vec![Step {
            spot: from,
            input: None,
            cost: 0.0,
            parent: 0,
        }];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut seen = FxHashSet::default();
        let (whole_way, mut nearest) = (moves_left(from).unwrap_or(0.0), (f32::INFINITY, 0));
        for _ in 0..self.budget.0 {
            let Some(Reverse((_, index))) = open
                .pop()
                .filter(|_| steps.len() < MOST_STEPS && patience.lasts())
            else {
                break;
            };
            let Step {
                spot,
                input: last_input,
                cost,
                ..
            } = steps[index];
            if has_arrived(spot) {
                return trace(&steps, &inputs, index, ticks_per_move, true);
            }
            let time = self.time_of(spot, period);
            let last_input = last_input.map_or_else(Input::default, |nth| inputs[usize::from(nth)]);
            for (nth, &input) in (0..).zip(&inputs) {
                let place = spot.place + self.forecast.hero.step_for(input) * ticks_per_move as f32;
                let key = (
                    Cell::containing((place / self.grain.same_place).into()),
                    time,
                    spot.spare_hearts,
                    spot.safe_until.saturating_sub(spot.tick).div_ceil(4),
                );
                if seen.contains(&key) {
                    continue;
                }
                let Some(next) = self.hold(spot, input, ticks_per_move) else {
                    continue;
                };
                let Some(left) = moves_left(next) else {
                    continue;
                };
                seen.insert(key);
                if left < nearest.0 {
                    nearest = (left, steps.len());
                    // The other half is for playing the plan.
                    patience.reach((1.0 - left / whole_way.max(1.0)) / 2.0);
                }
                let hit = if next.spare_hearts < spot.spare_hearts {
                    HIT_COST / self.grain.stride
                } else {
                    0.0
                };
                let cost = cost + 1.0 + hit + if input == last_input { 0.0 } else { TURN_COST };
                open.push(Reverse((
                    ((cost + GREED * left) * 100.0) as u64,
                    steps.len(),
                )));
                steps.push(Step {
                    spot: next,
                    input: Some(nth),
                    cost,
                    parent: index as u32,
                });
            }
        }
        trace(&steps, &inputs, nearest.1, ticks_per_move, false)
    }

    /// Moves from two spots with the same time count as the same if they lead to the same place.
    fn time_of(&self, spot: Spot, period: Option<u32>) -> Option<u32> {
        match self.clock {
            Clock::Running => Some(spot.tick),
            Clock::Stopped => None,
            // The room leaves a strip to wait in, outside each hazard's margin.
            Clock::Patient
                if self
                    .forecast
                    .is_calm(spot.place, 0.2 + 2.0 * self.grain.stride) =>
            {
                None
            }
            Clock::Patient => Some(period.map_or(spot.tick, |period| spot.tick % period)),
        }
    }

    /// Where holding an input leads, or `None` if that runs into something.
    fn hold(&self, mut spot: Spot, input: Input, ticks: u32) -> Option<Spot> {
        let forecast = self.forecast;
        let step = forecast.hero.step_for(input);
        let checks = ((step.norm() / CHECK_EVERY).ceil() as u32).clamp(1, 100);
        for _ in 0..ticks {
            let tick = (self.clock != Clock::Stopped).then_some(spot.tick);
            let mut worst = None;
            for check in 1..=checks {
                let place = spot.place + step * (check as f32 / checks as f32);
                if !forecast.is_clear_of_walls(place) {
                    return None;
                }
                worst = worst.max(forecast.danger_at(place, tick, self.caution));
            }
            match worst {
                Some(Danger::Solid) => return None,
                Some(Danger::Hit(hearts)) if spot.tick >= spot.safe_until => {
                    spot.spare_hearts = spot.spare_hearts.checked_sub(hearts)?;
                    spot.safe_until = spot
                        .tick
                        .saturating_add(ticks_in(*forecast.hero.safe_seconds));
                }
                _ => {}
            }
            (spot.place, spot.tick) = (spot.place + step, spot.tick + 1);
        }
        Some(spot)
    }
}

fn trace(steps: &[Step], moves: &[Input], last: usize, ticks_per_move: u32, arrives: bool) -> Leg {
    let trail = std::iter::successors(Some(&steps[last]), |step| {
        Some(&steps[step.parent as usize])
    });
    let mut inputs: Vec<_> = trail
        .map_while(|step| step.input)
        .flat_map(|nth| std::iter::repeat_n(moves[usize::from(nth)], ticks_per_move as usize))
        .collect();
    inputs.reverse();
    Leg {
        inputs,
        end: steps[last].spot,
        arrives,
    }
}
