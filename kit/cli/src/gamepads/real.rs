//! The pads that the system knows of.

use gilrs::ev::filter::{Jitter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Filter, GilrsBuilder};
use rules::seating::{PadButton, PadEvent, PadId};

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::RightTrigger => PadButton::Shoulder,
        Button::RightTrigger2 => PadButton::Trigger,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connected,
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonPressed(pressed, _) => PadEvent::Pressed(button(pressed)?),
        EventType::ButtonReleased(released, _) => PadEvent::Released(button(released)?),
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => PadEvent::StickX(tilt),
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => PadEvent::StickY(tilt),
        _ => return None,
    })
}

/// Returns only if the system has no way to reach gamepads.
pub fn follow(report: impl Fn(PadId, PadEvent)) -> Result<(), String> {
    // One of the default filters is a dead zone, which would add to the player's own. The other two
    // compare each event with the pad's state, so that is updated only after them.
    let builder = (GilrsBuilder::new().with_force_feedback(false))
        .with_default_filters(false)
        .set_update_state(false);
    let mut pads = builder.build().map_err(|error| error.to_string())?;
    // Not every system announces those that were there from the start.
    for (pad, _) in pads.gamepads() {
        report(PadId(pad.into()), PadEvent::Connected);
    }
    loop {
        let event = (pads.next_event_blocking(None))
            .filter_ev(&axis_dpad_to_button, &mut pads)
            .filter_ev(&Jitter::new(), &mut pads);
        match event {
            Some(event) => {
                pads.update(&event);
                if let Some(translated) = translate(event.event) {
                    report(PadId(event.id.into()), translated);
                }
            }
            // A wait that fails returns at once, and must not take a whole processor.
            None => std::thread::sleep(std::time::Duration::from_millis(4)),
        }
    }
}
