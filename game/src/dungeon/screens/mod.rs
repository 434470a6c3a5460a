//! Everything round a run: joining, the calendar, the shelf, the HUD and the results. The widgets
//! are found by their names in the `.ui` files.

mod advice;
mod attempt;
mod calendar;
mod front;
mod hud;
mod keys;
mod map;
mod pause;
mod results;
mod shelf;

pub(super) use map::name as room_name;

use crate::mode::Showing;
use crate::pages::{Action, Actions, Desk, Pages};
use crate::scripts::prelude::*;
use crate::ui::Panel;
use attempt::Attempt;
use rules::day::Day;
use rules::dungeon::{PartySize, records};
use rules::input::Seat;
use rules::leaderboard::BoardId;
use rules::run::{Aid, Setup};
use rules::save::Change;
use serde::{Deserialize, Serialize};

pub const FRONT: &str = "data/ui/dungeon/front.ui";
pub const CALENDAR: &str = "data/ui/dungeon/calendar.ui";
pub const SHELF: &str = "data/ui/dungeon/shelf.ui";
/// Asks before a new run takes the place of one that was left.
pub const REPLACE: &str = "data/ui/dungeon/replace.ui";
pub const HUD: &str = "data/ui/dungeon/hud.ui";
pub const PAUSE: &str = "data/ui/dungeon/pause.ui";
pub const RESULTS: &str = "data/ui/dungeon/results.ui";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Notes {
    /// The day picked in the calendar. `None` is today, whichever day that has become.
    day: Option<Day>,
    /// Any day of the calendar's month.
    month: Option<Day>,
    shelf_page: usize,
    /// The run that would take a left one's place, and whether the player has agreed to that.
    asked: Option<Setup>,
    may_replace: bool,
    /// `None` in a run that leaves no record.
    attempt: Option<Attempt>,
}

impl Notes {
    fn of(desk: &Desk) -> Self {
        desk.notes.read()
    }

    fn change(desk: &Desk, change: impl FnOnce(&mut Self)) {
        let mut notes = Self::of(desk);
        change(&mut notes);
        desk.notes.write(&notes);
    }
}

pub(super) struct Screens;

impl Pages for Screens {
    fn files(&self) -> &'static [&'static str] {
        &[FRONT, CALENDAR, SHELF, REPLACE]
    }

    fn pause(&self) -> Option<&'static str> {
        Some(PAUSE)
    }

    fn is_lobby(&self, file: &str) -> bool {
        file == FRONT
    }

    fn open(&self, desk: &Desk) -> Actions {
        Ok(front::open(desk))
    }

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult {
        match (panel.file(), &desk.showing) {
            (FRONT, _) => front::show(panel, desk),
            (CALENDAR, _) => calendar::show(panel, desk),
            (SHELF, _) => shelf::show(panel, desk),
            (REPLACE, _) => attempt::show_question(panel, desk),
            (HUD, Some(showing)) => hud::show(panel, desk, showing)?,
            (PAUSE, Some(showing)) => pause::show(panel, desk, showing),
            (RESULTS, Some(showing)) => results::show(panel, desk, showing),
            _ => {}
        }
        Ok(())
    }

    fn press(&self, file: &str, button: &str, desk: &Desk) -> Option<Vec<Action>> {
        match (file, button, &desk.showing) {
            (FRONT, ..) => front::press(button, desk),
            (RESULTS, "Home", _) => {
                Notes::change(desk, |notes| notes.day = None);
                Some(front::open(desk))
            }
            (_, "Home", _) => Some(front::open(desk)),
            (CALENDAR, ..) => calendar::press(button, desk),
            (SHELF, ..) => shelf::press(button, desk),
            (REPLACE, ..) => attempt::answer(button, desk),
            (_, "Again" | "Retry", Some(showing)) => {
                let mut setup = showing.run.setup().clone();
                setup.loadout.dungeon.party = party(desk);
                setup.loadout.dungeon.resume = None;
                Some(vec![Action::Play(setup)])
            }
            (RESULTS, "Standings", Some(showing)) => {
                let Setup { seed, loadout } = showing.run.setup();
                Some(vec![Action::Standings(BoardId {
                    day: Day::of_seed(*seed).unwrap_or(desk.today).min(desk.today),
                    difficulty: loadout.dungeon.difficulty,
                    players: loadout.dungeon.party,
                })])
            }
            (RESULTS, "Copy", Some(showing)) => {
                Some(vec![Action::Copy(results::line(desk, showing)?)])
            }
            (PAUSE, ..) => pause::press(button),
            _ => None,
        }
    }

    fn begin(&self, desk: &Desk) -> Actions {
        attempt::begin(desk, desk.run()?)
    }

    fn follow(&self, desk: &Desk) -> Actions {
        attempt::follow(desk, desk.run()?)
    }

    fn end(&self, desk: &Desk) -> Actions {
        attempt::end(desk, desk.run()?)
    }
}

fn keep(change: records::Change) -> Action {
    Action::Save(Change::Dungeon(change))
}

/// With nobody seated, whoever presses Play goes in alone.
fn party(desk: &Desk) -> PartySize {
    PartySize::try_from(desk.seating.players() as u8).unwrap_or_default()
}

/// Each seat with its number, which is how players and the widgets' names count them.
fn seats() -> impl Iterator<Item = (usize, Seat)> {
    (1..).zip(Seat::ALL)
}

/// The seat of a button such as `Leave2`.
fn seat_of(button: &str, prefix: &str) -> Option<Seat> {
    let number: usize = button.strip_prefix(prefix)?.parse().ok()?;
    Seat::ALL.get(number.checked_sub(1)?).copied()
}

/// An assisted figure gets a star, which its page explains where its `Legend` is shown.
fn starred(aid: Aid, figure: impl std::fmt::Display) -> String {
    format!("{figure}{}", aid.pick("", "*"))
}

/// The longer of the two kinds of streak, the unaided one if they are equal.
fn longer(streak: impl Fn(Aid) -> usize) -> (Aid, usize) {
    let is_aided = streak(Aid::Assisted) > streak(Aid::Unaided);
    let aid = if is_aided {
        Aid::Assisted
    } else {
        Aid::Unaided
    };
    (aid, streak(aid))
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The date of a run's dungeon, or else its seed.
fn date(showing: &Showing, write: fn(Day) -> String) -> String {
    let seed = showing.run.setup().seed;
    Day::of_seed(seed).map_or_else(|| format!("Seed {}", seed.0), write)
}
