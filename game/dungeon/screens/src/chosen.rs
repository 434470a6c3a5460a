//! The day that the pages are open at, and the run that was left there.

use crate::files::FRONT;
use crate::notes::Notes;
use crate::shared::records;
use dungeon_rules::records::LeftRun;
use rules::day::Day;
use rules::tick::as_clock;
use shell::pages::{Action, Desk};

pub fn chosen_day(desk: &Desk) -> Day {
    Notes::of(desk).day.unwrap_or(desk.today)
}

/// The day's own, or else on today's page the latest, which may be from before midnight.
pub fn left_run<'a>(desk: &'a Desk) -> Option<(Day, &'a LeftRun)> {
    let mut runs = records(desk).left.range(..=chosen_day(desk));
    let (&left_on, run) = runs.next_back()?;
    (left_on == chosen_day(desk) || chosen_day(desk) == desk.today).then_some((left_on, run))
}

pub fn open_front(desk: &Desk) -> Vec<Action> {
    let resumes = left_run(desk).is_some_and(|(left_on, _)| left_on == chosen_day(desk));
    let focus = if resumes { "Continue" } else { "Start" };
    vec![Action::Open(FRONT), Action::Focus(focus.into())]
}

/// Such as "25 Dec · Hard · 2 players · room 3 · 4:12".
pub fn describe(day: Day, left: &LeftRun) -> String {
    left.bookmark.aid.marked(format_args!(
        "{} · {} · {} · room {} · {}",
        day.in_short(),
        left.difficulty.title(),
        left.party,
        left.bookmark.trail.visited.len(),
        as_clock(left.bookmark.ticks)
    ))
}
