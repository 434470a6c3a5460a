//! The table of keys and buttons, and binding another.

use crate::input::commands::Command;
use crate::input::controls::Press;
use crate::request::{ForProfile, Request};
use pixel::ui::{MenuInput, Panel};
use pixel::view::MenuSound;
use rules::options::{Bindings, Conflict, Deed, Hand};

/// The binding that waits for a key or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    hand: Hand,
    deed: Deed,
}

impl Capture {
    fn all() -> impl Iterator<Item = Self> {
        let of_hand = |hand| Deed::ALL.map(|deed| Self { hand, deed });
        Hand::ALL.into_iter().flat_map(of_hand)
    }

    /// Such as `PadJump`.
    fn button(self) -> String {
        format!("{:?}{:?}", self.hand, self.deed)
    }

    pub fn of_button(button: &str) -> Option<Self> {
        Self::all().find(|it| it.button() == button)
    }

    fn conflict(self, bindings: &Bindings) -> Option<(Self, Conflict)> {
        Some((self, bindings.conflict(self.hand, self.deed)?))
    }

    fn wording(self, bindings: &Bindings) -> String {
        match bindings.of(self.hand, self.deed) {
            _ if !self.hand.can_bind(self.deed) && self.deed != Deed::Pause => {
                "Stick or cross".into()
            }
            [] => bindings.label(self.hand, self.deed).unwrap_or("-".into()),
            some => Vec::from_iter(some.iter().map(|&it| bindings.label_of(it))).join(", "),
        }
    }
}

pub fn show(panel: &mut Panel, focus: Option<&str>, bindings: &Bindings, capture: Option<Capture>) {
    for cell in Capture::all() {
        let button = cell.button();
        let words = if capture == Some(cell) {
            "…".into()
        } else {
            cell.wording(bindings)
        };
        panel.set_text(&format!("{button}/Label"), words);
        panel.set_visible(
            &format!("{button}/Conflict"),
            cell.conflict(bindings).is_some(),
        );
        panel.set_enabled(&button, cell.hand.can_bind(cell.deed));
    }
    let focused = focus.and_then(Capture::of_button);
    let conflict = (focused.into_iter().chain(Capture::all()))
        .find_map(|cell| cell.conflict(bindings))
        .filter(|_| capture.is_none());
    let wants_pad = capture.map(|it| it.hand == Hand::Pad);
    panel.set_visible("AskKey", wants_pad == Some(false));
    panel.set_visible("AskButton", wants_pad == Some(true));
    panel.set_visible("Help", capture.is_none() && conflict.is_none());
    panel.set_visible("Clash", conflict.is_some());
    if let Some((cell, other)) = conflict {
        let title = |deed| panel.text(&format!("{deed:?}Title")).unwrap_or_default();
        let (control, own) = (bindings.label_of(other.control), title(cell.deed));
        let words = match cell.deed == other.deed {
            true => format!("Conflict: {control} is {own} for both halves of the keyboard."),
            false => format!(
                "Conflict: {control} is both {own} and {}.",
                title(other.deed)
            ),
        };
        panel.set_text("Clash", words);
    }
}

/// `Some` if a binding was waiting for the press, which then means nothing else. A press on another
/// kind of device calls it off, so that no player is left waiting.
pub fn offer(capture: &mut Option<Capture>, press: Press) -> Option<Vec<Request>> {
    let Capture { hand, deed } = (*capture)?;
    let is_idle = matches!(press.command, Some(Command::Menu(MenuInput::Hover(_))))
        || (press.command.is_none() && press.control.is_none());
    if is_idle {
        return Some(Vec::new());
    }
    *capture = None;
    Some(vec![
        match press.control.filter(|&control| hand.can_hold(control)) {
            Some(control) => Request::Profile(ForProfile::Bind(hand, deed, control)),
            None => Request::Sound(MenuSound::Move),
        },
    ])
}
