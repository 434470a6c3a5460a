//! Keys as a desktop's system knows them.

use super::key_at;
use fyrox::event::KeyEvent;
use fyrox::keyboard::{self, PhysicalKey};
use fyrox::platform::modifier_supplement::KeyEventExtModifierSupplement;
use fyrox::platform::scancode::PhysicalKeyExtScancode;
use rules::options::{Key, KeyLayout};
use std::ops::Range;

/// On every system, the keys that write are among these.
const SCANCODES: Range<u32> = 0..128;

fn key_of(place: PhysicalKey) -> Option<Key> {
    match place {
        PhysicalKey::Code(place) => key_at(place),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// `sign_of` gives the code point that a scancode writes with no modifier held, or 0.
pub fn layout_from(sign_of: impl Fn(u32) -> u32) -> KeyLayout {
    let entry = |scancode| {
        let key = key_of(PhysicalKey::from_scancode(scancode))?;
        let sign = char::from_u32(sign_of(scancode)).filter(|sign| !sign.is_control())?;
        Some((key, sign))
    };
    SCANCODES.filter_map(entry).collect()
}

pub fn written(event: &KeyEvent) -> Option<(Key, char)> {
    match event.key_without_modifiers() {
        keyboard::Key::Character(text) => Some((key_of(event.physical_key)?, text.chars().next()?)),
        _ => None,
    }
}
