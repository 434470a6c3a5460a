//! The level tools' names and keys.

use super::section::Axis;
use super::tool::Nib;
use fyrox::gui::message::{KeyCode, KeyboardModifiers};
use rules::grid::Cell;

/// How far an arrow key moves a section with Shift, in tiles.
const LONG_NUDGE: i32 = 5;

/// What a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Select,
    Erase,
    Link,
    Wall,
    Floor,
    /// The prefab that was last in hand.
    Place,
    Nib(Nib),
    Pick,
    Stretch(Axis),
    Ruler,
    Edit(Edit),
}

/// What is done to a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Mirror(Axis),
    Nudge(Cell),
    SaveStamp,
    Deselect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Nothing,
    Ctrl,
    Shift,
}

const KEYS: [(Control, Held, KeyCode); 21] = {
    use {Held::*, KeyCode::*};
    [
        (Control::Select, Nothing, KeyV),
        (Control::Erase, Nothing, KeyE),
        (Control::Link, Nothing, KeyK),
        (Control::Wall, Nothing, KeyW),
        (Control::Floor, Nothing, KeyO),
        (Control::Place, Nothing, KeyP),
        (Control::Nib(Nib::Brush), Nothing, KeyB),
        (Control::Nib(Nib::Line), Nothing, KeyL),
        (Control::Nib(Nib::Fill), Nothing, KeyG),
        (Control::Pick, Nothing, KeyI),
        (Control::Stretch(Axis::Across), Nothing, KeyC),
        (Control::Stretch(Axis::Up), Nothing, KeyR),
        (Control::Ruler, Nothing, KeyM),
        (Control::Edit(Edit::Cut), Ctrl, KeyX),
        (Control::Edit(Edit::Copy), Ctrl, KeyC),
        (Control::Edit(Edit::Paste), Ctrl, KeyV),
        (Control::Edit(Edit::Duplicate), Ctrl, KeyD),
        (Control::Edit(Edit::Delete), Nothing, Delete),
        (Control::Edit(Edit::Mirror(Axis::Across)), Nothing, KeyH),
        (Control::Edit(Edit::Mirror(Axis::Up)), Shift, KeyH),
        (Control::Edit(Edit::SaveStamp), Nothing, KeyT),
    ]
};

impl Control {
    pub fn of_key(key: KeyCode, modifiers: KeyboardModifiers) -> Option<Self> {
        let held = match (modifiers.control, modifiers.shift) {
            _ if modifiers.alt || modifiers.system => return None,
            (true, true) => return None,
            (true, false) => Held::Ctrl,
            (false, true) => Held::Shift,
            (false, false) => Held::Nothing,
        };
        let step = if held == Held::Shift { LONG_NUDGE } else { 1 };
        let nudge = |x, y| Some(Self::Edit(Edit::Nudge(Cell { x, y })));
        match key {
            KeyCode::ArrowLeft => nudge(-step, 0),
            KeyCode::ArrowRight => nudge(step, 0),
            KeyCode::ArrowUp => nudge(0, step),
            KeyCode::ArrowDown => nudge(0, -step),
            _ => (KEYS.iter().find(|it| (it.1, it.2) == (held, key))).map(|it| it.0),
        }
    }

    /// `help` with the key after it.
    pub fn tooltip(self, help: &str) -> String {
        let Some((_, held, key)) = KEYS.iter().find(|it| it.0 == self) else {
            return help.into();
        };
        let held = match held {
            Held::Nothing => "",
            Held::Ctrl => "Ctrl+",
            Held::Shift => "Shift+",
        };
        let key = format!("{key:?}");
        format!("{help} ({held}{})", key.trim_start_matches("Key"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_does_what_its_tooltip_is_on() {
        for (control, held, key) in KEYS {
            let modifiers = KeyboardModifiers {
                control: held == Held::Ctrl,
                shift: held == Held::Shift,
                ..Default::default()
            };
            assert_eq!(Control::of_key(key, modifiers), Some(control));
        }
        assert_eq!(Control::Edit(Edit::Cut).tooltip("Cut"), "Cut (Ctrl+X)");
        assert_eq!(Control::of_key(KeyCode::KeyZ, Default::default()), None);
    }
}
