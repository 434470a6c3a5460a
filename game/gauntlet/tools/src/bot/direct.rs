//! Plans that go straight for the goal and leave the coins, each more thorough than the last.

use super::field::Field;
use super::forecast::{Caution, Forecast};
use super::search::{Budget, Clock, Grain, Leg, Search, Spot};
use check::bot::Patience;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hearts {
    Kept,
    Spent,
}

/// Each try's margin around hazards in tiles, and its budget.
const TRIES: [(f32, Grain, Hearts, Budget); 7] = [
    (0.15, Grain::COARSE, Hearts::Kept, Budget(60_000)),
    (0.01, Grain::COARSE, Hearts::Kept, Budget(150_000)),
    (0.01, Grain::COARSE, Hearts::Spent, Budget(400_000)),
    (0.01, Grain::MEDIUM, Hearts::Kept, Budget(300_000)),
    (0.01, Grain::COARSE, Hearts::Kept, Budget(2_000_000)),
    (0.002, Grain::FINE, Hearts::Kept, Budget(2_000_000)),
    (0.002, Grain::FINE, Hearts::Spent, Budget(2_000_000)),
];

/// The tries that take no more than a few seconds in all.
pub const QUICK_TRIES: usize = 4;

/// Each tile of the way adds this to a budget.
const PLACES_PER_TILE: f32 = 100.0;

pub struct DirectPlans<'a> {
    forecast: &'a Forecast,
    to_goal: Field<'a>,
    tries_made: usize,
}

impl<'a> DirectPlans<'a> {
    pub fn new(forecast: &'a Forecast, patience: &mut Patience) -> Self {
        Self {
            forecast,
            to_goal: Field::toward_goals(forecast, Caution::Margin(0.01), patience),
            tries_made: 0,
        }
    }

    pub fn tries_made(&self) -> usize {
        self.tries_made
    }

    /// The first always gives a leg, to show how far the hero gets. `None` when no try is left.
    pub fn next(&mut self, patience: &mut Patience) -> Option<Leg> {
        let forecast = self.forecast;
        loop {
            let &(margin, grain, hearts, budget) = TRIES.get(self.tries_made)?;
            self.tries_made += 1;
            let way = self.to_goal.at(forecast.start).unwrap_or(0.0);
            let search = Search {
                forecast,
                caution: Caution::Margin(margin),
                clock: Clock::Patient,
                grain,
                budget: Budget(budget.0 + (way * PLACES_PER_TILE) as usize),
            };
            let spare = if hearts == Hearts::Spent {
                forecast.hearts.saturating_sub(1)
            } else {
                0
            };
            let is_worth_it = match hearts {
                Hearts::Spent => spare > 0,
                Hearts::Kept => {
                    self.tries_made == 1 || search.is_ever_open(&self.to_goal, patience)
                }
            };
            if is_worth_it {
                let start = Spot::start(forecast).with_spare_hearts(spare);
                return Some(search.leg(start, &self.to_goal, &forecast.goals, patience));
            }
        }
    }
}
