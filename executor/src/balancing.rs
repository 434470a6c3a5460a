//! `keepsake balance`.

use crate::Verdict;
use crate::cli::PartyArgs;
use crate::commands::with_progress;
use crate::output::Output;
use game::sim::Level;
use rules::dungeon::Difficulty;
use rules::seed::Seed;
use serde_json::json;
use std::fmt::Write;
use std::path::Path;
use tools::balance::plot::{Chart, Line, Plot};
use tools::balance::{self, Report, dungeon::Figures};
use tools::bot::dungeon::{Skill, bot_with};
use tools::headless::{Headless, on_every_core};
use tools::prove::dungeons::{self, GivingUp};

pub fn gauntlet(
    headless: &mut Headless,
    level: &Level,
    first: Seed,
    count: u32,
    plot: Option<&Path>,
    output: Output,
) -> anyhow::Result<Verdict> {
    let seeds = (0..count).map(|newcomer| Seed(first.0.wrapping_add(newcomer.into())));
    let careers: Result<_, _> = with_progress(count.into(), |bar| {
        bar.wrap_iter(seeds)
            .map(|seed| balance::career(headless, level, seed))
            .collect()
    });
    let report = Report::of(careers?);

    let mut text = format!("How far {count} modelled newcomers got, on average:\n");
    for (run, percent) in (1..).zip(&report.mean_percent_by_run) {
        writeln!(
            text,
            "run {run:>2} {percent:>4}% {}",
            "#".repeat(*percent as usize / 2)
        )?;
    }
    match report.median_runs_to_clear {
        Some(runs) => write!(text, "The median newcomer cleared it on run {runs}.")?,
        None => write!(
            text,
            "Most had not cleared it after {} runs.",
            balance::MOST_RUNS
        )?,
    }
    if let Some(file) = plot {
        let percents = report.mean_percent_by_run.iter();
        let progress = Chart::Lines {
            title: "How far each run got, in percent".into(),
            x_label: "run".into(),
            lines: vec![Line {
                label: "mean".into(),
                values: percents.copied().map(f64::from).collect(),
            }],
        };
        let (title, charts) = (level.card.title.clone(), vec![progress]);
        Plot { title, charts }.write(file)?;
    }
    output.print(&report, text);
    Ok(Verdict::Holds)
}

pub fn dungeon(
    level: &Level,
    first: Seed,
    party: &PartyArgs,
    count: u32,
    output: Output,
) -> anyhow::Result<Verdict> {
    let difficulties = party
        .difficulty()
        .map_or(Difficulty::ALL.to_vec(), |given| vec![given]);
    let (players, total) = (
        party.players.unwrap_or_default(),
        count * difficulties.len() as u32,
    );
    let runs = with_progress(total.into(), |bar| {
        on_every_core(&level.file, total, |headless, level, index| {
            let seed = Seed(first.0.wrapping_add((index % count).into()));
            let setup = dungeons::setup(seed, players, difficulties[(index / count) as usize]);
            let run = dungeons::play(
                headless,
                level,
                setup,
                bot_with(Skill::Human(seed)),
                GivingUp::Never,
            );
            bar.inc(1);
            Ok(run?)
        })
    })?;
    let figures: Vec<_> = difficulties
        .into_iter()
        .map(|difficulty| Figures::of(difficulty, &runs))
        .collect();
    let mut text = format!(
        "A party of {}, played by bots with human reaction times:",
        players.get()
    );
    figures
        .iter()
        .try_for_each(|figures| write!(text, "\n\n{figures}"))?;
    output.print(&json!({"players": players, "difficulties": figures}), text);
    Ok(Verdict::Holds)
}
