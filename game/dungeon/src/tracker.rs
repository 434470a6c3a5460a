//! How far the player has got, for the title and the shelf of keepsakes.

use crate::mode::Dungeon;
use dungeon_rules::records::Records;
use rules::day::Day;
use rules::party::Difficulty;
use rules::run::Aid;
use rules::save::Save;
use shell::keepsakes::{Measure, Tracker, counted};
use std::collections::BTreeSet;

/// The days that have been cleared on this difficulty or a harder one.
fn days_cleared(save: &Save, least: Difficulty) -> u64 {
    let records = save.part::<Records>();
    let days = records.days.iter().chain(&records.assisted_days);
    let days = days.filter(|(_, cleared)| cleared.bests.keys().any(|&it| it >= least));
    BTreeSet::from_iter(days.map(|(day, _)| day)).len() as u64
}

fn trophies(save: &Save) -> u64 {
    let records = save.part::<Records>();
    records.rewards.union(&records.assisted_rewards).count() as u64
}

/// An assisted streak takes both kinds of clear, so it is never the shorter.
impl Tracker for Dungeon {
    fn measures(&self) -> &'static [Measure] {
        &[
            Measure {
                name: "days_cleared",
                of: |save| days_cleared(save, Difficulty::Relaxed),
            },
            Measure {
                name: "hard_days_cleared",
                of: |save| days_cleared(save, Difficulty::Hard),
            },
            Measure {
                name: "longest_streak",
                of: |save| save.part::<Records>().longest_streak(Aid::Assisted) as u64,
            },
            Measure {
                name: "trophies",
                of: trophies,
            },
        ]
    }

    fn summary(&self, save: &Save, today: Day) -> Option<String> {
        let records = save.part::<Records>();
        let state = match records.is_on_the_day(today, Aid::Assisted) {
            true => "Done today",
            false => "New today",
        };
        let days = days_cleared(save, Difficulty::Relaxed);
        match records.streak(today, Aid::Assisted) {
            0 => (days > 0).then(|| format!("{state} · {}", counted(days, "clear"))),
            streak => Some(format!("{state} · streak {streak}")),
        }
    }
}
