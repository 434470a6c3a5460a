//! The form in which a player enters a server's address and a name.

use crate::app::{App, Screen};
use crate::ui::{Menu, Panel};
use fyrox::core::{log::Log, math::Rect};
use fyrox::event::KeyEvent;
use fyrox::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use rules::leaderboard::{LONGEST_NAME, Order};
use serde::{Deserialize, Serialize};

pub const PANEL: &str = "data/ui/connect.ui";

/// Holds the buttons `Key1`, `Key2` and so on. Each writes what its label says.
const KEYBOARD: &str = "Keyboard";
/// In characters.
const LONGEST_ADDRESS: usize = 200;
/// A field shows the end of its text.
const SHOWN: usize = 44;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    address: String,
    name: String,
    is_waiting: bool,
    trouble: String,
    /// The field that the keys on the screen write in.
    caret: Field,
    is_shifted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Field {
    #[default]
    Address,
    Name,
}

impl Field {
    const ALL: [Self; 2] = [Self::Address, Self::Name];

    fn of_button(button: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|field| format!("{field:?}") == button)
    }
}

impl Form {
    pub fn fail(&mut self, reason: String) {
        Log::info(format!("Not connected: {reason}"));
        (self.is_waiting, self.trouble) = (false, reason);
    }

    /// Gives whether the button is a field.
    pub fn put_caret(&mut self, button: &str) -> bool {
        Field::of_button(button)
            .map(|field| self.caret = field)
            .is_some()
    }

    /// The one with the caret, and its limit.
    fn field(&mut self) -> (&mut String, usize) {
        match self.caret {
            Field::Address => (&mut self.address, LONGEST_ADDRESS),
            Field::Name => (&mut self.name, LONGEST_NAME),
        }
    }

    fn write(&mut self, typed: &str) {
        let (text, longest) = self.field();
        let room = longest.saturating_sub(text.chars().count());
        text.extend(typed.chars().filter(|it| !it.is_control()).take(room));
    }
}

impl App<'_, '_, '_> {
    pub fn open_form(&mut self) {
        let form = &mut self.state.form;
        if let Some(account) = &self.services.post.account {
            (form.address, form.name) = (account.address.clone(), account.name.to_string());
        }
        (form.is_waiting, form.trouble) = (false, String::new());
        form.caret = Field::Address;
        self.show(Screen::Connect);
        self.state.menu = Menu::focused_on("Address");
    }

    pub fn show_form(&self, panel: &mut Panel) {
        let form = &self.state.form;
        let caret = self.state.menu.chosen().and_then(Field::of_button);
        for (field, text) in Field::ALL.into_iter().zip([&form.address, &form.name]) {
            let has_focus = caret.unwrap_or(form.caret) == field;
            let composing = &self.services.window.input_method.composing;
            let text = text.clone() + if has_focus { composing } else { "" };
            let end: String = text
                .chars()
                .skip(text.chars().count().saturating_sub(SHOWN))
                .collect();
            panel.set_text(
                &format!("{field:?}/Label"),
                end + if has_focus { "_" } else { "" },
            );
        }
        for label in (1..=panel.child_count(KEYBOARD)).map(|number| format!("Key{number}/Label")) {
            let sign = panel.text(&label).unwrap_or_default();
            panel.set_text(
                &label,
                if form.is_shifted {
                    sign.to_uppercase()
                } else {
                    sign.to_lowercase()
                },
            );
        }
        panel.set_visible("Waiting", form.is_waiting);
        panel.set_text("Trouble", &form.trouble);
        panel.set_enabled("Connect", !form.is_waiting);
        panel.set_enabled("Disconnect", self.services.post.account.is_some());
    }

    /// Where on the canvas the field is that typing would write in.
    pub fn focused_field(&self) -> Option<Rect<f32>> {
        let focus = (self.state.menu.chosen()).filter(|_| self.state.screen == Screen::Connect)?;
        Field::of_button(focus)?;
        self.services.panels.get(PANEL)?.bounds(focus)
    }

    /// What an input method has composed.
    pub fn write_in_form(&mut self, text: &str) {
        let focus = (self.state.menu.chosen()).filter(|_| self.state.screen == Screen::Connect);
        if focus.is_some_and(|button| self.state.form.put_caret(button)) {
            self.state.form.write(text);
        }
    }

    /// Gives whether the key wrote in a field, and so means nothing else.
    pub fn type_in_form(&mut self, event: &KeyEvent) -> bool {
        let focus = (self.state.menu.chosen()).filter(|_| self.state.screen == Screen::Connect);
        let Some(field) = focus
            .and_then(Field::of_button)
            .filter(|_| event.state.is_pressed())
        else {
            return false;
        };
        let is_v = event.physical_key == PhysicalKey::Code(KeyCode::KeyV);
        let typed = match &event.logical_key {
            _ if self.state.controls.holds_shortcut_key() => {
                let panel = self.services.panels.get(PANEL).filter(|_| is_v);
                panel.and_then(Panel::paste).unwrap_or_default()
            }
            Key::Named(NamedKey::Backspace) => {
                self.state.form.caret = field;
                self.state.form.field().0.pop();
                String::new()
            }
            Key::Character(_) | Key::Named(NamedKey::Space) => {
                event.text.as_deref().unwrap_or_default().into()
            }
            _ => return false,
        };
        self.state.form.caret = field;
        self.state.form.write(&typed);
        true
    }

    pub fn press_form(&mut self, button: &str) {
        let form = &mut self.state.form;
        match button {
            _ if form.put_caret(button) && !self.state.controls.device().is_keys() => {
                self.state.menu = Menu::focused_on("Key1");
            }
            "Shift" => form.is_shifted ^= true,
            "Space" => form.write(" "),
            "Erase" => _ = form.field().0.pop(),
            _ if button.starts_with("Key") => {
                let panel = self.services.panels.get(PANEL);
                form.write(
                    &panel
                        .and_then(|it| it.text(&format!("{button}/Label")))
                        .unwrap_or_default(),
                );
            }
            "Address" => self.state.menu = Menu::focused_on("Name"),
            "Name" => self.state.menu = Menu::focused_on("Connect"),
            "Connect" => {
                (form.is_waiting, form.trouble) = (true, String::new());
                let (address, name) = (form.address.clone(), form.name.clone());
                self.services.post.order(Order::Connect { address, name });
            }
            "Disconnect" => self.services.post.order(Order::Disconnect),
            "Home" => self.show(Screen::Standings),
            _ => {}
        }
    }
}
