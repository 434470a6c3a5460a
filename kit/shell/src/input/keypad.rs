//! Typing a number on a page that has a button for each digit.

use fyrox::keyboard::{Key, NamedKey, PhysicalKey};

/// The button that a key stands for. The top row gives digits on every layout.
pub fn button_of(meaning: &Key, place: PhysicalKey) -> Option<String> {
    match (meaning, place) {
        (Key::Named(NamedKey::Backspace), _) => Some("Erase".into()),
        (Key::Character(sign), _) if matches!(sign.as_bytes(), [b'0'..=b'9']) => {
            Some(format!("Digit{sign}"))
        }
        (_, PhysicalKey::Code(key)) => {
            Some(format!("{key:?}")).filter(|name| name.starts_with("Digit"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::keyboard::KeyCode;

    #[test]
    fn digits_come_from_the_number_pad_and_from_the_top_row_of_any_layout() {
        let typed =
            |sign: &str, key| button_of(&Key::Character(sign.into()), PhysicalKey::Code(key));
        assert_eq!(typed("7", KeyCode::Numpad7).as_deref(), Some("Digit7"));
        assert_eq!(typed("é", KeyCode::Digit2).as_deref(), Some("Digit2"));
        assert_eq!(typed("w", KeyCode::KeyW), None);
    }
}
