//! `keepsake prove descent`: each piece alone at each of its paces, and then whole corridors.

use super::bot::Plans;
use super::dive::{Dive, paces_of, try_out};
use anyhow::{Context, ensure};
use check::command::{Batch, Console, Failure, Subject, Verdict};
use check::headless::{Headless, on_every_core};
use gauntlet::Descent;
use gauntlet::descent::{Deck, DescentLevel, Piece, Season};
use rules::seed::Seed;
use serde::Serialize;
use sim::mode::level_files;
use sim::{Level, scripts};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

pub(super) const DESCENT: Subject = Subject {
    name: "descent",
    help: "The Descent: each piece alone at each of its speeds, and then corridors, all with no hit",
    level: first_level,
    prove,
};

/// How far each seed is played, in metres.
const DEPTH: u32 = 200;
/// The first seed, and one in so many after it, is played further.
const DEEP_EVERY: u32 = 50;
const DEEP: u32 = 1_200;

fn first_level(_: &Console) -> anyhow::Result<PathBuf> {
    (level_files(&Descent).into_iter().next()).context("data/levels/descent holds no level")
}

#[derive(Default, Serialize)]
struct Report {
    count: u32,
    depth: u32,
    /// How many of the runs were played to `deep_depth`.
    deep_count: u32,
    deep_depth: u32,
    /// Of a piece alone at one pace.
    crossings: u32,
    failures: Vec<Failure>,
    /// How often each file was met in the runs.
    pieces: BTreeMap<String, u32>,
    /// Why, for each file that has failed alone.
    impassable: BTreeMap<String, String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.impassable.iter()).try_for_each(|(file, why)| writeln!(f, "{file}: {why}"))?;
        (self.failures.iter()).try_for_each(|it| writeln!(f, "{it}"))?;
        let (all, count) = (self.pieces.len(), self.count);
        writeln!(
            f,
            "{} of {all} pieces were crossed with no hit at each of their speeds, in {} crossings.",
            all - self.impassable.len(),
            self.crossings
        )?;
        write!(
            f,
            "{} of {count} corridors were crossed with no hit, each to {DEPTH} m and {} of them to {DEEP} m. They met {} of the pieces, {} times in all.",
            count as usize - self.failures.len(),
            self.deep_count,
            self.pieces.values().filter(|&&it| it > 0).count(),
            self.pieces.values().sum::<u32>(),
        )
    }
}

/// The files of all that any seed can meet.
fn pieces_of(headless: &Headless, level: &Level) -> anyhow::Result<Vec<PathBuf>> {
    let graph = &level.scene.graph;
    let is_a_descent = DescentLevel::of(graph).is_ok() && !Deck::of(graph, Seed(0)).is_trial;
    ensure!(is_a_descent, "{}: it is no Descent", level.file.display());
    let roots = scripts::all::<DescentLevel>(graph);
    let fixed = roots.flat_map(|(_, it)| [(*it.entrance).clone(), (*it.landing).clone()]);
    let seasons = scripts::all::<Season>(graph).flat_map(|(_, it)| it.pieces.to_vec());
    let all = (fixed.chain(seasons).flatten()).chain(Deck::of(graph, Seed(0)).prefabs);
    let files = BTreeSet::from_iter(all.filter_map(|it| headless.assets().file_of(&it)));
    Ok(files.into_iter().collect())
}

fn prove(batch: &Batch) -> anyhow::Result<Verdict> {
    let (lineup, count) = (batch.console.lineup, batch.count);
    let mut report = Report {
        count,
        depth: DEPTH,
        deep_count: count.div_ceil(DEEP_EVERY),
        deep_depth: DEEP,
        ..Report::default()
    };
    let headless = Headless::read_only(lineup)?;
    let files = pieces_of(&headless, &headless.load(&batch.level)?)?;
    let trials = on_every_core(
        lineup,
        &batch.level,
        files.len() as u32,
        |headless, _, index| {
            let file = &files[index as usize];
            if let Err(flaw) = Piece::card_of(&headless.assets().tiled_prefab(file)?) {
                return Ok(Err(flaw.message));
            }
            let alone = headless.load(file)?;
            let (trouble, paces) = (try_out(headless, &alone)?.trouble, paces_of(&alone)?);
            Ok(trouble.map_or(Ok(paces), Err))
        },
    )?;
    for (file, trial) in files.iter().zip(trials) {
        let file = file.display().to_string();
        match trial {
            Ok(paces) => report.crossings += paces,
            Err(why) => _ = report.impassable.insert(file.clone(), why),
        }
        report.pieces.insert(file, 0);
    }

    let plans = Plans::default();
    let runs = on_every_core(lineup, &batch.level, count, |headless, level, index| {
        let seed = batch.first.plus(index.into());
        let depth = if index.is_multiple_of(DEEP_EVERY) {
            DEEP
        } else {
            DEPTH
        };
        let dive = Dive::play(headless, level, (seed, &plans), |it, _| it.depth() >= depth)?;
        batch.record("descent", &dive.replay)?;
        batch.bar.inc(1);
        let piece = dive.met.last().map(|it| it.display().to_string());
        let reached = dive.replay.result.score;
        let short = (reached < depth.into()).then(|| "the run ended early".to_owned());
        let failure = dive.trouble.or(short).map(|why| Failure {
            seed,
            reason: format!("at {reached} m, in {}: {why}", piece.unwrap_or_default()),
        });
        Ok((dive.met, failure))
    });
    batch.bar.finish_and_clear();
    for (met, failure) in runs? {
        for file in met {
            *report.pieces.entry(file.display().to_string()).or_default() += 1;
        }
        report.failures.extend(failure);
    }
    batch.console.output.print(&report, &report);
    Ok(Verdict::of(
        report.failures.is_empty() && report.impassable.is_empty(),
    ))
}
