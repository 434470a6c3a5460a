//! A best-first search through places and times, with a player's nine inputs as its moves.

use super::field::Field;
use super::forecast::{Caution, Forecast};
use fyrox::fxhash::FxHashSet;
use game::sim::Area;
use game::space::Vec2;
use rules::grid::Cell;
use rules::input::{Input, Switches};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// About how far one move goes, in tiles. A passage one tile wide leaves the hero 0.36 of play.
const MOVE_TILES: f32 = 0.21;
/// The way is checked at least this often, in tiles.
const CHECK_EVERY: f32 = 0.1;
/// Above one, the search prefers getting on to finding the very fastest way.
const GREED: f32 = 3.0;
/// What a change of input costs, in moves. It keeps the bot from trembling.
const TURN_COST: f32 = 0.6;
/// How long the hero must be able to go on after a leg, in ticks.
const SURVIVAL_TICKS: u32 = 45;

/// How many places a search may try.
#[derive(Clone, Copy)]
pub struct Budget(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub place: Vec2,
    pub tick: u32,
}

pub struct Leg {
    pub inputs: Vec<Input>,
    pub end: Spot,
}

struct Step {
    spot: Spot,
    input: Input,
    cost: f32,
    parent: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    Running,
    /// Only what is always there counts, so each place needs one visit and the search runs dry.
    Stopped,
}

impl Clock {
    /// Places closer than this, in tiles, count as one. A running clock brings each place up again
    /// and again, a little shifted, so it can afford to be coarse.
    fn same_place(self) -> f32 {
        if self == Self::Running { 0.17 } else { 0.06 }
    }

    fn reading(self, spot: Spot) -> Option<u32> {
        (self == Self::Running).then_some(spot.tick)
    }
}

/// A way from `from` into one of `targets`.
pub fn search(
    forecast: &Forecast,
    caution: Caution,
    from: Spot,
    field: &Field,
    targets: &[Area],
    budget: Budget,
) -> Option<Leg> {
    let moves_left = |spot: Spot| Some(field.at(spot.place)? / MOVE_TILES);
    explore(
        forecast,
        (caution, Clock::Running),
        from,
        budget,
        moves_left,
        |spot| is_in(forecast, targets, spot),
    )
}

/// False if walls and fixed hazards alone shut off every goal.
pub fn is_ever_open(forecast: &Forecast, caution: Caution, from: Spot, to_goal: &Field) -> bool {
    let moves_left = |spot: Spot| Some(to_goal.at(spot.place)? / MOVE_TILES);
    explore(
        forecast,
        (caution, Clock::Stopped),
        from,
        Budget(usize::MAX),
        moves_left,
        |spot| is_in(forecast, &forecast.goals, spot),
    )
    .is_some()
}

pub fn can_survive(forecast: &Forecast, caution: Caution, from: Spot) -> bool {
    let until = from.tick + SURVIVAL_TICKS;
    let ticks_left = |spot: Spot| Some(until.saturating_sub(spot.tick) as f32);
    explore(
        forecast,
        (caution, Clock::Running),
        from,
        Budget(2_000),
        ticks_left,
        |spot| spot.tick >= until,
    )
    .is_some()
}

fn is_in(forecast: &Forecast, targets: &[Area], spot: Spot) -> bool {
    targets
        .iter()
        .any(|target| target.distance_to(spot.place) < forecast.radius * 0.9)
}

fn explore(
    forecast: &Forecast,
    (caution, clock): (Caution, Clock),
    from: Spot,
    budget: Budget,
    moves_left: impl Fn(Spot) -> Option<f32>,
    has_arrived: impl Fn(Spot) -> bool,
) -> Option<Leg> {
    let ticks_per_move =
        ((MOVE_TILES / forecast.hero.stride(Switches::default())).floor() as u32).clamp(1, 30);
    let inputs: Vec<_> = Cell::AROUND
        .into_iter()
        .chain([(0, 0)])
        .map(|(x, y)| Input::toward(x, y))
        .collect();
    let mut steps = vec![Step {
        spot: from,
        input: Input::default(),
        cost: 0.0,
        parent: None,
    }];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = FxHashSet::default();
    for _ in 0..budget.0 {
        let Reverse((_, index)) = open.pop()?;
        let Step {
            spot,
            input: last_input,
            cost,
            ..
        } = steps[index];
        if has_arrived(spot) {
            let trail =
                std::iter::successors(Some(&steps[index]), |step| Some(&steps[step.parent?]));
            let mut inputs: Vec<_> = trail
                .filter(|step| step.parent.is_some())
                .flat_map(|step| std::iter::repeat_n(step.input, ticks_per_move as usize))
                .collect();
            inputs.reverse();
            return Some(Leg { inputs, end: spot });
        }
        for &input in &inputs {
            let place = spot.place + forecast.hero.step_for(input) * ticks_per_move as f32;
            let key = (
                Cell::containing((place / clock.same_place()).into()),
                clock.reading(spot),
            );
            if seen.contains(&key) {
                continue;
            }
            let Some(spot) = hold(forecast, (caution, clock), spot, input, ticks_per_move) else {
                continue;
            };
            let Some(left) = moves_left(spot) else {
                continue;
            };
            seen.insert(key);
            let cost = cost + 1.0 + if input == last_input { 0.0 } else { TURN_COST };
            open.push(Reverse((
                ((cost + GREED * left) * 100.0) as u64,
                steps.len(),
            )));
            steps.push(Step {
                spot,
                input,
                cost,
                parent: Some(index),
            });
        }
    }
    None
}

/// Where holding an input leads, or `None` if that runs into something.
fn hold(
    forecast: &Forecast,
    (caution, clock): (Caution, Clock),
    mut spot: Spot,
    input: Input,
    ticks: u32,
) -> Option<Spot> {
    let step = forecast.hero.step_for(input);
    let checks = ((step.norm() / CHECK_EVERY).ceil() as u32).clamp(1, 100);
    for _ in 0..ticks {
        let mut way = (1..=checks).map(|check| spot.place + step * (check as f32 / checks as f32));
        if way.any(|place| {
            !forecast.is_clear_of_walls(place)
                || forecast.is_in_danger(place, clock.reading(spot), caution)
        }) {
            return None;
        }
        spot = Spot {
            place: spot.place + step,
            tick: spot.tick + 1,
        };
    }
    Some(spot)
}
