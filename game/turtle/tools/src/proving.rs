//! `keepsake prove patterns`: each pattern alone, and then whole runs.

use crate::{trial, warnings};
use anyhow::Context;
use check::command::{Batch, Console, Failure, Subject, Verdict};
use check::headless::{Headless, on_every_core};
use rules::replay::Author;
use rules::run::Setup;
use rules::tick::TICKS_PER_SECOND;
use serde::Serialize;
use sim::Level;
use sim::mode::level_files;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use turtle::{Pattern, Sea, TurtleLevel, TurtleRun};
use turtle_rules::times;

pub(crate) const PATTERNS: Subject = Subject {
    name: "patterns",
    help: "Turtle Run's patterns: each alone from every lane, and then in runs of three minutes",
    level: first_sea,
    prove,
};

const RUN_TICKS: u32 = 3 * 60 * TICKS_PER_SECOND;

fn sea_of(level: &Level) -> Option<Sea> {
    Sea::of(&level.scene.graph, level.scene.graph.get_root())
}

fn first_sea(console: &Console) -> anyhow::Result<PathBuf> {
    let headless = Headless::read_only(console.lineup)?;
    for file in level_files(&TurtleRun) {
        if sea_of(&headless.load(&file)?).is_some() {
            return Ok(file);
        }
    }
    anyhow::bail!("no level in data/levels/turtle has a current")
}

#[derive(Default, Serialize)]
struct Report {
    count: u32,
    failures: Vec<Failure>,
    /// How often each file was sent in the runs.
    patterns: BTreeMap<String, u32>,
    /// Why, for each file that has failed alone.
    impassable: BTreeMap<String, String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.impassable.iter()).try_for_each(|(file, why)| writeln!(f, "{file}: {why}"))?;
        self.failures
            .iter()
            .try_for_each(|it| writeln!(f, "{it}"))?;
        let (all, count) = (self.patterns.len(), self.count);
        let passed = all - self.impassable.len();
        writeln!(
            f,
            "{passed} of {all} patterns were passed at their slowest and their fastest, from every lane."
        )?;
        write!(
            f,
            "{} of {count} runs lasted three minutes with no hit. They met {} of the patterns, {} times in all.",
            count as usize - self.failures.len(),
            self.patterns.values().filter(|&&it| it > 0).count(),
            self.patterns.values().sum::<u32>(),
        )
    }
}

fn prove(batch: &Batch) -> anyhow::Result<Verdict> {
    let mut report = Report {
        count: batch.count,
        ..Report::default()
    };
    let mut headless = Headless::read_only(batch.console.lineup)?;
    let sea = sea_of(&headless.load(&batch.level)?).with_context(|| {
        format!(
            "{}: it has no current, and so no patterns",
            batch.level.display()
        )
    })?;
    for (file, prefab) in turtle::patterns_of(&headless.assets(), &sea) {
        let design = Pattern::design_of(&prefab?).unwrap_or_default();
        let why = match warnings::objection(&sea.waters, &design) {
            Some((why, _)) => Some(why),
            None => {
                let alone = headless.load(&file)?;
                trial::try_out(&mut headless, &alone)?.err()
            }
        };
        let file = file.display().to_string();
        report.impassable.extend(why.map(|why| (file.clone(), why)));
        report.patterns.insert(file, 0);
    }

    let (lineup, count) = (batch.console.lineup, batch.count);
    let runs = on_every_core(lineup, &batch.level, count, |headless, level, index| {
        swim(batch, headless, level, index).inspect(|_| batch.bar.inc(1))
    });
    batch.bar.finish_and_clear();
    for (sent, failure) in runs? {
        for file in sent {
            *report.patterns.entry(file).or_default() += 1;
        }
        report.failures.extend(failure);
    }
    batch.console.output.print(&report, &report);
    Ok(Verdict::of(
        report.failures.is_empty() && report.impassable.is_empty(),
    ))
}

/// Gives the files of the patterns that were sent.
fn swim(
    batch: &Batch,
    headless: &mut Headless,
    level: &Level,
    index: u32,
) -> anyhow::Result<(Vec<String>, Option<Failure>)> {
    let (seed, assets) = (batch.first.plus(index.into()), headless.assets());
    let mut run = headless.start(level, Setup::of_seed(seed))?;
    let (mut bot, mut ticks) = (crate::bot::bot(), 0..RUN_TICKS);
    let (mut sent, mut newest) = (Vec::new(), None);
    let inputs = run.steer(|graph| {
        let things = graph[TurtleLevel::of(graph).ok()?.spawner()].children();
        if let Some(&thing) = things.last()
            && newest.replace(thing) != Some(thing)
            && graph[thing].has_script::<Pattern>()
        {
            let file = graph[thing].resource().and_then(|it| assets.file_of(&it));
            sent.extend(file.map(|it| it.display().to_string()));
        }
        ticks.next().map(|_| bot(graph))
    })?;
    batch.record("patterns", &run.replay(level, inputs, Author::Bot)?)?;
    let swim = TurtleLevel::of(run.graph())
        .map_err(|it| run.blame(it))?
        .swim();
    let failure = swim.is_hit().then(|| Failure {
        seed,
        reason: format!(
            "the bot was hit at {}, and the last patterns sent were {}",
            times(swim.multiplier()),
            sent[sent.len().saturating_sub(3)..].join(", ")
        ),
    });
    Ok((sent, failure))
}
