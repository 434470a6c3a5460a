//! What a player is told to press. `app/controls.rs` has the keys themselves.

use crate::ui::Panel;
use rules::seating::{Device, Seating};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    pub run: &'static str,
    pub jump: &'static str,
    pub strike: &'static str,
    pub shoot: &'static str,
    pub restart: &'static str,
}

const fn keys([run, jump, strike, shoot, restart]: [&'static str; 5]) -> Keys {
    Keys {
        run,
        jump,
        strike,
        shoot,
        restart,
    }
}

const LEFT: Keys = keys(["WASD", "Space", "F", "G", "R"]);
const RIGHT: Keys = keys(["Arrows", "L", "J", "K", "U"]);
const BOTH: Keys = keys(["WASD or arrows", "Space", "F or J", "G or K", "R"]);
const PAD: Keys = keys(["Stick", "A", "X", "B", "Y"]);

pub fn of_half(device: Device) -> Keys {
    match device {
        Device::LeftKeys => LEFT,
        Device::RightKeys => RIGHT,
        Device::Pad(_) => PAD,
    }
}

pub fn of(device: Device, seating: &Seating) -> Keys {
    if device.is_keys() && !seating.splits_keys() {
        BOTH
    } else {
        of_half(device)
    }
}

impl Keys {
    pub fn buttons(self, between: &str) -> String {
        let Self {
            jump,
            strike,
            shoot,
            ..
        } = self;
        format!("Jump: {jump}{between}Strike: {strike}{between}Shoot: {shoot}")
    }
}

/// Shows the one of `PREFIXLeftKeys`, `PREFIXRightKeys` and `PREFIXPad` that is a device's picture.
pub fn show_device(panel: &mut Panel, prefix: &str, device: Option<Device>) {
    for (picture, is_shown) in [
        ("LeftKeys", device == Some(Device::LeftKeys)),
        ("RightKeys", device == Some(Device::RightKeys)),
        ("Pad", matches!(device, Some(Device::Pad(_)))),
    ] {
        panel.set_visible(&format!("{prefix}{picture}"), is_shown);
    }
}
