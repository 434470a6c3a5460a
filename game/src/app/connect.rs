//! The form in which a player enters a server's address and a name.

use super::{App, Screen};
use crate::ui::{Menu, Panel};
use fyrox::core::log::Log;
use fyrox::event::KeyEvent;
use fyrox::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use rules::leaderboard::{LONGEST_NAME, Order};
use serde::{Deserialize, Serialize};

pub const PANEL: &str = "data/ui/connect.ui";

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
}

impl Form {
    pub fn fail(&mut self, reason: String) {
        Log::info(format!("Not connected: {reason}"));
        (self.is_waiting, self.trouble) = (false, reason);
    }

    /// With its limit.
    fn field(&mut self, button: &str) -> Option<(&mut String, usize)> {
        match button {
            "Address" => Some((&mut self.address, LONGEST_ADDRESS)),
            "Name" => Some((&mut self.name, LONGEST_NAME)),
            _ => None,
        }
    }
}

pub fn is_field(button: &str) -> bool {
    Form::default().field(button).is_some()
}

impl App<'_, '_, '_> {
    pub(super) fn open_form(&mut self) {
        let form = &mut self.state.form;
        if let Some(account) = &self.services.post.account {
            (form.address, form.name) = (account.address.clone(), account.name.to_string());
        }
        (form.is_waiting, form.trouble) = (false, String::new());
        self.show(Screen::Connect);
        self.state.menu = Menu::focused_on("Address");
    }

    pub(super) fn show_form(&self, panel: &mut Panel) {
        let form = &self.state.form;
        for (button, text) in [("Address", &form.address), ("Name", &form.name)] {
            let has_focus = self.state.menu.chosen() == Some(button);
            let end: String = text.chars().skip(text.chars().count().saturating_sub(SHOWN)).collect();
            panel.set_text(&format!("{button}/Label"), end + if has_focus { "_" } else { "" });
        }
        panel.set_visible("Waiting", form.is_waiting);
        panel.set_text("Trouble", &form.trouble);
        panel.set_enabled("Connect", !form.is_waiting);
        panel.set_enabled("Disconnect", self.services.post.account.is_some());
    }

    /// Gives whether the key wrote in a field, and so means nothing else.
    pub(super) fn type_in_form(&mut self, event: &KeyEvent) -> bool {
        let focus = (self.state.menu.chosen()).filter(|_| self.state.screen == Screen::Connect);
        let field = focus.and_then(|button| self.state.form.field(button));
        let Some((text, longest)) = field.filter(|_| event.state.is_pressed()) else {
            return false;
        };
        let is_v = event.physical_key == PhysicalKey::Code(KeyCode::KeyV);
        let typed = match &event.logical_key {
            _ if self.state.controls.holds_shortcut_key() => {
                let panel = self.services.panels.get(PANEL).filter(|_| is_v);
                panel.and_then(Panel::paste).unwrap_or_default()
            }
            Key::Named(NamedKey::Backspace) => {
                text.pop();
                String::new()
            }
            Key::Character(_) | Key::Named(NamedKey::Space) => event.text.as_deref().unwrap_or_default().into(),
            _ => return false,
        };
        let room = longest.saturating_sub(text.chars().count());
        text.extend(typed.chars().filter(|it| !it.is_control()).take(room));
        true
    }

    pub(super) fn press_form(&mut self, button: &str) {
        let form = &mut self.state.form;
        match button {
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
