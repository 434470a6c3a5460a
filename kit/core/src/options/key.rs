//! The keys that can be bound. Each goes by its place, and in the file by a US keyboard's name for it.

/// Escape and F11 are left out, because they always pause and switch to full screen.
const NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Up Down Left Right Space Enter Tab Backspace Insert Delete Home End PageUp PageDown \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock \
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote \
    Comma Period Slash F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12 \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(&'static str);

impl Key {
    /// In capitals or not.
    pub fn named(name: &str) -> Option<Self> {
        let mut names = NAMES.split(' ');
        names.find(|it| it.eq_ignore_ascii_case(name)).map(Self)
    }

    /// From the W3C's name for a place, such as `KeyW` or `ArrowUp`.
    pub fn of_code(code: &str) -> Option<Self> {
        let kinds = ["Key", "Digit", "Arrow"].into_iter();
        let short = kinds.filter_map(|kind| code.strip_prefix(kind)).next();
        Self::named(short.unwrap_or(code))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether what is printed on it differs between layouts. The digits are on every one.
    pub(super) fn follows_layout(self) -> bool {
        const SIGNS: &str = "Backquote Minus Equal BracketLeft BracketRight Backslash \
            IntlBackslash Semicolon Quote Comma Period Slash";
        matches!(self.0.as_bytes(), [b'A'..=b'Z']) || SIGNS.split(' ').any(|name| name == self.0)
    }

    /// On a US keyboard.
    pub(super) fn label(self) -> String {
        let label = match self.0 {
            "ShiftLeft" => "L Shift",
            "ShiftRight" => "R Shift",
            "ControlLeft" => "L Ctrl",
            "ControlRight" => "R Ctrl",
            "AltLeft" => "L Alt",
            "AltRight" => "R Alt",
            "CapsLock" => "Caps",
            "Backspace" => "Bksp",
            "PageUp" => "Pg Up",
            "PageDown" => "Pg Dn",
            "Backquote" => "`",
            "Minus" => "-",
            "Equal" => "=",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Backslash" => "\\",
            "IntlBackslash" => "<",
            "NumpadAdd" => "Num +",
            "NumpadSubtract" => "Num -",
            "NumpadMultiply" => "Num *",
            "NumpadDivide" => "Num /",
            "NumpadDecimal" => "Num .",
            "NumpadEnter" => "Num Ent",
            "Semicolon" => ";",
            "Quote" => "'",
            name => name,
        };
        label.replace("Numpad", "Num ")
    }
}
