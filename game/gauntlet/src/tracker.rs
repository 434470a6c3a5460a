//! How far the player has got, for the title and the shelf of keepsakes.

use crate::mode::Gauntlet;
use gauntlet_rules::Progress;
use rules::course::Distance;
use rules::day::Day;
use rules::save::Save;
use shell::keepsakes::{Measure, Tracker, cleared_of_all, own_levels};

fn levels_cleared(save: &Save) -> u64 {
    let progress = save.part::<Progress>();
    let bests = progress.bests.iter().chain(&progress.assisted_bests);
    let cleared = bests.filter(|&(_, &best)| best >= Distance::GOAL);
    own_levels(save, cleared.map(|(level, _)| level))
}

impl Tracker for Gauntlet {
    fn measures(&self) -> &'static [Measure] {
        &[
            Measure {
                name: "runs",
                of: |save| save.part::<Progress>().runs,
            },
            Measure {
                name: "levels_cleared",
                of: levels_cleared,
            },
            Measure {
                name: "hearts",
                of: |save| save.part::<Progress>().upgrades.hearts.into(),
            },
            Measure {
                name: "boots",
                of: |save| save.part::<Progress>().upgrades.boosts.into(),
            },
            Measure {
                name: "perks_bought",
                of: |save| save.part::<Progress>().perks.found.len() as u64,
            },
        ]
    }

    fn summary(&self, save: &Save, _: Day) -> Option<String> {
        (save.part::<Progress>().runs > 0).then(|| cleared_of_all(self, levels_cleared(save)))
    }
}
