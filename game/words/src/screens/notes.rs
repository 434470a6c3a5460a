//! What the pages remember.

use pixel::ui::Paging;
use rules::level::LevelKey;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use shell::pages::Desk;
use std::path::PathBuf;
use words_rules::progress::Bests;

/// The level in hand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chosen {
    pub file: PathBuf,
    pub key: LevelKey,
    pub title: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub level: Option<Chosen>,
    /// The button of the collection's tab, unless it is the first, and its page.
    pub tab: Option<String>,
    pub paging: Paging,
    /// The run that would take a left one's place, and whether the player has agreed to that.
    pub asked: Seed,
    pub may_replace: bool,
    /// As they stood when the run began.
    pub bests: Bests,
}

impl Notes {
    pub fn of(desk: &Desk) -> Self {
        desk.notes.read()
    }

    pub fn change(desk: &Desk, change: impl FnOnce(&mut Self)) {
        let mut notes = Self::of(desk);
        change(&mut notes);
        desk.notes.write(&notes);
    }
}
