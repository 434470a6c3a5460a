//! The form in which a player enters a name, and a server's address unless the game came with one.

use super::post::Post;
use crate::browser::browser;
use crate::request::Request;
use crate::screen::Screen;
use fyrox::core::{log::Log, math::Rect};
use fyrox::event::KeyEvent;
use fyrox::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use pixel::ui::Panel;
use rules::leaderboard::{LONGEST_NAME, Order};
use rules::seating::Device;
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

    fn question(self) -> String {
        match self {
            Self::Address => "The leaderboard's address:".into(),
            Self::Name => {
                format!("Your name on the leaderboard, in up to {LONGEST_NAME} characters:")
            }
        }
    }
}

impl Form {
    pub fn fail(&mut self, reason: String) {
        Log::info(format!("Not connected: {reason}"));
        (self.is_waiting, self.trouble) = (false, reason);
    }

    /// Gives whether the button is a field. A finger brings up the phone's own keyboard.
    pub fn click(&mut self, button: &str, device: Device) -> bool {
        let is_field = self.put_caret(button);
        if is_field && device == Device::Touch {
            self.ask_the_browser();
        }
        is_field
    }

    /// For the whole field. A page can neither read the clipboard nor raise a keyboard by itself.
    fn ask_the_browser(&mut self) {
        let question = self.caret.question();
        if let Some(answer) = browser().and_then(|it| it.ask_for_text(&question, self.field().0)) {
            self.replace(&answer);
        }
    }

    fn replace(&mut self, text: &str) {
        Log::info(format!("Entered: {:?}", self.caret));
        self.field().0.clear();
        self.write(text.trim());
    }

    /// Gives whether the button is a field.
    fn put_caret(&mut self, button: &str) -> bool {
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

    pub fn open(&mut self, post: &Post) -> Vec<Request> {
        if let Some(account) = &post.account {
            (self.address, self.name) = (account.address.clone(), account.name.to_string());
        }
        (self.is_waiting, self.trouble) = (false, String::new());
        self.caret = match post.host {
            Some(_) => Field::Name,
            None => Field::Address,
        };
        Request::show_at(Screen::Connect, &format!("{:?}", self.caret))
    }

    /// `composing` is what an input method has not confirmed yet.
    pub fn show(&self, panel: &mut Panel, focus: Option<&str>, composing: &str, post: &Post) {
        let caret = focus.and_then(Field::of_button);
        for (field, text) in Field::ALL.into_iter().zip([&self.address, &self.name]) {
            let has_focus = caret.unwrap_or(self.caret) == field;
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
                if self.is_shifted {
                    sign.to_uppercase()
                } else {
                    sign.to_lowercase()
                },
            );
        }
        panel.set_visible("Waiting", self.is_waiting);
        panel.set_text("Trouble", &self.trouble);
        panel.set_enabled("Connect", !self.is_waiting);
        panel.set_enabled("Disconnect", post.account.is_some());
        let has_host = post.host.is_some();
        for name in ["Blurb", "AddressWords", "Address"] {
            panel.set_visible(name, !has_host);
        }
        panel.set_visible("HostBlurb", has_host);
        if has_host {
            let label = if post.is_guest() { "Join" } else { "Rename" };
            panel.set_text("Connect/Label", label);
            panel.set_text("Disconnect/Label", "Stop posting");
        }
    }

    /// What an input method has composed.
    pub fn commit(&mut self, focus: &str, text: &str) {
        if self.put_caret(focus) {
            self.write(text);
        }
    }

    /// Gives whether the key wrote in a field, and so means nothing else.
    pub fn type_in(
        &mut self,
        focus: &str,
        event: &KeyEvent,
        is_shortcut: bool,
        panel: Option<&Panel>,
    ) -> bool {
        let Some(field) = Field::of_button(focus).filter(|_| event.state.is_pressed()) else {
            return false;
        };
        let is_v = event.physical_key == PhysicalKey::Code(KeyCode::KeyV);
        let typed = match &event.logical_key {
            _ if is_shortcut && is_v && browser().is_some() => {
                self.caret = field;
                self.ask_the_browser();
                String::new()
            }
            _ if is_shortcut => (panel.filter(|_| is_v).and_then(Panel::paste)).unwrap_or_default(),
            Key::Named(NamedKey::Backspace) => {
                self.caret = field;
                self.field().0.pop();
                String::new()
            }
            Key::Character(_) | Key::Named(NamedKey::Space) => {
                event.text.as_deref().unwrap_or_default().into()
            }
            _ => return false,
        };
        self.caret = field;
        self.write(&typed);
        true
    }

    pub fn press(
        &mut self,
        button: &str,
        device: Device,
        panel: Option<&Panel>,
    ) -> Option<Request> {
        match button {
            _ if self.put_caret(button) && !device.is_keys() => {
                return Some(Request::focus("Key1"));
            }
            "Shift" => self.is_shifted ^= true,
            "Space" => self.write(" "),
            "Erase" => _ = self.field().0.pop(),
            _ if button.starts_with("Key") => self.write(&panel?.text(&format!("{button}/Label"))?),
            "Address" => return Some(Request::focus("Name")),
            "Name" => return Some(Request::focus("Connect")),
            "Connect" => {
                (self.is_waiting, self.trouble) = (true, String::new());
                let (address, name) = (self.address.clone(), self.name.clone());
                return Some(Request::Leaderboard(Order::Connect { address, name }));
            }
            "Disconnect" => return Some(Request::Leaderboard(Order::Disconnect)),
            "Home" => return Some(Request::Show(Screen::Standings)),
            _ => {}
        }
        None
    }
}

/// Where on the canvas the field is that typing would write in.
pub fn field_bounds(panel: &Panel, focus: &str) -> Option<Rect<f32>> {
    Field::of_button(focus).and_then(|_| panel.bounds(focus))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_a_host_the_form_takes_only_a_name_which_a_browsers_answer_replaces() {
        let (mut form, mut post) = (Form::default(), Post::default());
        form.open(&post);
        assert_eq!(form.caret, Field::Address);
        post.host = Some("https://example.org".into());
        form.open(&post);
        form.write("Mo");
        form.replace(" Zoë of the very long name\n");
        let request = form.press("Connect", Device::LeftKeys, None);
        assert!(matches!(
            request,
            Some(Request::Leaderboard(Order::Connect { address, name }))
                if address.is_empty() && name == "Zoë of the very long"
        ));
    }
}
