//! The one shelf of keepsakes, which goals in every mode win.
//!
//! A mode offers [`Measure`]s of its part of the save. The keepsakes themselves are data: each
//! names a measure, and the count that wins it.

mod catalogue;
mod judge;
pub mod shelf;
mod won;

pub use catalogue::{Catalogue, FILE_NAME, Keepsake};
pub(crate) use judge::Judge;
pub use won::Won;

use rules::day::Day;
use rules::level::{LEVELS_FOLDER, LevelKey};
use rules::save::Save;
use sim::mode::{Mode, levels_folder};
use std::collections::BTreeSet;

/// A number that a keepsake's goal can be about, such as the levels cleared.
#[derive(Clone, Copy)]
pub struct Measure {
    /// Designers' files go by it, so it must stay as it is.
    pub name: &'static str,
    pub of: fn(&Save) -> u64,
}

/// How far the player has got in a mode. It may read the save and list folders, but no level:
/// a browser has not fetched those yet.
pub trait Tracker: Sync {
    fn measures(&self) -> &'static [Measure];

    /// A few words for the title screen. `None` until there is something to tell.
    fn summary(&self, save: &Save, today: Day) -> Option<String>;
}

/// How many different ones of `levels` are the game's own, and not from a pack or elsewhere.
pub fn own_levels<'a>(save: &Save, levels: impl IntoIterator<Item = &'a LevelKey>) -> u64 {
    let is_own = |key: &&LevelKey| save.levels.file_of(key).starts_with(LEVELS_FOLDER);
    BTreeSet::from_iter(levels.into_iter().filter(is_own)).len() as u64
}

/// Such as "2 of 3 cleared".
pub fn cleared_of_all(mode: &dyn Mode, cleared: u64) -> String {
    let all = sim::scenes_in(levels_folder(mode)).len() as u64;
    format!("{} of {all} cleared", cleared.min(all))
}

/// Such as "1 win" or "2 wins".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
