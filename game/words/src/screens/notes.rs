//! What the pages remember.

use crate::WordsLadder;
use pixel::ui::Paging;
use rules::level::LevelKey;
use rules::run::Setup;
use serde::{Deserialize, Serialize};
use shell::pages::Desk;
use sim::problem::FileProblem;
use std::path::PathBuf;
use words_rules::progress::{Bests, Progress};
use words_rules::{Ascent, Footing, Ladder, Terms};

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
    pub asked: Option<Setup>,
    pub may_replace: bool,
    /// As it was when the front page last opened, or a run began.
    pub ladder: Ladder,
    /// The seed that is being typed in.
    pub typed: Option<u64>,
    /// These four are as they stood when the run began.
    pub bests: Bests,
    pub endless_round: u64,
    /// The names of the open rungs and bags.
    pub open: Vec<String>,
    /// The run's day has its record.
    pub is_practice: bool,
}

impl Notes {
    pub fn of(desk: &Desk) -> Self {
        desk.notes.read()
    }

    /// With the ladder as the designer last saved it.
    pub fn with_ladder(desk: &Desk) -> Result<Self, FileProblem> {
        Ok(Self {
            ladder: WordsLadder::load(desk.assets)?,
            ..Self::of(desk)
        })
    }

    /// In the level in hand.
    pub fn ascent<'a>(&'a self, desk: &'a Desk) -> Ascent<'a> {
        let level = self.level.as_ref().map(|level| &level.key);
        desk.save.part::<Progress>().ascent(&self.ladder, level)
    }

    pub fn chosen_terms(&self, desk: &Desk) -> Terms {
        self.ladder.terms(self.ascent(desk).chosen())
    }

    /// Such as "Poet · Everyday Bag".
    pub fn names(&self, Footing { rung, bag }: Footing) -> String {
        let both = self
            .ladder
            .rungs
            .get(rung)
            .into_iter()
            .chain(self.ladder.bags.get(bag));
        Vec::from_iter(both.map(|it| it.label.name.as_str())).join(" · ")
    }

    pub fn change(desk: &Desk, change: impl FnOnce(&mut Self)) {
        let mut notes = Self::of(desk);
        change(&mut notes);
        desk.notes.write(&notes);
    }
}
