//! How the cost of a level grows with the number of things in it, through the real program.

use crate::figures::median;
use anyhow::{Context, Result, ensure};
use desktop_tests::{Desktop, Sandbox, built};
use serde_json::Value;
use std::process::Stdio;
use std::time::Instant;

const COUNTS: [usize; 3] = [40, 400, 4000];
const REPEATS: usize = 3;

/// A straight way to the goal, with its things on it if they are coins, and else beside it.
fn corridor(mode: &str, mark: char, count: usize) -> String {
    let row = |mark: char| String::from(mark).repeat(count);
    let (beside, way) = match mark {
        'o' => (row('.'), row(mark)),
        _ => (row(mark), row('.')),
    };
    let (wall, air) = (row('#') + "####", format!("#.{}.#", row('.')));
    let (beside, way) = (format!("#.{beside}.#"), format!("#@{way}G#"));
    let rows = match mode {
        "re" => [&air, &beside, &air, &air, &way, &wall],
        _ => [&wall, &beside, &air, &way, &air, &wall],
    };
    rows.map(|row| format!("{row}\n")).concat()
}

struct Bench<'a> {
    desktop: &'a Desktop,
    sandbox: Sandbox,
}

impl Bench<'_> {
    /// What the program prints, and how many seconds it takes.
    fn run(&self, arguments: &[&str]) -> Result<(Value, f64)> {
        let mut command = (self.desktop).command(built("executor", "keepsake")?, &self.sandbox);
        command.args(arguments).arg("--json").stdout(Stdio::piped());
        let started = Instant::now();
        let output = command.output()?;
        let seconds = started.elapsed().as_secs_f64();
        ensure!(
            matches!(output.status.code(), Some(0 | 1)),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok((serde_json::from_slice(&output.stdout)?, seconds))
    }

    fn figure(&self, arguments: &[&str], key: &str) -> Result<f64> {
        (self.run(arguments)?.0[key].as_f64()).context("the figure is missing")
    }

    /// In the order of [`MEASURES`].
    fn costs(&self, mode: &str, mark: char, count: usize) -> Result<[f64; 7]> {
        let name = format!("{mode}_{}_{count}", u32::from(mark));
        let [drawing, level, replay] = ["txt", "rgs", "replay"].map(|it| format!("{name}.{it}"));
        std::fs::write(
            self.sandbox.project().join(&drawing),
            corridor(mode, mark, count),
        )?;
        let (_, sketch) = self.run(&["sketch", &drawing, "--mode", mode, "--out", &level])?;
        let (_, load) = self.run(&["simulate", &level, "--ticks", "1"])?;
        let frame = 1e3 / self.figure(&["frames", &level], "frames_per_second")?;
        let (report, check) = self.run(&["check", "--quick", &level])?;
        ensure!(
            report["levels"][0]["verdict"] == "cleared",
            "{level} was not cleared"
        );
        let (_, whole) = self.run(&["check", &level])?;
        let (_, hurried) = self.run(&["check", "--seconds", "1", &level])?;
        self.run(&["check", "--quick", "--record", &level])?;
        let rates = (0..REPEATS).map(|_| self.figure(&["verify", &replay], "ticks_per_second"));
        let tick = 1e6 / median(rates.collect::<Result<_>>()?);
        Ok([tick, frame, sketch, load, check, whole, hurried])
    }
}

/// With their units and targets.
const MEASURES: [(&str, &str, &str); 7] = [
    ("a tick", "µs", "2× a step"),
    ("a frame", "ms", "2× a step"),
    ("sketch", "s", "10× a step"),
    ("load", "s", "10× a step"),
    ("check --quick", "s", "15× a step"),
    ("check", "s", "15× a step"),
    ("check --seconds 1", "s", "near 1 s"),
];

pub fn report(desktop: &Desktop, row: impl Fn(&str, String, &str)) -> Result<()> {
    let sandbox = Sandbox::new()?;
    let bench = Bench { desktop, sandbox };
    for mode in ["re", "gauntlet"] {
        for (things, mark) in [("coins", 'o'), ("spikes", '^')] {
            let costs = COUNTS.iter().map(|&count| bench.costs(mode, mark, count));
            let costs = costs.collect::<Result<Vec<_>>>()?;
            for (nth, (what, unit, target)) in MEASURES.into_iter().enumerate() {
                let figures = Vec::from_iter(costs.iter().map(|it| format!("{:.2}", it[nth])));
                let what = format!("{mode}, 40 to 4,000 {things}: {what}");
                row(&what, format!("{} {unit}", figures.join(", ")), target);
            }
        }
    }
    Ok(())
}
