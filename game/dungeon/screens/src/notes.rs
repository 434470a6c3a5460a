//! What the pages remember until the player goes back to the title.

use dungeon_rules::records::Best;
use pixel::ui::Paging;
use rules::day::Day;
use rules::perk::PerkId;
use rules::run::{Aid, Setup};
use serde::{Deserialize, Serialize};
use shell::pages::Desk;
use shell::showing::Showing;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The day picked in the calendar. `None` is today, whichever day that has become.
    pub day: Option<Day>,
    /// Any day of the calendar's month.
    pub month: Option<Day>,
    pub shelf: Paging,
    /// That of the day last shown, so that the schedule is read only once.
    pub twist: Option<(Day, Option<PerkId>)>,
    /// The run that would take a left one's place, and whether the player has agreed to that.
    pub asked: Option<Setup>,
    pub may_replace: bool,
    /// `None` in a run that leaves no record.
    pub attempt: Option<Attempt>,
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

/// A run of a day's whole dungeon.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub day: Day,
    pub began: Day,
    /// [`DungeonLevel::rooms_entered`] at the last bookmark.
    pub rooms_entered: u32,
    /// How things stood before it was cleared, for an unaided run and for an assisted one.
    pub bests_before: [Option<Best>; 2],
    pub had_reward: Option<Aid>,
}

/// `None` for a run that leaves no record.
pub fn attempt_of(desk: &Desk, showing: &Showing) -> Option<Attempt> {
    Notes::of(desk).attempt.filter(|_| !showing.run.is_tuned())
}
