//! Listening to gamepads, on a thread of its own and outside the reloaded library.

mod awake;
pub mod made_up;
mod real;

use fyrox::core::log::Log;
use shell::SharedPadEvents;

/// Names a file of made-up events, which then stand in for the real pads.
const MADE_UP_EVENTS: &str = "KEEPSAKE_PAD_EVENTS";

/// Returns at once. With no way to reach gamepads, the game is played by keys.
pub fn watch(events: SharedPadEvents) {
    let awake = awake::Awake::start();
    let report = move |pad, event| {
        awake.note(event);
        events.lock().push((pad, event));
    };
    std::thread::spawn(move || {
        let ended = match std::env::var_os(MADE_UP_EVENTS) {
            Some(file) => made_up::follow(file.as_ref(), |(pad, event)| report(pad, event))
                .map_err(|error| error.to_string()),
            None => real::follow(report),
        };
        if let Err(reason) = ended {
            Log::info(format!("No gamepads: {reason}"));
        }
    });
}
