//! From saving a perk's asset or its script to the running game having it.

use crate::{REPEATS, median};
use desktop_tests::{Desktop, Tuning};
use std::time::Instant;

const ASSET: &str = "data/perks/vowel_first.perk";
const SCRIPT: &str = "rules/src/perks/modifiers/shape/vowel_first.rs";

pub fn report(desktop: &Desktop, row: fn(&str, String, &str)) -> anyhow::Result<()> {
    let mut tuning = Tuning::start(desktop, "words --perks vowel_first")?;
    // Each save has another digit in place of the last one's.
    for (what, file, original, changed, target) in [
        ("number", ASSET, "1.5", "#.5", "0.5 s"),
        (
            "code",
            SCRIPT,
            "play.times(",
            "play.add(#); play.times(",
            "5 s",
        ),
    ] {
        let (mut seconds, mut old) = (Vec::new(), original.to_owned());
        for round in 0..REPEATS {
            let new = changed.replace('#', &(round + 2).to_string());
            let saved = Instant::now();
            tuning.edit(file, &[(&old, &new)])?;
            tuning.wait_for_log("Reloaded: the perks")?;
            seconds.push(saved.elapsed().as_secs_f64());
            old = new;
        }
        let worst = seconds.iter().copied().fold(0.0, f64::max);
        row(
            &format!("save to effect, a perk's {what}"),
            format!("{:.2} s, worst {worst:.2} s", median(seconds)),
            target,
        );
    }
    Ok(())
}
