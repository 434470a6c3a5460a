//! The figures in `docs/speed.md`. Run it with `./dev bench`.

use anyhow::{Context, ensure};
use desktop_tests::{Desktop, Sandbox, Tuning, built};
use serde_json::Value;
use std::process::Stdio;
use std::time::Instant;

const LEVELS: [&str; 3] = ["1_long_hall", "2_mossy_crypt", "3_forge"];
const REPEATS: usize = 5;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn row(what: &str, figure: String, target: &str) {
    println!("{what:<46}{figure:>26}  {target}");
}

fn main() -> anyhow::Result<()> {
    let (desktop, sandbox, keepsake) = (
        Desktop::start()?,
        Sandbox::new()?,
        built("executor", "keepsake")?,
    );
    let measure = |arguments: &[&str], key: &str| -> anyhow::Result<f64> {
        let output = desktop
            .command(&keepsake, &sandbox)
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
    let file = |level| format!("data/levels/gauntlet/{level}.rgs");
    row("", "measured".into(), "target");

    for level in LEVELS {
        let rates = (0..REPEATS).map(|_| measure(&["simulate", &file(level)], "ticks_per_second"));
        let speed = median(rates.collect::<Result<_, _>>()?) / 60.0;
        row(
            &format!("simulate {level}, planning included"),
            format!("{speed:.0}× real time"),
            "100×",
        );
    }

    let busiest = file(LEVELS[2]);
    let ours = measure(&["frames", &busiest], "frames_per_second")?;
    let stock = measure(&["frames", &busiest, "--stock"], "frames_per_second")?;
    row(
        "frames/s at 960×540, ours and the default",
        format!("{ours:.0} and {stock:.1}: {:.0}×", ours / stock),
        "10×",
    );

    let mut tuning = Tuning::start(&desktop)?;
    // The first reload after a start is timed like any other.
    let mut time_reloads =
        |what: &str, edit: &dyn Fn(usize) -> Vec<(String, String)>| -> anyhow::Result<()> {
            let mut seconds = Vec::new();
            for round in 0..REPEATS {
                let replacements = edit(round);
                let saved = Instant::now();
                tuning.edit_coin(
                    &replacements
                        .iter()
                        .map(|(from, to)| (from.as_str(), to.as_str()))
                        .collect::<Vec<_>>(),
                )?;
                tuning.wait_for_log("Reloaded on tick")?;
                seconds.push(saved.elapsed().as_secs_f64());
            }
            let worst = seconds.iter().copied().fold(0.0, f64::max);
            row(
                what,
                format!("{:.1} s, worst {worst:.1} s", median(seconds)),
                "5 s",
            );
            Ok(())
        };
    let after = |anchor: &str, addition: String| (anchor.to_owned(), format!("{anchor}{addition}"));
    time_reloads("save to effect, changing a script's code", &|_| {
        vec![after("let value = *self.value", " + 1".into())]
    })?;
    time_reloads("save to effect, adding a field", &|round| {
        vec![
            after(
                "pub struct Coin {",
                format!("pub extra{round}: InheritableVariable<u32>,"),
            ),
            after("value: 1.into(),", format!("extra{round}: 1.into(),")),
        ]
    })
}
