//! How far the player has got, for the title and the shelf of keepsakes.

use crate::TurtleRun;
use rules::day::Day;
use rules::save::Save;
use shell::keepsakes::{Measure, Tracker, own_levels};
use turtle_rules::{TurtleProgress, figure};

/// In any of the game's own seas.
fn high_score(save: &Save) -> u64 {
    let progress = save.part::<TurtleProgress>();
    let scores = (progress.high_scores.iter()).chain(&progress.assisted_high_scores);
    let own = scores.filter(|&(level, _)| own_levels(save, [level]) > 0);
    own.map(|(_, &score)| score).max().unwrap_or(0)
}

impl Tracker for TurtleRun {
    fn measures(&self) -> &'static [Measure] {
        &[
            Measure {
                name: "runs",
                of: |save| save.part::<TurtleProgress>().runs,
            },
            Measure {
                name: "high_score",
                of: high_score,
            },
            Measure {
                name: "shells_bought",
                of: |save| save.part::<TurtleProgress>().owned.len() as u64,
            },
        ]
    }

    fn summary(&self, save: &Save, _: Day) -> Option<String> {
        let best = high_score(save);
        (best > 0).then(|| format!("High score {}", figure(best)))
    }
}
