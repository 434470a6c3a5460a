//! How long the clear check takes, and how the cost of a level grows with its size.

use anyhow::{Context, bail, ensure};
use check::headless::Headless;
use check::palette::Palette;
use check::sketch::Draft;
use desktop_tests::{Sandbox, built};
use rules::level::LevelName;
use rules::proof::{Answer, DEFAULT_SECONDS};
use rules::replay::Replay;
use rules::sketch::Sketch;
use sim::Level;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

/// A stretch of a level, with its start and its goal. Its first and last columns are the level's ends.
struct Pattern {
    name: &'static str,
    palette: &'static Palette,
    rows: &'static [&'static str],
}

/// As long and as busy as the first shipped level.
const GAUNTLET: Pattern = Pattern {
    name: "Gauntlet",
    palette: &gauntlet_tools::PALETTE,
    rows: &[
        "..........^......#.....o.o.....^^....#.........^......#....o..^.....^.....",
        "...o.o....^..o...#..^..........^^....#..o.o....^......#.......^..o..^.....",
        "......^......o...#..^....*...........#.......*....^...#..*..........^.....",
        "@.o.o.^...*..o......^..o...o..*..o.o....^^........^.o........o.o..*....o.G",
        "......^..............................*..^^..o.....^.....^^................",
        "...o......^......#.....^^......^.....#.........^......#.^^....^.....^..o..",
        "..........^..o...#.....^^..o...^..o..#....o....^..o...#.......^..o..^.....",
    ],
};

/// Gaps, two bridges, a tower that doubles back and two walls, with no hints.
const RE: Pattern = Pattern {
    name: "/re/",
    palette: &re_tools::PALETTE,
    rows: &[
        "##########################################################################",
        "..........................................................................",
        "..........................................................................",
        "..........................................................................",
        "..........................................................................",
        "..................................####....................................",
        ".....................................#....................................",
        ".............................###.....#....................####............",
        ".....................................#.........###........####............",
        "...................................###.........###........####............",
        "@...........C.................C......#..C......###..C.....####..C........G",
        "#####....######^^^^^^^^^^^########################################^^^^^###",
        "#####....#################################################################",
    ],
};

impl Pattern {
    fn drawing(&self, times: usize) -> String {
        let stretch = |row: &&str| {
            let (start, rest) = row.split_at(1);
            let (middle, end) = rest.split_at(rest.len() - 1);
            format!("{start}{}{end}\n", middle.repeat(times))
        };
        self.rows.iter().map(stretch).collect()
    }

    fn save(&self, headless: &Headless, times: usize, file: &Path) -> anyhow::Result<()> {
        let sketch = Sketch::parse(self.drawing(times).as_bytes())?;
        Ok(Draft::from_sketch(&headless.assets(), self.palette, &sketch)?.save_as(file)?)
    }
}

/// In seconds.
struct Costs {
    open: f64,
    /// With no window, from starting the editor to having saved the level again.
    edit: f64,
    tick: f64,
    check: f64,
    /// The check plays the whole clear, so a longer level costs it more ticks as well as dearer ones.
    check_per_tick: f64,
}

fn timed<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<(T, f64)> {
    let started = Instant::now();
    Ok((work()?, started.elapsed().as_secs_f64()))
}

/// With no stored proof.
fn clear(headless: &mut Headless, level: &Level) -> anyhow::Result<Box<Replay>> {
    let limit = Duration::from_secs(u64::from(DEFAULT_SECONDS) * 10);
    match game::TOOLBOX
        .clear_check(headless, level, None, limit, &mut |_| {})?
        .answer
    {
        Answer::Cleared { replay, .. } => Ok(replay),
        other => bail!("{} was not cleared: {other:?}", level.file.display()),
    }
}

fn costs(headless: &mut Headless, pattern: &Pattern, times: usize) -> anyhow::Result<Costs> {
    let sandbox = Sandbox::new()?;
    let file = sandbox.project().join("level.rgs");
    pattern.save(headless, times, &file)?;
    let mut editor = Command::new(built("editor", "editor")?);
    editor
        .current_dir(sandbox.project())
        .args(["--resave", "level.rgs"]);
    let (output, edit) = timed(|| Ok(editor.output()?))?;
    ensure!(output.status.success(), "the editor did not open the level");
    let (level, open) = timed(|| Ok(headless.load(&file)?))?;
    let (replay, check) = timed(|| clear(headless, &level))?;
    let mut run = headless.start(&level, replay.setup.clone())?;
    let (_, play) = timed(|| Ok(run.play(replay.inputs.inputs())?))?;
    Ok(Costs {
        open,
        edit,
        tick: play / f64::from(replay.result.ticks),
        check,
        check_per_tick: check / f64::from(replay.result.ticks),
    })
}

pub fn report(headless: &mut Headless, row: impl Fn(&str, String, &str)) -> anyhow::Result<()> {
    for &mode in game::ROSTER.modes {
        for file in sim::mode::level_files(mode) {
            let level = headless.load(&file)?;
            let name = LevelName::of_path(&file).context("a level has no name")?;
            let (_, seconds) = timed(|| clear(headless, &level))?;
            let target = if mode.name() == "gauntlet" {
                "10 s"
            } else {
                "30 s"
            };
            row(
                &format!("clear check {name}"),
                format!("{seconds:.2} s"),
                target,
            );
        }
    }
    for (pattern, target) in [(GAUNTLET, "10 s"), (RE, "30 s")] {
        let (usual, large) = (
            costs(headless, &pattern, 1)?,
            costs(headless, &pattern, 10)?,
        );
        let name = pattern.name;
        row(
            &format!("clear check, {name} sketch with no hints"),
            format!("{:.2} s", usual.check),
            target,
        );
        for (what, usual, large) in [
            ("open", usual.open, large.open),
            ("open and save in the editor", usual.edit, large.edit),
            ("play one tick", usual.tick, large.tick),
            ("check", usual.check, large.check),
            (
                "check, per tick",
                usual.check_per_tick,
                large.check_per_tick,
            ),
        ] {
            let figure = format!(
                "{:.2} to {:.2} ms: {:.0}×",
                usual * 1e3,
                large * 1e3,
                large / usual
            );
            row(&format!("{name}, 10× as long: {what}"), figure, "10×");
        }
    }
    Ok(())
}
