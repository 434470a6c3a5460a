//! What several pages need.

use dungeon_rules::Loadout;
use dungeon_rules::records::{RecordChange, Records};
use rules::day::Day;
use rules::input::Seat;
use rules::party::PartySize;
use rules::run::Aid;
use rules::save::Change;
use shell::pages::{Action, Desk};
use shell::showing::Showing;

pub fn keep(change: RecordChange) -> Action {
    Action::Save(Change::of::<Records>(&change))
}

pub fn records<'a>(desk: &Desk<'a>) -> &'a Records {
    desk.save.part()
}

pub fn loadout(showing: &Showing) -> Loadout {
    Loadout::of(showing.run.setup())
}

/// With nobody seated, whoever presses Play goes in alone.
pub fn party(desk: &Desk) -> PartySize {
    PartySize::try_from(desk.seating.players() as u8).unwrap_or_default()
}

/// Each seat with its number, which is how players and the widgets' names count them.
pub fn seats() -> impl Iterator<Item = (usize, Seat)> {
    (1..).zip(Seat::ALL)
}

/// The seat of a button such as `Leave2`.
pub fn seat_of(button: &str, prefix: &str) -> Option<Seat> {
    let number: usize = button.strip_prefix(prefix)?.parse().ok()?;
    Seat::ALL.get(number.checked_sub(1)?).copied()
}

/// An assisted figure gets a star, which its page explains where its `Legend` is shown.
pub fn starred(aid: Aid, figure: impl std::fmt::Display) -> String {
    format!("{figure}{}", aid.pick("", "*"))
}

/// The longer of the two kinds of streak, the unaided one if they are equal.
pub fn longer(streak: impl Fn(Aid) -> usize) -> (Aid, usize) {
    let is_aided = streak(Aid::Assisted) > streak(Aid::Unaided);
    let aid = if is_aided {
        Aid::Assisted
    } else {
        Aid::Unaided
    };
    (aid, streak(aid))
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The date of a run's dungeon, or else its seed.
pub fn date(showing: &Showing, write: fn(Day) -> String) -> String {
    let seed = showing.run.setup().seed;
    Day::of_seed(seed).map_or_else(|| format!("Seed {}", seed.0), write)
}
