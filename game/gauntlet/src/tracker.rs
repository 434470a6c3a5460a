//! How far the player has got, for the title and the shelf of keepsakes.

use crate::mode::Gauntlet;
use gauntlet_rules::descent::Records;
use gauntlet_rules::{Medal, Medals, Progress};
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

fn levels_with(save: &Save, is_wanted: fn(&Medals) -> bool) -> u64 {
    let progress = save.part::<Progress>();
    let medals = progress.medals.iter().chain(&progress.assisted_medals);
    own_levels(
        save,
        medals
            .filter(|(_, it)| is_wanted(it))
            .map(|(level, _)| level),
    )
}

/// In the game's own Descents.
pub(crate) fn deepest(save: &Save) -> u32 {
    (save.part::<Records>()).deepest(|level| own_levels(save, [level]) > 0)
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
                name: "gold_medals",
                of: |save| levels_with(save, |it| it.for_time == Some(Medal::Gold)),
            },
            Measure {
                name: "no_hit_medals",
                of: |save| levels_with(save, |it| it.no_hits),
            },
            Measure {
                name: "depth",
                of: |save| deepest(save).into(),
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
