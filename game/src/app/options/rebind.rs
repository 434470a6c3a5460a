//! The table of keys and buttons, and binding another.

use crate::app::App;
use crate::app::input::commands::Command;
use crate::app::input::controls::Press;
use crate::ui::{MenuInput, Panel};
use crate::view::MenuSound;
use fyrox::core::log::Log;
use rules::options::{Bindings, Conflict, Deed, Hand};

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

    fn of_button(button: &str) -> Option<Self> {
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

impl App<'_, '_, '_> {
    pub fn show_bindings(&self, panel: &mut Panel) {
        let (bindings, capture) = (&self.options().bindings, self.services.capture);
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
        let focused = self.state.menu.focus(panel).and_then(Capture::of_button);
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

    pub fn press_bindings(&mut self, button: &str) {
        if button == "Defaults" {
            (self.services.options).change(|options| options.bindings = Bindings::default());
        }
        self.services.capture = Capture::of_button(button);
    }

    /// Gives whether a binding was waiting for the press, which then means nothing else. A press on
    /// another kind of device calls it off, so that no player is left waiting.
    pub fn offer_to_capture(&mut self, press: Press) -> bool {
        let Some(Capture { hand, deed }) = self.services.capture else {
            return false;
        };
        let is_idle = matches!(press.command, Some(Command::Menu(MenuInput::Hover(_))))
            || (press.command.is_none() && press.control.is_none());
        if is_idle {
            return true;
        }
        self.services.capture = None;
        match press.control.filter(|&control| hand.can_hold(control)) {
            Some(control) => {
                Log::info(format!(
                    "Bound: {}.{} to {}",
                    hand.name(),
                    deed.name(),
                    control.name()
                ));
                (self.services.options)
                    .change(|options| options.bindings.bind(hand, deed, [control]));
                let clashes = self.options().bindings.conflict(hand, deed).is_some();
                self.play(if clashes {
                    MenuSound::Denied
                } else {
                    MenuSound::Press
                });
            }
            None => self.play(MenuSound::Move),
        }
        true
    }
}
