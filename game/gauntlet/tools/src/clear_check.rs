//! Whether a Gauntlet level can be cleared.

use crate::bot::{DirectPlans, Forecast};
use check::bot::{Patience, terrain_of_run};
use check::explore::{Controls, Stick};
use check::prove::{Attempts, Fixtures, Powers, Probe, Provable, Reason, seal, thickness};
use fyrox::scene::graph::Graph;
use gauntlet::GauntletLevel;
use rules::run::Setup;
use sim::hit_areas;
use sim::problem::FileProblem;

/// The hero may squeeze through a gap this much narrower on each side, in tiles.
const SQUEEZE: f32 = 0.02;

pub struct GauntletCheck;

impl Provable for GauntletCheck {
    fn controls(&self) -> Option<Controls> {
        Some(Controls {
            stick: Stick::AllWays,
            buttons: &[],
        })
    }

    fn needs_goal(&self) -> bool {
        true
    }

    /// Hazards prove nothing here, because hearts can be bought.
    fn obstacle(&self, graph: &Graph, powers: &Powers, patience: &mut Patience) -> Option<Reason> {
        let hero = GauntletLevel::of(graph).ok()?.hero();
        let body = hit_areas(graph, hero).next()?;
        let fixtures = Fixtures::read(graph, powers, hero)?;
        let probe = Probe {
            start: body.centre,
            clearance: (thickness(&body) - SQUEEZE).max(0.0),
            reach: body.reach,
            presses: &fixtures.presses,
            stops_at_walls: false,
        };
        let layers = [&fixtures.solids[..], &[]];
        seal(&terrain_of_run(graph)?, &fixtures, layers, &probe, patience)
    }

    fn attempt(&self, attempts: &mut Attempts) -> Result<(), FileProblem> {
        let run = attempts.headless.start(attempts.level, Setup::default())?;
        let forecast = Forecast::read(run.graph()).map_err(|error| run.blame(error))?;
        drop(run);
        let mut plans = DirectPlans::new(&forecast, attempts.patience);
        // A plan that falls short is played too, so that there is a trail whenever time runs out.
        while attempts.goes_on()
            && let Some(leg) = plans.next(attempts.patience)
        {
            let mut inputs = leg.inputs.into_iter();
            attempts.play(Setup::default(), |_, _| inputs.next())?;
        }
        Ok(())
    }
}
