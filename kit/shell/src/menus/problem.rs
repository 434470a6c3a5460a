//! The screen that says what has gone wrong.

use crate::screen::Screen;
use pixel::ui::Panel;
use sim::panics::Panic;

pub const PANEL: &str = "data/ui/problem.ui";

/// The screen for a panic that has come while `screen` was on show.
pub fn of_panic(panic: &Panic, screen: &Screen) -> Screen {
    let culprit = (panic.culprit.as_ref()).map(|it| format!("It was in {it}. "));
    let advice = "Mend it and save, and the game goes on from here.";
    let text = format!("{panic}\n\n{}{advice}", culprit.unwrap_or_default());
    match screen {
        Screen::Panicked(_, back) => Screen::Panicked(text, back.clone()),
        back => Screen::Panicked(text, back.clone().into()),
    }
}

/// A problem has the heading that is in the file, so the panel must be a fresh one after a panic.
pub fn show(panel: &mut Panel, screen: &Screen) {
    if let Screen::Panicked(..) = screen {
        panel.set_text("Heading", "A script panicked");
    }
    if let Screen::Problem(text) | Screen::Panicked(text, _) = screen {
        panel.set_text("Problem", text);
    }
}
