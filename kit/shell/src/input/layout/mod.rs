//! Asking the system for the keyboard's layout. The window library tells what a key writes only
//! once it is pressed, and a prompt must name it before that.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use fyrox::core::log::Log;
use fyrox::event::{KeyEvent, WindowEvent};
use fyrox::keyboard::{self, KeyCode, PhysicalKey};
use fyrox::platform::modifier_supplement::KeyEventExtModifierSupplement;
use fyrox::platform::scancode::PhysicalKeyExtScancode;
use fyrox::window::Window;
use rules::options::{Hand, Key, KeyLayout, OptionsFile};
use std::ops::Range;

/// On every system, the keys that write are among these.
const SCANCODES: Range<u32> = 0..128;

pub fn key_at(place: KeyCode) -> Option<Key> {
    Key::of_code(&format!("{place:?}"))
}

fn key_of(place: PhysicalKey) -> Option<Key> {
    match place {
        PhysicalKey::Code(place) => key_at(place),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// `sign_of` gives the code point that a scancode writes with no modifier held, or 0.
fn layout_from(sign_of: impl Fn(u32) -> u32) -> KeyLayout {
    let entry = |scancode| {
        let key = key_of(PhysicalKey::from_scancode(scancode))?;
        let sign = char::from_u32(sign_of(scancode)).filter(|sign| !sign.is_control())?;
        Some((key, sign))
    };
    SCANCODES.filter_map(entry).collect()
}

fn written(event: &KeyEvent) -> Option<(Key, char)> {
    match event.key_without_modifiers() {
        keyboard::Key::Character(text) => Some((key_of(event.physical_key)?, text.chars().next()?)),
        _ => None,
    }
}

/// Those that may be in use, the likeliest first.
fn candidates(window: &Window) -> Vec<KeyLayout> {
    system::layouts(window).unwrap_or_default()
}

/// Asks again, and keeps the layout that it has if that may still be the one in use.
pub fn read(window: Option<&Window>, options: &mut OptionsFile) {
    let candidates = window.map(candidates).unwrap_or_default();
    if !candidates.contains(&options.options().bindings.layout) {
        adopt(candidates.into_iter().next(), options);
    }
}

/// A change of layout is not announced, so it shows in the focus coming back, or in a key.
pub fn watch(event: &WindowEvent, window: Option<&Window>, options: &mut OptionsFile) {
    match event {
        WindowEvent::Focused(true) => read(window, options),
        WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !event.repeat => {
            if let Some((key, sign)) = written(event)
                && options.options().bindings.layout.disagrees(key, sign)
            {
                let mut all = window.into_iter().flat_map(candidates);
                adopt(all.find(|layout| !layout.disagrees(key, sign)), options);
            }
        }
        _ => {}
    }
}

fn adopt(layout: Option<KeyLayout>, options: &mut OptionsFile) {
    if let Some(layout) = layout {
        options.set_layout(layout);
        let moves = options.options().bindings.moves(Hand::LeftKeys);
        Log::info(format!("Keyboard: walking is {moves}"));
    }
}
