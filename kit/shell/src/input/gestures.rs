//! What keys and buttons mean on a board, where letters are for spelling.

use crate::board::Gesture;
use fyrox::keyboard::{Key, KeyCode, NamedKey};
use pixel::ui::MenuInput;
use rules::seating::PadButton;

fn step(x: i32, y: i32) -> Gesture {
    Gesture::Menu(super::commands::step((x, y)))
}

/// `meaning` is what the layout makes of the key at `place`. A layout with another alphabet spells
/// as a US keyboard does.
pub fn of_key(meaning: &Key, place: KeyCode) -> Option<Gesture> {
    Some(match meaning {
        Key::Character(text) => {
            let sign = text.chars().next().filter(|sign| sign.is_alphabetic())?;
            let by_place = || format!("{place:?}").strip_prefix("Key")?.chars().next();
            Gesture::Letter(Some(sign).filter(char::is_ascii).or_else(by_place)?)
        }
        Key::Named(NamedKey::Enter | NamedKey::Space) => Gesture::Menu(MenuInput::Confirm),
        Key::Named(NamedKey::Tab) => Gesture::Menu(MenuInput::Cycle),
        Key::Named(NamedKey::ArrowRight) => step(1, 0),
        Key::Named(NamedKey::ArrowLeft) => step(-1, 0),
        Key::Named(NamedKey::ArrowUp) => step(0, 1),
        Key::Named(NamedKey::ArrowDown) => step(0, -1),
        Key::Named(NamedKey::Backspace) => Gesture::Erase,
        Key::Named(NamedKey::Delete) => Gesture::Discard,
        Key::Named(NamedKey::F2) => Gesture::Faster,
        Key::Named(NamedKey::F5) => Gesture::Swap,
        Key::Named(NamedKey::Escape | NamedKey::BrowserBack) => Gesture::Escape,
        _ => return None,
    })
}

/// Whether holding its key down makes it again and again.
pub fn repeats(gesture: Gesture) -> bool {
    matches!(gesture, Gesture::Erase | Gesture::Menu(MenuInput::Move(_)))
}

pub fn of_pad(button: PadButton) -> Option<Gesture> {
    Some(match button {
        PadButton::South => Gesture::Menu(MenuInput::Confirm),
        PadButton::East => Gesture::Erase,
        PadButton::West => Gesture::Submit,
        PadButton::North => Gesture::Swap,
        PadButton::Shoulder | PadButton::Trigger => Gesture::Faster,
        PadButton::Start => Gesture::Escape,
        _ => button.direction().map(|(x, y)| step(x, y))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_follows_the_layout_unless_that_has_another_alphabet() {
        let typed = |sign: &str, place| of_key(&Key::Character(sign.into()), place);
        assert_eq!(typed("a", KeyCode::KeyQ), Some(Gesture::Letter('a')));
        assert_eq!(typed("m", KeyCode::Semicolon), Some(Gesture::Letter('m')));
        assert_eq!(typed("ф", KeyCode::KeyA), Some(Gesture::Letter('A')));
        assert_eq!(typed("é", KeyCode::Digit2), None);
        assert_eq!(typed(",", KeyCode::KeyW), None);
    }
}
