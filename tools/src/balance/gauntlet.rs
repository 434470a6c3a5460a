//! How a Gauntlet level treats a modelled newcomer: the bot, misjudging every hazard a little, who
//! spends the bank after each run.

use crate::bot::gauntlet::{Misjudgement, plan_misjudging};
use crate::headless::Headless;
use game::assets::FileProblem;
use game::gauntlet::GauntletLevel;
use game::sim::Level;
use rand::Rng;
use rules::course::Distance;
use rules::gauntlet::{FinishedRun, Item};
use rules::level::LevelKey;
use rules::run::Setup;
use rules::save::Save;
use rules::seed::Seed;
use serde::Serialize;

const TIMING_ERROR_SECONDS: f32 = 0.15;
const STEERING_ERROR_SECONDS: f32 = 0.05;

/// The newcomer gives up after this many runs, and a run after this many ticks.
pub const MOST_RUNS: usize = 30;
const MOST_TICKS: usize = 18_000;

/// One newcomer's runs, from an empty save to the first clear.
#[derive(Clone, Debug, Serialize)]
pub struct Career {
    /// How far each run got.
    pub percents: Vec<u16>,
    pub cleared: bool,
}

pub fn career(headless: &mut Headless, level: &Level, seed: Seed) -> Result<Career, FileProblem> {
    let mut save = Save::default();
    let mut shopping = seed.stream("shopping");
    let mut career = Career {
        percents: Vec::new(),
        cleared: false,
    };
    while !career.cleared && career.percents.len() < MOST_RUNS {
        let mut simulation = headless.start(
            level,
            Setup {
                seed,
                loadout: save.loadout(&LevelKey::of_path(&level.file)),
            },
        )?;
        let chance = seed.stream(&format!("run {}", career.percents.len()));
        let misjudgement = Misjudgement {
            timing_seconds: TIMING_ERROR_SECONDS,
            steering_seconds: STEERING_ERROR_SECONDS,
            chance,
        };
        simulation.play(plan_misjudging(&simulation, misjudgement)?.take(MOST_TICKS))?;

        let graph = simulation.graph();
        let read = GauntletLevel::of(graph)
            .and_then(|root| Ok((root.life(), root.settings(graph)?.prices())));
        let (life, prices) = read.map_err(|error| simulation.blame(error))?;
        career.percents.push(life.furthest().percent());
        career.cleared = life.furthest() == Distance::GOAL;
        save.gauntlet.bank_run(&FinishedRun {
            level: LevelKey::of_path(&level.file),
            coins: life.coins(),
            distance: life.furthest(),
        });
        // It buys what it fancies, two times in three a heart, until it fancies what it cannot pay.
        for _ in 0..100 {
            let item = if shopping.random_ratio(2, 3) {
                Item::Heart
            } else {
                Item::Boost
            };
            if save.gauntlet.buy(item, prices).is_err() {
                break;
            }
        }
    }
    Ok(career)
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
                .map(|career| {
                    career
                        .percents
                        .get(run)
                        .map_or(100, |&percent: &u16| percent.into())
                })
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
