//! One run played again and again in the real level, with the same inputs and other perks.

use super::career::Attempt;
use check::headless::Headless;
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use gauntlet::GauntletLevel;
use gauntlet_rules::{CarriedPerks, Happenings, Runner, all_perks};
use rand::seq::SliceRandom;
use rules::course::Distance;
use rules::event::GameEvent;
use rules::perk::{Catalogue, Owned, PerkId};
use sim::problem::FileProblem;
use sim::{Level, Run};
use std::collections::BTreeMap;

/// A perk that remembers earlier runs is tried as it is after this many falls.
const EARLIER_FALLS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub distance: Distance,
    pub coins: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerkTrial {
    pub alone: Score,
    /// With random others in all the other slots.
    pub in_company: Score,
    /// Those others without it.
    pub company_only: Score,
    /// Whether it fired, alone or in company.
    pub fired: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// With no perk.
    pub plain: Score,
    pub perks: BTreeMap<PerkId, PerkTrial>,
}

fn seasoned(catalogue: &Catalogue, id: &PerkId) -> Owned {
    let fall = Happenings {
        events: &[GameEvent::Destroyed],
        ..Happenings::default()
    };
    (0..EARLIER_FALLS).fold(id.clone().into(), |perk: Owned, _| {
        let mut runner = Runner::new(1, vec![perk.clone()]);
        runner.live_tick(catalogue, fall);
        runner.keepsakes(catalogue).pop().unwrap_or(perk)
    })
}

/// With the perks that fired.
fn score(graph: &Graph) -> Result<(Score, Vec<PerkId>), GameError> {
    let level = GauntletLevel::of(graph)?;
    let settled = level.settled(Run::of(graph)?);
    let score = Score {
        distance: settled.life().furthest(),
        coins: settled.life().coins(),
    };
    Ok((score, level.firings().keys().cloned().collect()))
}

impl Trial {
    pub(super) fn play(
        headless: &mut Headless,
        level: &Level,
        attempt: &Attempt,
    ) -> Result<Self, FileProblem> {
        let (inputs, slots) = {
            let simulation = headless.start(level, attempt.setup.clone())?;
            let graph = simulation.graph();
            let settings = GauntletLevel::of(graph).and_then(|root| root.settings(graph));
            let slots = settings
                .map_err(|error| simulation.blame(error))?
                .stall()
                .slots;
            (attempt.inputs(&simulation)?, slots)
        };
        let catalogue = level.perks.catalogue();
        let mut play = |perks: &[&PerkId]| {
            let mut setup = attempt.setup.clone();
            let carried = perks.iter().map(|id| seasoned(&catalogue, id));
            setup.loadout.set(&CarriedPerks(carried.collect()));
            let mut simulation = headless.start(level, setup)?;
            simulation.play(inputs.iter().copied())?;
            score(simulation.graph()).map_err(|error| simulation.blame(error))
        };

        let (plain, mut perks) = (play(&[])?.0, BTreeMap::new());
        let mut deck = all_perks(&catalogue);
        deck.shuffle(&mut attempt.setup.seed.stream("company"));
        for hand in Vec::from_iter(&deck).chunks(slots.max(1)) {
            let (in_company, fired_in_company) = play(hand)?;
            for &id in hand {
                let (alone, fired_alone) = play(&[id])?;
                let others: Vec<_> = hand.iter().copied().filter(|&other| other != id).collect();
                // A perk that stays silent has changed nothing.
                let company_only = if fired_in_company.contains(id) {
                    play(&others)?.0
                } else {
                    in_company
                };
                let fired = fired_alone.contains(id) || fired_in_company.contains(id);
                perks.insert(
                    id.clone(),
                    PerkTrial {
                        alone,
                        in_company,
                        company_only,
                        fired,
                    },
                );
            }
        }
        Ok(Self { plain, perks })
    }
}
