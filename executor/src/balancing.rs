//! `keepsake balance`.

use crate::Verdict;
use crate::cli::PartyArgs;
use crate::commands::with_progress;
use crate::output::Output;
use crate::perks::ensure_playable;
use game::assets::FileProblem;
use game::sim::Level;
use rules::dungeon::Difficulty;
use rules::perk::PerkId;
use rules::run::Setup;
use rules::seed::Seed;
use serde_json::json;
use std::fmt::Write;
use std::path::Path;
use tools::balance::dungeon::Figures;
use tools::balance::gauntlet::{Campaign, Findings};
use tools::balance::words::{Report, Trial, human, play};
use tools::bot::dungeon::{Skill, bot_with};
use tools::headless::on_every_core;
use tools::prove::dungeons::{self, GivingUp};

pub fn gauntlet(
    level: &Level,
    first: Seed,
    count: u32,
    plot: Option<&Path>,
    output: Output,
) -> anyhow::Result<Verdict> {
    let campaigns = with_progress(count.into(), |bar| {
        on_every_core(&level.file, count, |headless, level, index| {
            let campaign = Campaign::play(headless, level, first.plus(index.into()));
            bar.inc(1);
            Ok(campaign?)
        })
    })?;
    let findings = Findings::of(&campaigns);
    if let Some(file) = plot {
        findings.plot().write(file)?;
    }
    output.print(&findings, findings.to_string());
    Ok(Verdict::of(findings.problems.is_empty()))
}

/// With no perk named in `only`, it measures them all.
pub fn words(
    level: &Level,
    first: Seed,
    count: u32,
    only: &[PerkId],
    plot: Option<&Path>,
    output: Output,
) -> anyhow::Result<Verdict> {
    ensure_playable(only, level.mode)?;
    let library = game::words::library(&level.start(Setup::default())?.graph)
        .map_err(|error| FileProblem::new(&level.file, error.kind))?;
    let perks: Vec<_> = (library.perks.iter())
        .filter(|(_, perk)| level.mode.perk_kinds().contains(&perk.kind))
        .filter(|(id, _)| only.is_empty() || only.contains(id))
        .map(|(id, _)| id.clone())
        .collect();
    let (skill, trials) = (human()?, Trial::all(&perks, first, count));
    let total = u32::try_from(trials.len())?;
    let records = with_progress(total.into(), |bar| {
        on_every_core(&level.file, total, |headless, level, index| {
            let record = play(
                headless,
                level,
                skill.clone(),
                trials[index as usize].clone(),
            );
            bar.inc(1);
            Ok(record?)
        })
    })?;
    let report = Report::of(&library, &records);
    if let Some(file) = plot {
        report.plot(&level.card.title).write(file)?;
    }
    output.print(&report, &report);
    Ok(Verdict::of(report.holds()))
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
            let seed = first.plus((index % count).into());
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
