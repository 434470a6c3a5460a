//! The colours that the board speaks in.

use pixel::ui::Panel;
use serde::{Deserialize, Serialize};

/// Each is the name of a hidden widget, whose foreground colour it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Gold,
    Strong,
}

pub type Remark = (Tone, String);

/// Fills in the plate `<name>Plate` and the text `<name>Text` on it.
pub fn say(panel: &mut Panel, name: &str, tone: Tone, text: &str) {
    panel.set_prompt(&format!("{name}Text"), text);
    for part in ["Plate", "Text"] {
        panel.colour_like(&format!("{name}{part}"), &format!("{tone:?}"));
    }
}
