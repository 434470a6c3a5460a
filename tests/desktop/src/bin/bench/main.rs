//! The figures in `docs/programmers/speed.md`. Run it with `./dev bench`.

mod clear_check;
mod corpus;
mod dungeon;
mod figures;
mod scripts;
mod size;
mod soak;
mod window;

use anyhow::{Context, ensure};
use check::headless::Headless;
use clap::Parser;
use desktop_tests::{Desktop, Sandbox, built, reload_latencies};
use figures::{REPEATS, median};
use rules::level::LevelName;
use serde_json::Value;
use soak::Growth;
use std::process::Stdio;
use std::time::Duration;

/// Each mode's busiest scene, as the command line names it.
const BUSIEST: [(&str, &str); 5] = [
    ("The Forge", "data/levels/gauntlet/3_forge.rgs"),
    ("First Deaths", "re"),
    ("Open Sea", "turtle"),
    (
        "a boss fight for four",
        "dungeon --date 2026-12-25 --players 4 --difficulty hard --room 5",
    ),
    ("Wordsmith", "words"),
];

fn row(what: &str, figure: String, target: &str) {
    println!("{what:<46}{figure:>34}  {target}");
}

fn speed(ticks_per_second: f64) -> String {
    format!("{:.0}× real time", ticks_per_second / 60.0)
}

fn growth(Growth { megabytes, nodes }: Growth) -> String {
    format!(
        "{:.0} to {:.0} MB, {} to {} nodes",
        megabytes[0], megabytes[1], nodes[0], nodes[1]
    )
}

fn main() -> anyhow::Result<()> {
    if std::env::args().nth(1).as_deref() == Some("corpus") {
        let order = corpus::Order::parse_from(std::env::args_os().skip(1));
        host::log_to(None);
        return corpus::report(&host::Project::enter()?, &order);
    }
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let measure = |arguments: &[&str], key: &str| -> anyhow::Result<f64> {
        let output = desktop
            .command(built("executor", "keepsake")?, &sandbox)
            .args(arguments)
            .arg("--json")
            .stdout(Stdio::piped())
            .output()?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice::<Value>(&output.stdout)?[key]
            .as_f64()
            .context("the figure is missing")
    };
    host::log_to(None);
    host::Project::enter()?;
    row("", "measured".into(), "target");
    match std::env::args().nth(1).as_deref() {
        Some("window") => return window::report(&desktop, row),
        Some("scripts") => return scripts::report(&desktop, row),
        Some("size") => return size::report(&desktop, row),
        _ => {}
    }

    for (mode, level) in game::ROSTER.modes.iter().flat_map(|&mode| {
        sim::mode::level_files(mode)
            .into_iter()
            .map(move |level| (mode, level))
    }) {
        let (file, name) = (
            level.to_string_lossy(),
            LevelName::of_path(&level).context("a level has no name")?,
        );
        let rates = (0..REPEATS).map(|_| measure(&["simulate", &file], "ticks_per_second"));
        let rate = median(rates.collect::<Result<_, _>>()?);
        // Where a tick is a move, there is no real time to compare with.
        let (figure, target) = match game::LINEUP
            .named(mode.name())
            .and_then(|mode| mode.board())
        {
            Some(_) => (format!("{rate:.0} moves/s"), ""),
            None => (speed(rate), "100×"),
        };
        row(&format!("simulate {name}"), figure, target);
    }

    let party = [
        "simulate",
        "dungeon",
        "--players",
        "4",
        "--date",
        "2026-12-25",
    ];
    let rates = (0..REPEATS).map(|_| measure(&party, "ticks_per_second"));
    row(
        "simulate a dungeon for four players",
        speed(median(rates.collect::<Result<_, _>>()?)),
        "50×",
    );
    let (cold, worst_room) = dungeon::readiness()?;
    row(
        "a dungeon planned and ready, from cold",
        format!("{cold:.2} s"),
        "1 s",
    );
    row(
        "the slowest room of 30 days built",
        format!("{worst_room:.2} s"),
        "",
    );

    let mut headless = Headless::new(game::TOOLBOX)?;
    clear_check::report(&mut headless, row)?;
    size::report(&desktop, row)?;
    row(
        "/re/ with 50 piled corpses",
        speed(soak::piled_corpses(&mut headless)?),
        "50×",
    );
    row(
        "/re/, 1,000 to 10,000 deaths",
        growth(soak::ten_thousand_deaths(&mut headless)?),
        "flat",
    );
    let sea = headless.load("data/levels/turtle/1_open_sea.rgs".as_ref())?;
    row(
        "Turtle Run, 10 to 60 minutes of restarts",
        growth(soak::hour_of_restarts(&mut headless, &sea)?),
        "flat",
    );

    for (name, scene) in BUSIEST {
        let frames = |more: &[&'static str], key| {
            measure(
                &[&["frames"], &Vec::from_iter(scene.split(' '))[..], more].concat(),
                key,
            )
        };
        let ours = frames(&[], "frames_per_second")?;
        let stock = frames(&["--stock"], "frames_per_second")?;
        row(
            &format!("frames/s in {name}"),
            format!("{ours:.0}, by default {stock:.1}: {:.0}×", ours / stock),
            "10×, aim 60",
        );
    }
    let ticks = measure(&["frames", BUSIEST[0].1, "--fps", "10"], "ticks_per_second")?;
    row(
        "ticks/s when held to 10 frames/s",
        format!("{ticks:.1}"),
        "60",
    );
    window::report(&desktop, row)?;

    for (kind, times) in reload_latencies(&desktop, REPEATS)? {
        let seconds: Vec<_> = times.iter().map(Duration::as_secs_f64).collect();
        let worst = seconds.iter().copied().fold(0.0, f64::max);
        row(
            &format!("save to effect, {kind}"),
            format!("{:.2} s, worst {worst:.2} s", median(seconds)),
            "0.5 s",
        );
    }

    scripts::report(&desktop, row)
}
