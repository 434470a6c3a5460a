//! Asking the system for the keyboard's layout. The window library tells what a key writes only
//! once it is pressed, and a prompt must name it before that.

#[cfg(not(target_family = "wasm"))]
mod scancodes;
#[cfg_attr(target_family = "wasm", path = "web.rs")]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use fyrox::core::log::Log;
use fyrox::event::WindowEvent;
use fyrox::keyboard::KeyCode;
use fyrox::window::Window;
use rules::options::{Hand, Key, KeyLayout, OptionsFile};
#[cfg(not(target_family = "wasm"))]
use scancodes::layout_from;

pub fn key_at(place: KeyCode) -> Option<Key> {
    Key::of_code(&format!("{place:?}"))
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
        #[cfg(not(target_family = "wasm"))]
        WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !event.repeat => {
            if let Some((key, sign)) = scancodes::written(event)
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
