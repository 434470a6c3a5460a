//! How a Gauntlet level treats a modelled newcomer: the bot, misjudging every hazard a little, who
//! spends the bank after each run.

use crate::bot::{Misjudgement, plan_misjudging};
use check::headless::{Headless, Simulation};
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use gauntlet::{Gauntlet, GauntletLevel};
use gauntlet_rules::{Item, Progress};
use rand::Rng;
use rules::course::Distance;
use rules::input::Input;
use rules::level::LevelKey;
use rules::run::Setup;
use rules::save::{Save, SaveFormat};
use rules::seed::{Seed, Stream};
use serde::Serialize;
use shell::presented::Presented;
use shell::showing::Showing;
use sim::problem::FileProblem;
use sim::{Level, Run};

const TIMING_ERROR_SECONDS: f32 = 0.15;
const STEERING_ERROR_SECONDS: f32 = 0.05;

/// The newcomer gives up after this many runs, and a run after this many ticks.
pub const MOST_RUNS: usize = 30;
pub(super) const MOST_TICKS: usize = 18_000;

/// One newcomer's runs, up to the first clear of a level.
#[derive(Clone, Debug, Serialize)]
pub struct Career {
    /// How far each run got.
    pub percents: Vec<u16>,
    pub cleared: bool,
}

pub fn career(headless: &mut Headless, level: &Level, seed: Seed) -> Result<Career, FileProblem> {
    Newcomer::new(seed).play(headless, level)
}

/// One run's start, and how the bot misjudges the hazards on it.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub setup: Setup,
    chance: Stream,
}

impl Attempt {
    /// They follow from the level and the boosts, and not from hearts or perks.
    pub fn inputs(&self, simulation: &Simulation) -> Result<Vec<Input>, FileProblem> {
        let misjudgement = Misjudgement {
            timing_seconds: TIMING_ERROR_SECONDS,
            steering_seconds: STEERING_ERROR_SECONDS,
            chance: self.chance.clone(),
        };
        let inputs = plan_misjudging(simulation, misjudgement)?;
        Ok(inputs.take(MOST_TICKS).collect())
    }
}

/// It keeps its save from one level to the next.
pub(super) struct Newcomer {
    seed: Seed,
    save: Save,
    shopping: Stream,
    /// On the latest level.
    pub attempts: Vec<Attempt>,
}

impl Newcomer {
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            save: Save::new(&[SaveFormat::of::<Progress>()]),
            shopping: seed.stream("shopping"),
            attempts: Vec::new(),
        }
    }

    pub fn play(&mut self, headless: &mut Headless, level: &Level) -> Result<Career, FileProblem> {
        let key = LevelKey::of_path(&level.file);
        let mut career = Career {
            percents: Vec::new(),
            cleared: false,
        };
        self.attempts.clear();
        while !career.cleared && career.percents.len() < MOST_RUNS {
            let attempt = Attempt {
                setup: Setup {
                    seed: self.seed,
                    loadout: self.save.part::<Progress>().loadout(),
                },
                chance: (self.seed).stream(&format!("run {}", self.save.part::<Progress>().runs)),
            };
            let mut simulation = headless.start(level, attempt.setup.clone())?;
            simulation.play(attempt.inputs(&simulation)?)?;
            let distance = self.bank_and_shop(simulation.graph(), &key);
            let distance = distance.map_err(|error| simulation.blame(error))?;
            career.percents.push(distance.percent());
            career.cleared = distance == Distance::GOAL;
            self.attempts.push(attempt);
        }
        Ok(career)
    }

    /// Gives how far the run got.
    fn bank_and_shop(&mut self, graph: &Graph, level: &LevelKey) -> Result<Distance, GameError> {
        let (root, run) = (GauntletLevel::of(graph)?, Run::of(graph)?);
        let (settings, save) = (root.settings(graph)?, &self.save);
        let showing = Showing {
            graph,
            run,
            save,
            level,
        };
        if let Some(change) = Gauntlet.keeper().and_then(|it| it.keepsake(&showing)) {
            self.save.apply(&change);
        }
        let progress = self.save.part_mut::<Progress>();
        // It takes the first perk that it can pay for, whatever that does, until its slots are full.
        let (stall, catalogue) = (settings.stall(), run.perks().catalogue());
        let wares = stall.wares(&catalogue, self.seed, progress.runs, &progress.perks.owned);
        for id in wares {
            if progress.deal(&stall.buying(&catalogue, &id)).is_ok() {
                break;
            }
        }
        // It buys what it fancies, two times in three a heart, until it fancies what it cannot pay.
        for _ in 0..100 {
            let item = if self.shopping.random_ratio(2, 3) {
                Item::Heart
            } else {
                Item::Boost
            };
            if progress.buy(item, settings.prices()).is_err() {
                break;
            }
        }
        Ok(root.life().furthest())
    }
}

impl Career {
    /// Counted from 0. Who has cleared the level counts as 100.
    pub(super) fn percent_on(&self, run: usize) -> u32 {
        self.percents
            .get(run)
            .map_or(100, |&percent| percent.into())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// `None` if half of the newcomers or more gave up.
    pub median_runs_to_clear: Option<usize>,
    /// For the first run, the second and so on. Who has cleared the level counts as 100.
    pub mean_percent_by_run: Vec<u32>,
    pub careers: Vec<Career>,
}

impl Report {
    pub fn of(careers: Vec<Career>) -> Self {
        let mut runs: Vec<_> = careers
            .iter()
            .filter(|career| career.cleared)
            .map(|career| career.percents.len())
            .collect();
        runs.sort_unstable();
        let longest = careers
            .iter()
            .map(|career| career.percents.len())
            .max()
            .unwrap_or(0);
        let mean = |run| {
            careers
                .iter()
                .map(|career| career.percent_on(run))
                .sum::<u32>()
                / careers.len() as u32
        };
        Self {
            median_runs_to_clear: runs.get(careers.len() / 2).copied(),
            mean_percent_by_run: (0..longest).map(mean).collect(),
            careers,
        }
    }
}
