//! Typing in a seed, on the keyboard or on the page's own keys.

use super::notes::Notes;
use super::starting;
use crate::files::SEED;
use pixel::ui::Panel;
use rules::seed::Seed;
use shell::pages::{Action, Desk};

pub fn open(desk: &Desk) -> Vec<Action> {
    Notes::change(desk, |notes| notes.typed = None);
    vec![Action::Open(SEED), Action::Focus("Digit1".into())]
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let notes = Notes::of(desk);
    panel.set_text(
        "Typed",
        notes.typed.map(|it| it.to_string()).unwrap_or_default(),
    );
    panel.set_visible("Empty", notes.typed.is_none());
    panel.set_text("Terms", notes.names(notes.ascent(desk).chosen()));
    panel.set_enabled("Erase", notes.typed.is_some());
    panel.set_enabled("Done", notes.typed.is_some());
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    let typed = Notes::of(desk).typed;
    let typed = match button {
        "Done" => return starting::as_chosen(desk, Seed(typed?)),
        "Erase" => typed.filter(|&seed| seed > 9).map(|seed| seed / 10),
        _ => {
            let digit = button.strip_prefix("Digit")?.parse().ok()?;
            // A digit that would make it more than the greatest seed is not taken.
            let longer = typed.unwrap_or(0).checked_mul(10);
            longer.and_then(|seed| seed.checked_add(digit)).or(typed)
        }
    };
    Notes::change(desk, |notes| notes.typed = typed);
    Some(Vec::new())
}
