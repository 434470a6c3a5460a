//! What each player is told to press.

use pixel::ui::Panel;
use rules::options::{Bindings, Deed, Hand};
use rules::seating::Device;
use shell::pages::Desk;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keys {
    pub run: String,
    pub jump: String,
    pub strike: String,
    pub shoot: String,
    pub restart: String,
    pub is_touch: bool,
}

pub fn of_half(device: Device, bindings: &Bindings) -> Keys {
    let (hand, is_touch) = (Hand::of(device), device == Device::Touch);
    let label = |deed: Deed| match is_touch {
        true => deed.caption(),
        false => bindings.label(hand, deed).unwrap_or("(none)".into()),
    };
    Keys {
        run: match is_touch {
            true => "Stick".into(),
            false => bindings.moves(hand),
        },
        jump: label(Deed::Jump),
        strike: label(Deed::Strike),
        shoot: label(Deed::Shoot),
        restart: label(Deed::Restart),
        is_touch,
    }
}

/// Whoever has one half of the keyboard to themselves has both.
pub fn of(device: Device, desk: &Desk) -> Keys {
    if !device.is_keys() || desk.seating.splits_keys() {
        return of_half(device, desk.bindings);
    }
    let [left, right] = Device::KEYS.map(|half| of_half(half, desk.bindings));
    // Longer names would not leave room for both.
    let either = |left: String, right: String| match left.len() + right.len() {
        ..=4 => format!("{left} or {right}"),
        _ => left,
    };
    Keys {
        run: format!("{} or {}", left.run, right.run.replace("Arrows", "arrows")),
        strike: either(left.strike, right.strike),
        shoot: either(left.shoot, right.shoot),
        ..left
    }
}

impl Keys {
    pub fn buttons(&self, between: &str) -> String {
        if self.is_touch {
            // Each button has its name on it.
            let gap = if between == "\n" { between } else { " " };
            return format!("Jump, strike and{gap}shoot with the{gap}buttons");
        }
        let Self {
            jump,
            strike,
            shoot,
            ..
        } = self;
        format!("Jump: {jump}{between}Strike: {strike}{between}Shoot: {shoot}")
    }
}

/// Shows the one of `PREFIXLeftKeys`, `PREFIXRightKeys`, `PREFIXPad` and `PREFIXTouch` that is a
/// device's picture.
pub fn show_device(panel: &mut Panel, prefix: &str, device: Option<Device>) {
    for (picture, is_shown) in [
        ("LeftKeys", device == Some(Device::LeftKeys)),
        ("RightKeys", device == Some(Device::RightKeys)),
        ("Pad", device.is_some_and(Device::is_pad)),
        ("Touch", device == Some(Device::Touch)),
    ] {
        panel.set_visible(&format!("{prefix}{picture}"), is_shown);
    }
}
