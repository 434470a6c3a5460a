//! Listening to gamepads, on a thread of its own and outside the reloaded library.

mod made_up;

use fyrox::core::log::Log;
use game::SharedPadEvents;

/// Names a file of made-up events, which then stand in for the real pads.
const MADE_UP_EVENTS: &str = "KEEPSAKE_PAD_EVENTS";

/// Returns at once. With no way to reach gamepads, the game is played by keys.
pub fn watch(events: SharedPadEvents) {
    let report = move |pad, event| events.lock().push((pad, event));
    if let Some(file) = std::env::var_os(MADE_UP_EVENTS) {
        std::thread::spawn(move || {
            if let Err(error) = made_up::follow(file.as_ref(), report) {
                Log::warn(format!("{MADE_UP_EVENTS}: {error:#}"));
            }
        });
    }
}
