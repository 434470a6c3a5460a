//! Keeping the screen on while someone plays with a pad. Desktops count only keys and the mouse as
//! use, and would lock the screen in the middle of a run.

use fyrox::core::log::Log;
use rules::seating::PadEvent;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

/// After this long with no use of a pad, the desktop's own count begins.
const AWAKE_FOR: Duration = Duration::from_secs(120);
/// Beyond the widest dead zone, so that a drifting stick does not count.
const DELIBERATE_TILT: f32 = 0.6;

pub struct Awake(SyncSender<()>);

impl Awake {
    /// The desktop is asked on a thread of its own, since it may be slow to answer.
    pub fn start() -> Self {
        let (sender, uses) = sync_channel(1);
        std::thread::spawn(move || hold_while_used(&uses, AWAKE_FOR, ask_desktop));
        Self(sender)
    }

    pub fn note(&self, event: PadEvent) {
        if is_use(event) {
            _ = self.0.try_send(());
        }
    }
}

fn is_use(event: PadEvent) -> bool {
    match event {
        PadEvent::Pressed(_) | PadEvent::Released(_) => true,
        PadEvent::StickX(tilt) | PadEvent::StickY(tilt) => tilt.abs() > DELIBERATE_TILT,
        PadEvent::Connected | PadEvent::Disconnected => false,
    }
}

/// A desktop that offers no such thing is no trouble to tell the player of.
fn ask_desktop() -> Option<keepawake::KeepAwake> {
    let mut request = keepawake::Builder::default();
    let request = (request.display(true).reason("Playing with a gamepad"))
        .app_name("Keepsake")
        .app_reverse_domain("keepsake");
    let granted = request.create();
    (granted.inspect_err(|error| Log::info(format!("The screen is not kept on: {error}")))).ok()
}

/// Keeps what `hold` gives from each use until there has been none for `time`.
fn hold_while_used<T>(uses: &Receiver<()>, time: Duration, hold: impl Fn() -> T) {
    while uses.recv().is_ok() {
        let held = hold();
        while uses.recv_timeout(time).is_ok() {}
        // The library panics if the screen saver has gone in the meantime.
        _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop(held)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::seating::PadButton;
    use std::sync::mpsc::{Sender, channel};

    #[test]
    fn a_press_or_a_push_is_use_and_a_drifting_stick_is_not() {
        let events = [
            PadEvent::Pressed(PadButton::South),
            PadEvent::StickY(-0.9),
            PadEvent::StickX(0.3),
            PadEvent::Connected,
        ];
        assert_eq!(events.map(is_use), [true, true, false, false]);
    }

    #[test]
    fn the_screen_is_held_from_each_use_until_the_pads_rest() {
        struct Held(Sender<&'static str>);
        impl Drop for Held {
            fn drop(&mut self) {
                self.0.send("let go").unwrap();
            }
        }
        let ((pad, uses), (desktop, heard)) = (channel(), channel());
        let hold = move || desktop.send("held").map(|()| Held(desktop.clone()));
        let keeper = std::thread::spawn(move || hold_while_used(&uses, Duration::ZERO, hold));
        for _ in 0..2 {
            pad.send(()).unwrap();
            assert_eq!(Vec::from_iter(heard.iter().take(2)), ["held", "let go"]);
        }
        drop(pad);
        keeper.join().unwrap();
        assert_eq!(heard.iter().count(), 0);
    }
}
