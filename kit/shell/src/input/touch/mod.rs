//! Fingers, and the controls that a run puts on the screen for them.

mod fingers;
mod layout;
#[cfg(test)]
mod tests;

pub use fingers::{Act, Fingers, Surface};
pub use layout::{Layout, aim};

use crate::run::session::Current;
use layout::{Purpose, STICK};
use pixel::ui::Panel;
use rules::options::Deed;

/// For a mode that brings none.
pub const USUAL_CONTROLS: &str = "data/ui/touch/usual.ui";
/// Over a replay.
pub const WATCHING: &str = "data/ui/touch/watching.ui";

pub fn file(now: Current) -> Option<&'static str> {
    match now.is_watched() {
        true => Some(WATCHING),
        false => now.mode.touch_controls(),
    }
}

/// Whether the mode could have any use for it.
fn is_of_use(deed: Deed, now: Current) -> bool {
    match deed {
        Deed::Strike | Deed::Shoot => now.has_seats(),
        Deed::GiveUp => !now.has_seats(),
        Deed::Lab => now.has_lab(),
        _ => true,
    }
}

pub fn show(panel: &mut Panel, now: Current, fingers: &Fingers) {
    let names: Vec<_> = panel.buttons().map(|(name, _)| name.to_owned()).collect();
    for name in names {
        match Purpose::of(&name) {
            Some(Purpose::Deed(deed)) if !is_of_use(deed, now) => panel.withdraw(&name),
            _ => panel.show_pressed(&name, fingers.are_on(&name)),
        }
    }
    let knob = format!("{STICK}/Knob");
    let (whole, own) = (panel.size(STICK), panel.size(&knob));
    let way = fingers.stick_way().component_mul(&(whole - own));
    panel.centre(&knob, (whole + way) / 2.0);
}
