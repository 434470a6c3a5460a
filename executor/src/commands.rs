//! Everything that runs with no window. None of it touches the player's save.

use crate::cli::{DEFAULT_TICKS, RunArgs, SketchMode};
use crate::output::Output;
use crate::{Verdict, balancing};
use anyhow::{Context, bail, ensure};
use game::assets::FileProblem;
use game::mode::{self, Mode};
use game::sim::Level;
use host::Project;
use indicatif::ProgressBar;
use rules::files::read_limited;
use rules::perk::PerkId;
use rules::replay::{Author, Replay};
use rules::run::{RunResult, Setup};
use rules::seed::Seed;
use rules::sketch::{MAX_SKETCH_BYTES, Sketch};
use rules::tick::TICKS_PER_SECOND;
use serde::Serialize;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Instant;
use tools::headless::Headless;
use tools::sketch::{Kit, block_out};

pub struct Commands<'a> {
    project: &'a Project,
    pub output: Output,
    pub headless: Headless,
}

/// A report on a run, with the speed at which it was played.
#[derive(Serialize)]
pub struct Timed<T> {
    #[serde(flatten)]
    report: T,
    #[serde(skip)]
    result: RunResult,
    /// Counts the bot's planning, but not loading the level.
    ticks_per_second: f64,
}

impl<T: Serialize> Timed<T> {
    pub fn of(report: T, result: RunResult, started: Instant) -> Self {
        let seconds = started.elapsed().as_secs_f64().max(1e-9);
        Self {
            report,
            result,
            ticks_per_second: (f64::from(result.ticks) / seconds).round(),
        }
    }

    pub fn print(&self, output: Output) {
        let speed = self.ticks_per_second / f64::from(TICKS_PER_SECOND);
        output.print(
            self,
            format_args!("{} ({speed:.0}× real time)", self.result),
        );
    }
}

impl<'a> Commands<'a> {
    pub fn new(project: &'a Project, output: Output) -> anyhow::Result<Self> {
        Ok(Self {
            project,
            output,
            headless: Headless::new()?,
        })
    }

    /// For a command that a server runs many of at once, on data that it may not write to.
    pub fn read_only(project: &'a Project, output: Output) -> anyhow::Result<Self> {
        Ok(Self {
            project,
            output,
            headless: Headless::read_only()?,
        })
    }

    pub fn load(&self, level: &Path) -> anyhow::Result<Level> {
        let file = match level.to_str().and_then(mode::named) {
            Some(mode) => mode::level_files(mode)
                .into_iter()
                .next()
                .with_context(|| format!("data/levels/{} holds no level", mode.name()))?,
            None => self.project.locate(level),
        };
        if level.extension().is_none() && !file.exists() {
            let modes: Vec<_> = game::MODES.iter().map(|mode| mode.name()).collect();
            bail!(
                "{} is neither a level file nor a mode ({})",
                level.display(),
                modes.join(", ")
            );
        }
        Ok(self.headless.load(&file)?)
    }

    fn load_for(&self, run: &RunArgs) -> anyhow::Result<(Level, Setup)> {
        let level = self.load(&run.level)?;
        let mut setup = Setup::default();
        if level.mode.name() == game::dungeon::Dungeon.name() {
            setup.loadout.dungeon = run.options.dungeon();
        } else if run.options.dungeon() != setup.loadout.dungeon {
            eprintln!(
                "keepsake: {} has one player and one difficulty, so those options change nothing",
                level.mode.name()
            );
        }
        let todays = || level.mode.is_daily().then(rules::day::todays_seed);
        setup.seed = run.options.seed.given().or_else(todays).unwrap_or_default();
        Ok((level, setup))
    }

    /// A level's file and the seed, once they are known to start.
    pub fn playable(&self, run: &RunArgs, perks: &[PerkId]) -> anyhow::Result<(PathBuf, Seed)> {
        let (level, setup) = self.load_for(run)?;
        crate::perks::ensure_playable(perks, level.mode)?;
        level.start(setup.clone())?;
        Ok((level.file, setup.seed))
    }

    pub fn bot_replay(&mut self, run: &RunArgs) -> anyhow::Result<Replay> {
        Ok(self.let_bot_play(run, DEFAULT_TICKS)?.0)
    }

    /// The run, and when it began.
    fn let_bot_play(&mut self, run: &RunArgs, ticks: u32) -> anyhow::Result<(Replay, Instant)> {
        let (level, setup) = self.load_for(run)?;
        let mut simulation = self.headless.start(&level, setup)?;
        let started = Instant::now();
        let mut bot = tools::bot::for_run(&simulation)?;
        let inputs = with_progress(ticks.into(), |bar| {
            let mut ticks = bar.wrap_iter(0..ticks);
            simulation.steer(|graph| ticks.next().map(|_| bot(graph)))
        })?;
        Ok((simulation.replay(&level, inputs, Author::Bot)?, started))
    }

    pub fn simulate(
        &mut self,
        run: &RunArgs,
        ticks: u32,
        record: Option<&Path>,
    ) -> anyhow::Result<Verdict> {
        let record = record.map(|file| self.project.locate(file));
        if let Some(file) = &record {
            ensure!(
                file.extension() != Some("rgs".as_ref()),
                "{}: a replay must not take a level's name",
                file.display()
            );
        }
        let (replay, started) = self.let_bot_play(run, ticks)?;
        if let Some(file) = record {
            replay.write(&file)?;
        }
        Timed::of(replay.result, replay.result, started).print(self.output);
        Ok(Verdict::Holds)
    }

    pub fn sketch(&self, file: &Path, mode: SketchMode, out: &Path) -> anyhow::Result<Verdict> {
        let (file, out) = (self.project.locate(file), self.project.locate(out));
        ensure!(
            out.extension() == Some("rgs".as_ref()),
            "{}: a level's name must end in .rgs",
            out.display()
        );
        let kit = match mode {
            SketchMode::Gauntlet => &Kit::GAUNTLET,
            SketchMode::Re => &Kit::RE,
        };
        let drawing = read_limited(&file, MAX_SKETCH_BYTES)
            .map_err(|error| FileProblem::new(&file, error))?;
        let sketch = Sketch::parse(&drawing).map_err(|error| FileProblem::new(&file, error))?;
        block_out(&self.headless.assets(), kit, &sketch, &file, &out)?;
        // A level in the project gets its .meta file now, so that both can be committed together.
        self.headless
            .engine
            .resource_manager
            .update_or_load_registry();

        let remarks = tools::sketch::remarks(kit, &sketch);
        for remark in &remarks {
            eprintln!("keepsake: {}: {remark}", file.display());
        }
        let (width, height) = (sketch.marks.width(), sketch.marks.height());
        let value = json!({"file": out.display().to_string(), "width": width, "height": height, "remarks": remarks});
        self.output.print(
            &value,
            format_args!("Made {}, {width} by {height} tiles.", out.display()),
        );
        Ok(Verdict::Holds)
    }

    pub fn balance(
        &mut self,
        run: &RunArgs,
        count: u32,
        perks: &[PerkId],
        plot: Option<&Path>,
    ) -> anyhow::Result<Verdict> {
        let plot = plot.map(|file| self.project.locate(file));
        let plot = plot.as_deref();
        if let Some(file) = plot {
            ensure!(
                file.extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("png")),
                "{}: a plot's name must end in .png",
                file.display()
            );
        }
        let (level, setup) = self.load_for(run)?;
        let output = self.output;
        match level.mode.name() {
            "words" => balancing::words(&level, setup.seed, count, perks, plot, output),
            other if !perks.is_empty() => bail!("--perks is for Wordsmith, and not for {other}"),
            "gauntlet" => balancing::gauntlet(&level, setup.seed, count, plot, output),
            "dungeon" if plot.is_some() => bail!("the dungeon's report has no plot"),
            "dungeon" => balancing::dungeon(&level, setup.seed, &run.options.party, count, output),
            other => bail!("balance measures Gauntlet, Wordsmith and the dungeon, and not {other}"),
        }
    }
}

/// The bar shows only on a terminal.
pub fn with_progress<T>(length: u64, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = ProgressBar::new(length);
    let done = work(&bar);
    bar.finish_and_clear();
    done
}
