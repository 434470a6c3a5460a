//! What a run is played on, beyond its level. A run carries the numbers themselves, so a change to
//! the ladder alters no saved run and no replay.

use super::{Changes, Tuning};
use rules::day::Day;
use rules::perk::Factor;
use serde::{Deserialize, Serialize};

/// A rung or a bag, as a run knows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// It outlasts renaming and reordering. The first rung and the first bag have an empty one.
    pub id: String,
    pub name: String,
}

/// The rounds after a level's last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endless {
    /// Each target is so many times the one before.
    pub growth: Factor,
    /// One round in so many has a twist, and one in so many is followed by a bonus round. With
    /// zero, none.
    pub twist_every: u64,
    pub bonus_every: u64,
}

/// The default is the level as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// `None` for the first.
    pub rung: Option<Label>,
    pub bag: Option<Label>,
    /// Those of the bag, of the rung, and of all the rungs below it.
    pub changes: Changes,
    /// `Some` for a daily run.
    pub day: Option<Day>,
    /// `Some` once a run that was won has gone on.
    pub endless: Option<Endless>,
}

impl Terms {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Of the rung and the bag.
    pub fn ids(&self) -> [&str; 2] {
        [&self.rung, &self.bag].map(|label| label.as_ref().map_or("", |it| it.id.as_str()))
    }

    pub fn apply(&self, tuning: &mut Tuning) {
        self.changes.apply(tuning);
        tuning.endless = self.endless;
    }
}
