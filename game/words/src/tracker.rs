//! How far the player has got, for the title and the shelf of keepsakes.

use crate::mode::Wordsmith;
use rules::day::Day;
use rules::save::Save;
use shell::keepsakes::{Measure, Tracker, counted, own_levels};
use words_rules::progress::{Bests, Progress};

/// Of each of the game's own levels.
fn bests(save: &Save) -> impl Iterator<Item = &Bests> {
    let all = save.part::<Progress>().bests.iter();
    all.filter_map(|(level, bests)| (own_levels(save, [level]) > 0).then_some(bests))
}

fn wins(save: &Save) -> u64 {
    bests(save).fold(0, |sum, it| sum.saturating_add(it.wins))
}

fn best_round(save: &Save) -> u64 {
    bests(save).map(|it| it.round).max().unwrap_or(0)
}

fn best_word(save: &Save) -> u64 {
    let words = bests(save).filter_map(|it| it.word.as_ref());
    words.map(|word| word.score).max().unwrap_or(0)
}

impl Tracker for Wordsmith {
    fn measures(&self) -> &'static [Measure] {
        &[
            Measure {
                name: "wins",
                of: wins,
            },
            Measure {
                name: "best_round",
                of: best_round,
            },
            Measure {
                name: "best_word",
                of: best_word,
            },
            Measure {
                name: "perks_found",
                of: |save| save.part::<Progress>().found.len() as u64,
            },
        ]
    }

    fn summary(&self, save: &Save, today: Day) -> Option<String> {
        let progress = save.part::<Progress>();
        match (wins(save), best_round(save), progress.daily.streak(today)) {
            (0, 0, 0) => (!progress.left.is_empty()).then(|| "Under way".into()),
            (0, round, 0) => Some(format!("Best: round {round}")),
            (wins, _, 0) => Some(counted(wins, "win")),
            (0, _, streak) => Some(format!("Streak {streak}")),
            (wins, _, streak) => Some(format!("{} · streak {streak}", counted(wins, "win"))),
        }
    }
}
