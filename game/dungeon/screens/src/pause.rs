//! The pause screen: the whole map, each player's keys, and ways to leave.

use crate::notes::attempt_of;
use crate::shared::{date, loadout, seat_of, seats};
use crate::{boons, keys, map};
use dungeon_stage::{Progress, clock};
use pixel::ui::Panel;
use rules::day::Day;
use rules::seating::Sitter;
use rules::tick::as_clock;
use shell::pages::{Action, Desk};
use shell::showing::Showing;

pub fn show(panel: &mut Panel, desk: &Desk, showing: &Showing) {
    let summary = [
        date(showing, Day::in_short),
        loadout(showing).difficulty.title().into(),
        as_clock(clock(showing.graph, showing.run)),
    ];
    panel.set_text("Summary", summary.join(" · "));
    map::show(panel, Progress::of(showing.graph));
    boons::show_on_pause(panel, desk, showing);
    let is_kept = attempt_of(desk, showing).is_some();
    panel.set_text(
        "Home/Label",
        if is_kept { "Save and leave" } else { "Leave" },
    );
    panel.set_visible("Kept", is_kept);
    panel.set_visible("NotKept", !is_kept);

    for (number, seat) in seats() {
        let (sitter, name) = (desk.seating.sitter(seat), |part| {
            format!("Seat{number}{part}")
        });
        panel.set_visible(&name(""), sitter.is_present());
        panel.set_visible(&format!("Leave{number}"), desk.seating.players() > 1);
        let device = match sitter {
            Sitter::Playing(device) => Some(device),
            _ => None,
        };
        keys::show_device(panel, &name(""), device);
        let keys = device.map(|device| keys::of_half(device, desk.bindings).buttons(" · "));
        panel.set_text(&name("Keys"), keys.unwrap_or_default());
        panel.set_visible(&name("Unplugged"), matches!(sitter, Sitter::Unplugged(_)));
        panel.set_visible(&name("Waiting"), sitter == Sitter::Waiting);
    }
}

pub fn press(button: &str) -> Option<Vec<Action>> {
    if button == "Boons" {
        return Some(vec![Action::Focus(button.into())]);
    }
    let seat = seat_of(button, "Leave")?;
    Some(vec![Action::Leave(seat), Action::Focus("Resume".into())])
}
