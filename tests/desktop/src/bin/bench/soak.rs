//! Long headless runs, to see that nothing piles up.

use anyhow::{Context, ensure};
use check::headless::{Headless, Simulation};
use check::sketch::Draft;
use re::ReLevel;
use rules::input::{Button, Input};
use rules::run::Setup;
use rules::seed::Seed;
use rules::sketch::Sketch;
use rules::tick::TICKS_PER_SECOND;
use sim::{Level, Run};
use std::time::Instant;

/// The same measure early on and at the end.
pub struct Growth {
    pub megabytes: [f64; 2],
    pub nodes: [u32; 2],
}

fn resident_megabytes() -> anyhow::Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
    Ok(kilobytes
        .context("the memory in use is not listed")?
        .parse::<f64>()?
        / 1024.0)
}

/// A ledge over a pit five tiles wide.
fn pit(headless: &Headless) -> anyhow::Result<Level> {
    let drawing = format!(
        "{}#.@.......#G\n{}############",
        "#.........#\n".repeat(6),
        "#####.....#\n".repeat(22)
    );
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("pit.rgs");
    Draft::from_sketch(
        &headless.assets(),
        &re_tools::PALETTE,
        &Sketch::parse(drawing.as_bytes())?,
    )?
    .save_as(&file)?;
    Ok(headless.load(&file)?)
}

fn throw_corpse_into_pit(run: &mut Simulation) -> anyhow::Result<()> {
    let run_up =
        26 + ReLevel::of(run.graph()).map_or(0, |level| level.journey().deaths as usize % 12);
    run.play(
        std::iter::repeat_n(Input::toward(1, 0), run_up)
            .chain([Input::default().with(Button::GiveUp)]),
    )?;
    Ok(())
}

/// Ticks per second with 50 corpses in one pile, which the hero keeps awake by hopping on it.
pub fn piled_corpses(headless: &mut Headless) -> anyhow::Result<f64> {
    const TICKS: u32 = 3_000;
    let level = pit(headless)?;
    let mut run = headless.start(&level, Setup::default())?;
    for _ in 0..50 {
        throw_corpse_into_pit(&mut run)?;
    }
    run.play([Input::toward(1, 0); 55])?;
    let started = Instant::now();
    run.play((0..TICKS).map(|tick| {
        if tick % 30 < 5 {
            Input::default().with(Button::Jump)
        } else {
            Input::default()
        }
    }))?;
    let rate = f64::from(TICKS) / started.elapsed().as_secs_f64();
    let graveyard = ReLevel::of(run.graph())
        .map_err(|error| run.blame(error))?
        .graveyard();
    ensure!(
        run.graph()[graveyard].children().len() == 50,
        "the pile is not 50 corpses"
    );
    Ok(rate)
}

/// From the 1,000th death to the 10,000th, with the graveyard at its cap.
pub fn ten_thousand_deaths(headless: &mut Headless) -> anyhow::Result<Growth> {
    let level = pit(headless)?;
    let mut run = headless.start(&level, Setup::default())?;
    let mut growth = Growth {
        megabytes: [0.0; 2],
        nodes: [0; 2],
    };
    for (sample, deaths) in [1_000, 9_000].into_iter().enumerate() {
        for _ in 0..deaths {
            throw_corpse_into_pit(&mut run)?;
        }
        (growth.megabytes[sample], growth.nodes[sample]) =
            (resident_megabytes()?, run.graph().node_count());
    }
    ensure!(run.result()?.deaths == 10_000, "some deaths did not count");
    Ok(growth)
}

/// A turtle that never steers, for ten minutes of game time and then to the full hour. The nodes
/// are the most in any one run.
pub fn hour_of_restarts(headless: &mut Headless, level: &Level) -> anyhow::Result<Growth> {
    let mut growth = Growth {
        megabytes: [0.0; 2],
        nodes: [0; 2],
    };
    let mut ticks = 0;
    for (sample, minutes) in [10, 60].into_iter().enumerate() {
        while ticks < minutes * 60 * TICKS_PER_SECOND {
            let mut run = headless.start(
                level,
                Setup {
                    seed: Seed(ticks.into()),
                    ..Setup::default()
                },
            )?;
            run.steer(|graph| {
                growth.nodes[sample] = growth.nodes[sample].max(graph.node_count());
                Some(Input::default())
            })?;
            ticks += Run::of(run.graph())
                .map_err(|error| run.blame(error))?
                .tick();
        }
        growth.megabytes[sample] = resident_megabytes()?;
    }
    Ok(growth)
}
