//! A way through one piece of the Descent, from the doorway at its left to the one at its right.

use super::field::Field;
use super::forecast::{Caution, Forecast, Misjudgement, Target};
use super::search::{Budget, Clock, Grain, Search, Spot};
use check::bot::Patience;
use fyrox::core::pool::Handle;
use fyrox::resource::model::ModelResource;
use fyrox::scene::graph::Graph;
use gauntlet::Hero;
use gauntlet::descent::{DOORWAY, copy_at};
use rules::input::Input;
use rules::tick::TICKS_PER_SECOND;
use sim::declared::Pace;
use sim::{Area, Terrain};

/// A way must keep this far from hazards, in tiles, so that a person could take it too.
const MARGIN: f32 = 0.1;
/// Each with its margin.
const TRIES: [(f32, Grain, Budget); 2] = [
    (MARGIN, Grain::COARSE, Budget(60_000)),
    (MARGIN, Grain::MEDIUM, Budget(400_000)),
];
/// A player who may be wrong keeps further off where there is room.
const WARY_TRIES: [(f32, Grain, Budget); 2] = [
    (0.2, Grain::COARSE, Budget(10_000)),
    (MARGIN, Grain::COARSE, Budget(30_000)),
];
/// In seconds.
const LONGEST_PERIOD: u32 = 30;

pub struct Crossing {
    /// The inputs fit if they begin on a tick that is a multiple of this.
    pub period: u32,
    pub inputs: Vec<Input>,
}

impl Crossing {
    /// An error says why there is none, as a clause.
    pub fn plan(
        prefab: &ModelResource,
        pace: Pace,
        (hero, body): (&Hero, &Area),
        misjudgement: Option<Misjudgement>,
    ) -> Result<Self, String> {
        let mut graph = Graph::new();
        copy_at(&mut graph, prefab, pace).ok_or("it cannot be read")?;
        let terrain = Terrain::read(&graph)?;
        let at = |x| terrain.to_world([x, DOORWAY as f32 + 0.5]);
        let mut forecast = Forecast::around(&graph, Handle::NONE, hero, &body.moved(at(0.5), 0.0))
            .map_err(|error| error.kind.to_string())?;
        let period = forecast.period();
        let period = period.filter(|&it| it <= LONGEST_PERIOD * TICKS_PER_SECOND);
        let period = period.ok_or_else(|| {
            format!("its hazards do not all repeat within {LONGEST_PERIOD} s; give them times that divide one another")
        })?;
        let tries = misjudgement.as_ref().map_or(TRIES, |_| WARY_TRIES);
        if let Some(mut misjudgement) = misjudgement {
            forecast.misjudge(&mut misjudgement);
        }

        // Whoever touches it is wholly in the last column.
        let exit = at(terrain.walls.width() as f32 - 0.4);
        let exits = [Target {
            area: Area::square(exit, 0.02),
            route: None,
        }];
        let (caution, patience) = (Caution::Margin(MARGIN), &mut Patience::endless());
        let field = Field::spread(&forecast, caution, [exit], f32::INFINITY, patience);
        let mut start = Spot::start(&forecast);
        start.tick = period;
        let mut legs = tries.iter().map(|&(margin, grain, budget)| {
            let search = Search {
                forecast: &forecast,
                caution: Caution::Margin(margin),
                clock: Clock::Patient,
                grain,
                budget,
            };
            search.leg(start, &field, &exits, patience)
        });
        let leg = legs.find(|leg| leg.arrives);
        let inputs = leg
            .ok_or("the bot finds no way through without a hit")?
            .inputs;
        Ok(Self { period, inputs })
    }
}
