//! How the Descent's floors and perks treat a modelled player, who misjudges each hazard a little,
//! takes the coins that lie on the way and buys a heart whenever it can.

use super::bot::{Diver, Habits, Plans};
use anyhow::Context;
use check::command::{BalanceOrder, Balanced, Console, Verdict, with_progress};
use check::headless::{Headless, on_every_core};
use check::plot::{Bar, Chart, Line, Plot};
use gauntlet::descent::DescentLevel;
use gauntlet::{Descent, Hero};
use rules::perk::PerkId;
use rules::run::Setup;
use rules::seed::Seed;
use serde::Serialize;
use sim::mode::Perked;
use sim::{Level, Run, scripts};
use std::fmt;

/// A run is stopped here, in metres.
const DEEPEST: u32 = 1_200;
/// A perk wins alone if it takes the player this many times as deep.
const WINS_ALONE: f64 = 2.0;
const FEWEST_TO_JUDGE: u32 = 10;

#[derive(Serialize)]
struct Worth {
    id: PerkId,
    mean_depth: f64,
}

#[derive(Serialize)]
struct Report {
    count: u32,
    /// Of a player with hearts to spare, on each floor up to the fastest.
    hits_by_floor: Vec<f64>,
    /// With no perk.
    mean_depth: f64,
    /// Each held alone from the start, the best first.
    perks: Vec<Worth>,
    problems: Vec<String>,
}

impl Report {
    fn wins_alone(&self, perk: &Worth) -> bool {
        perk.mean_depth >= WINS_ALONE * self.mean_depth
    }

    fn find_problems(&self) -> Vec<String> {
        let winners = self.perks.iter().filter(|it| self.wins_alone(it));
        let mut problems = Vec::from_iter(winners.map(|it| format!("{} wins alone.", it.id)));
        let thirds = self
            .hits_by_floor
            .chunks(self.hits_by_floor.len().div_ceil(3).max(1));
        let means = Vec::from_iter(thirds.map(|it| mean(it.iter().copied())));
        if !means.is_sorted_by(|upper, lower| upper < lower) {
            problems.push("A deeper third of the floors is no harder than the one above.".into());
        }
        problems
    }

    fn plot(&self) -> Plot {
        let bar = |it: &Worth| Bar {
            label: it.id.to_string(),
            value: it.mean_depth - self.mean_depth,
            flagged: self.wins_alone(it),
        };
        let hits = Line {
            label: "hits".into(),
            values: self.hits_by_floor.clone(),
        };
        Plot {
            title: format!("The Descent, played by {} modelled players", self.count),
            charts: vec![
                Chart::Lines {
                    title: "Hits on each floor".into(),
                    x_label: "floor".into(),
                    lines: vec![hits],
                },
                Chart::Bars {
                    title: "Metres that a perk adds alone".into(),
                    bars: self.perks.iter().map(bar).collect(),
                },
            ],
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} modelled players. Hits on each floor:", self.count)?;
        (self.hits_by_floor.iter()).try_for_each(|hits| write!(f, " {hits:.1}"))?;
        writeln!(
            f,
            "\n\n{:<20} mean depth\n{:<20} {:.0} m",
            "perk", "none", self.mean_depth
        )?;
        for perk in &self.perks {
            writeln!(f, "{:<20} {:.0} m", perk.id.0, perk.mean_depth)?;
        }
        match self.problems[..] {
            [] if self.count < FEWEST_TO_JUDGE => {
                write!(
                    f,
                    "\nIt takes {FEWEST_TO_JUDGE} players to judge the balance."
                )
            }
            [] => write!(f, "\nIt gets harder with depth, and no perk wins alone."),
            _ => write!(f, "\n{}", self.problems.join("\n")),
        }
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}

/// Gives its depth, and the hits on each floor.
fn play(
    headless: &mut Headless,
    level: &Level,
    (seed, plans): (Seed, &Plans),
    perk: Option<&PerkId>,
    last_floor: u32,
) -> anyhow::Result<(u32, Vec<u32>)> {
    let habits = Habits {
        misjudges: true,
        buys_hearts: true,
        takes_perks: false,
    };
    let mut diver = Diver::new(plans.clone(), habits);
    let mut run = headless.start(level, Setup::of_seed(seed))?;
    if let Some(perk) = perk {
        let granted = Run::with(run.graph_mut(), |graph, run| {
            Descent.grant(graph, run, perk)
        });
        granted.map_err(|it| run.blame(it))?;
    }
    let mut hits = Vec::new();
    run.steer(|graph| {
        let root = DescentLevel::of(graph).ok()?;
        hits.resize(root.floor() as usize, 0);
        let (latest, earlier) = hits.split_last_mut()?;
        *latest = root.hits() - earlier.iter().sum::<u32>();
        (root.floor() <= last_floor && root.depth() < DEEPEST).then(|| diver.steer(graph))?
    })?;
    let root = DescentLevel::of(run.graph()).map_err(|it| run.blame(it))?;
    match diver.trouble {
        Some(why) => anyhow::bail!(
            "seed {} cannot be played past {} m: {why}",
            seed.0,
            root.depth()
        ),
        None => Ok((root.depth(), hits)),
    }
}

fn with_hearts_to_spare(headless: &Headless, level: &Level) -> anyhow::Result<Level> {
    let mut level = level.read_again(&headless.assets())?;
    let graph = &mut level.scene.graph;
    let (hero, _) = (scripts::all::<Hero>(graph).next()).context("it has no hero")?;
    if let Ok(hero) = scripts::of_mut::<Hero>(graph, hero) {
        *hero.hearts = u32::MAX;
    }
    Ok(level)
}

pub(super) struct DescentBalance;

impl Balanced for DescentBalance {
    fn balance(
        &self,
        console: &Console,
        level: &Level,
        order: BalanceOrder,
    ) -> anyhow::Result<Verdict> {
        let root = scripts::all::<DescentLevel>(&level.scene.graph).next();
        let (_, root) = root.context("it is no Descent")?;
        let (pool, floors) = (Vec::from_iter(root.perk_pool()), *root.fastest_floor);
        let (count, plans) = (order.count, Plans::default());
        let players = with_progress(count.into(), |bar| {
            on_every_core(
                console.lineup,
                &level.file,
                count,
                |headless, level, index| {
                    let start = (order.first_seed.plus(index.into()), &plans);
                    let sturdy = with_hearts_to_spare(headless, level)?;
                    let (_, hits) = play(headless, &sturdy, start, None, floors)?;
                    let mut depths = Vec::new();
                    for perk in pool.iter().map(Some).chain([None]) {
                        depths.push(play(headless, level, start, perk, u32::MAX)?.0);
                    }
                    bar.inc(1);
                    Ok((hits, depths))
                },
            )
        })?;
        let depth = |at: usize| mean(players.iter().map(|(_, it)| it[at].into()));
        let hits = |at| {
            mean(
                players
                    .iter()
                    .map(|(it, _)| it.get(at).map_or(0.0, |&it: &u32| it.into())),
            )
        };
        let worth = |(at, id): (usize, &PerkId)| Worth {
            id: id.clone(),
            mean_depth: depth(at),
        };
        let mut report = Report {
            count,
            hits_by_floor: (0..floors as usize).map(hits).collect(),
            mean_depth: depth(pool.len()),
            perks: pool.iter().enumerate().map(worth).collect(),
            problems: Vec::new(),
        };
        (report.perks).sort_by(|a, b| b.mean_depth.total_cmp(&a.mean_depth));
        if count >= FEWEST_TO_JUDGE {
            report.problems = report.find_problems();
        }
        if let Some(file) = order.plot {
            report.plot().write(file)?;
        }
        console.output.print(&report, &report);
        Ok(Verdict::of(report.problems.is_empty()))
    }
}
