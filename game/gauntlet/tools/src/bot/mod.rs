//! A bot for Gauntlet. It plans on a model of the level and gets no hints; only playing its inputs
//! through the real scene proves anything.

mod crossing;
mod direct;
mod field;
mod forecast;
mod range;
mod search;

pub(crate) use crossing::Crossing;
pub(crate) use direct::DirectPlans;
pub(crate) use forecast::Forecast;
pub use forecast::Misjudgement;
pub(crate) use range::range;

use check::bot::Patience;
use check::headless::Simulation;
use field::Field;
use forecast::{Caution, Target};
use rules::input::Input;
use search::{Budget, Clock, Grain, Leg, Search, Spot};
use sim::problem::FileProblem;

/// The bot keeps this far from hazards, in tiles, and tries the next when it finds no way. The
/// last ignores them, because a hit may be better than standing still.
const CAUTIONS: [Caution; 3] = [
    Caution::Margin(0.15),
    Caution::Margin(0.01),
    Caution::Reckless,
];

/// It goes for a coin that is this near, in tiles, and adds at most `LONGEST_DETOUR` to its way.
const COIN_SIGHT: f32 = 12.0;
const LONGEST_DETOUR: f32 = 6.0;

const COIN_BUDGET: Budget = Budget(5_000);
const GOAL_BUDGET: Budget = Budget(100_000);
const GLANCE_BUDGET: Budget = Budget(30_000);
const SECOND_LOOKS: usize = 7;

/// Inputs for a run that has not begun, going on for ever. With no way to the goal it stands still.
pub fn plan(simulation: &Simulation) -> Result<impl Iterator<Item = Input> + use<>, FileProblem> {
    let forecast = Forecast::read(simulation.graph()).map_err(|error| simulation.blame(error))?;
    let [careful, bold, reckless] = CAUTIONS;
    let tour = |caution| tour(&forecast, caution, GOAL_BUDGET);
    let legs = tour(careful)
        .or_else(|| tour(bold))
        .or_else(|| direct(&forecast))
        .or_else(|| tour(reckless));
    Ok(inputs_of(legs))
}

fn direct(forecast: &Forecast) -> Option<Vec<Leg>> {
    let patience = &mut Patience::endless();
    let mut plans = DirectPlans::new(forecast, patience);
    while plans.tries_made() < direct::QUICK_TRIES {
        let leg = plans.next(patience)?;
        if leg.arrives {
            return Some(vec![leg]);
        }
    }
    None
}

/// The same for a player who misjudges each hazard. If the level then seems impossible, they look
/// again, more closely and ready to take more risk.
pub fn plan_misjudging(
    simulation: &Simulation,
    mut misjudgement: Misjudgement,
) -> Result<impl Iterator<Item = Input> + use<>, FileProblem> {
    let mut legs = None;
    for look in 0..SECOND_LOOKS {
        let mut forecast =
            Forecast::read(simulation.graph()).map_err(|error| simulation.blame(error))?;
        forecast.misjudge(&mut misjudgement);
        legs = tour(
            &forecast,
            CAUTIONS[look * CAUTIONS.len() / SECOND_LOOKS],
            GLANCE_BUDGET,
        );
        if legs.is_some() {
            break;
        }
        misjudgement.timing_seconds *= 0.8;
        misjudgement.steering_seconds *= 0.8;
    }
    Ok(inputs_of(legs))
}

fn inputs_of(legs: Option<Vec<Leg>>) -> impl Iterator<Item = Input> {
    legs.into_iter()
        .flatten()
        .flat_map(|leg| leg.inputs)
        .chain(std::iter::repeat(Input::default()))
}

/// A leg to each coin along the way, and a last one to the goal.
fn tour(forecast: &Forecast, caution: Caution, budget: Budget) -> Option<Vec<Leg>> {
    let patience = &mut Patience::endless();
    let goals = forecast.goals.iter().map(|goal| goal.area.centre);
    let to_goal = Field::spread(forecast, caution, goals, f32::INFINITY, patience);
    let search = Search {
        forecast,
        caution,
        clock: Clock::Running,
        grain: Grain::COARSE,
        budget,
    };
    if !search.is_ever_open(&to_goal, patience) {
        return None;
    }
    let mut wanted: Vec<_> = forecast.coins.iter().collect();
    let mut legs: Vec<Leg> = Vec::new();
    loop {
        let here = legs.last().map_or(Spot::start(forecast), |leg| leg.end);
        let from_here = Field::spread(forecast, caution, [here.place], COIN_SIGHT, patience);
        let is_near = |coin: &Target| (coin.area.centre - here.place).amax() <= COIN_SIGHT + 2.0;
        let near = wanted.iter().enumerate().filter(|(_, coin)| is_near(coin));
        let worth_it = near.filter_map(|(index, coin)| {
            let way = from_here.at(coin.area.centre)?;
            (way + to_goal.at(coin.area.centre)? - to_goal.at(here.place)? <= LONGEST_DETOUR)
                .then_some((index, way))
        });
        if let Some((index, _)) = worth_it.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let coin = wanted.remove(index);
            let reach = COIN_SIGHT + LONGEST_DETOUR;
            let to_coin = Field::spread(forecast, caution, [coin.area.centre], reach, patience);
            let detour = Search {
                budget: COIN_BUDGET,
                ..search
            };
            let leg = detour.leg(here, &to_coin, std::slice::from_ref(coin), patience);
            // A coin on a trap may leave no time to get off it.
            if leg.arrives && search.can_survive(leg.end, patience) {
                legs.push(leg);
            }
            continue;
        }
        let leg = search.leg(here, &to_goal, &forecast.goals, patience);
        if leg.arrives {
            legs.push(leg);
            return Some(legs);
        }
        // Coins may have led into a dead end, so try once more without them.
        legs.first()?;
        (legs, wanted) = (Vec::new(), Vec::new());
    }
}
