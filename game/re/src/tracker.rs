//! How far the player has got, for the title and the shelf of keepsakes.

use crate::Re;
use re_rules::{Medal, ReProgress};
use rules::day::Day;
use rules::save::Save;
use shell::keepsakes::{Measure, Tracker, cleared_of_all, own_levels};

/// The levels with this medal or a better one.
fn medals(save: &Save, least: Medal) -> u64 {
    let progress = save.part::<ReProgress>();
    let bests = progress.bests.iter().chain(&progress.assisted_bests);
    let good = bests.filter(|(_, best)| best.medal >= least);
    own_levels(save, good.map(|(level, _)| level))
}

/// In the game's own levels.
fn keepsakes(save: &Save) -> u64 {
    let levels = save.part::<ReProgress>().explored.iter();
    let found = levels.map(|(level, it)| own_levels(save, [level]) * it.keepsakes.len() as u64);
    found.sum()
}

impl Tracker for Re {
    fn measures(&self) -> &'static [Measure] {
        &[
            Measure {
                name: "levels_cleared",
                of: |save| medals(save, Medal::Bronze),
            },
            Measure {
                name: "silver_medals",
                of: |save| medals(save, Medal::Silver),
            },
            Measure {
                name: "gold_medals",
                of: |save| medals(save, Medal::Gold),
            },
            Measure {
                name: "keepsakes_found",
                of: keepsakes,
            },
        ]
    }

    fn summary(&self, save: &Save, _: Day) -> Option<String> {
        let cleared = cleared_of_all(self, medals(save, Medal::Bronze));
        match medals(save, Medal::Gold) {
            0 => (*save.part::<ReProgress>() != ReProgress::default()).then_some(cleared),
            gold => Some(format!("{cleared} · {gold} gold")),
        }
    }
}
