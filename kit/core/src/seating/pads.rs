//! Gamepads, as far as the game knows them: what their events add up to.

use crate::input::Input;
use crate::options::{Control, Deed, Options};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A stick this far out is at full tilt, because a worn one never gets to 1.
const FULL_TILT: f32 = 0.85;
/// Each axis has this many steps each way, so that a trembling thumb does not swell a replay.
const STEPS: f32 = 4.0;
/// A stick presses an arrow key at the first share of the way from its dead zone to full tilt, and
/// lets go of it at the second. The gap keeps it from chattering.
const KEY_DOWN: f32 = 0.5;
const KEY_UP: f32 = 1.0 / 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PadId(pub usize);

/// The four face buttons go by their place, whatever is printed on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    Shoulder,
    Trigger,
    LeftShoulder,
    LeftTrigger,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl PadButton {
    /// Those that can be bound, as an Xbox pad names them.
    const LABELS: [(Self, &str); 9] = [
        (Self::South, "A"),
        (Self::East, "B"),
        (Self::West, "X"),
        (Self::North, "Y"),
        (Self::Shoulder, "RB"),
        (Self::Trigger, "RT"),
        (Self::LeftShoulder, "LB"),
        (Self::LeftTrigger, "LT"),
        (Self::Select, "Select"),
    ];

    /// `None` for Start and the cross, which cannot be bound.
    pub fn label(self) -> Option<&'static str> {
        Some(Self::LABELS.iter().find(|(it, _)| *it == self)?.1)
    }

    pub fn labelled(label: &str) -> Option<Self> {
        let mut labels = Self::LABELS.iter();
        Some(labels.find(|(_, it)| it.eq_ignore_ascii_case(label))?.0)
    }

    /// The way that it points, rightwards and upwards.
    pub fn direction(self) -> Option<(i32, i32)> {
        match self {
            Self::Right => Some((1, 0)),
            Self::Left => Some((-1, 0)),
            Self::Up => Some((0, 1)),
            Self::Down => Some((0, -1)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PadEvent {
    Connected,
    Disconnected,
    Pressed(PadButton),
    Released(PadButton),
    /// Rightwards, from -1 to 1.
    StickX(f32),
    /// Upwards, from -1 to 1.
    StickY(f32),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pad {
    stick: [f32; 2],
    /// The arrow keys that the stick holds down, one for each axis.
    arrows: [Option<PadButton>; 2],
    held: Vec<PadButton>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: Vec<PadButton>,
}

impl Pad {
    fn buttons(&self) -> impl Iterator<Item = PadButton> {
        self.held.iter().chain(&self.tapped).copied()
    }

    /// What its buttons are bound to.
    pub fn deeds(&self, options: &Options) -> impl Iterator<Item = Deed> {
        let uses = |button| options.bindings.uses(Control::Button(button));
        self.buttons().flat_map(uses).map(|(_, deed)| deed)
    }

    fn tilt(&mut self, axis: usize, tilt: f32, options: &Options) -> Option<PadButton> {
        let ways = [
            [PadButton::Left, PadButton::Right],
            [PadButton::Down, PadButton::Up],
        ][axis];
        let tilt = if tilt.is_finite() { tilt } else { 0.0 };
        self.stick[axis] = tilt.clamp(-1.0, 1.0);
        let (way, before) = (ways[usize::from(tilt > 0.0)], self.arrows[axis]);
        let needed = if before == Some(way) {
            KEY_UP
        } else {
            KEY_DOWN
        };
        let dead_zone = options.dead_zone.share();
        let needed = dead_zone + needed * (FULL_TILT - dead_zone);
        self.arrows[axis] = (tilt.abs() >= needed).then_some(way);
        self.arrows[axis].filter(|_| before != Some(way))
    }

    /// For a game that was made for keys: the stick gives eight directions at one speed.
    pub fn as_keys(&self) -> Input {
        let buttons = || self.buttons().chain(self.arrows.into_iter().flatten());
        let pointing = |way| i32::from(buttons().any(|button| button.direction() == Some(way)));
        Input::toward(
            pointing((1, 0)) - pointing((-1, 0)),
            pointing((0, 1)) - pointing((0, -1)),
        )
    }

    /// For a seat. The stick gives a direction and a speed, unless the cross is pressed.
    pub fn input(&self, options: &Options) -> Input {
        let buttons = self.deeds(options).filter_map(Deed::seat_button);
        let (keys, dead_zone) = (
            buttons.fold(self.as_keys(), Input::with),
            options.dead_zone.share(),
        );
        if self.buttons().any(|button| button.direction().is_some()) {
            return keys;
        }
        let [x, y] = self.stick;
        let length = (x * x + y * y).sqrt().max(dead_zone);
        let speed = ((length - dead_zone) / (FULL_TILT - dead_zone)).min(1.0);
        let [x, y] = self.stick.map(|tilt| {
            ((tilt / length * speed * STEPS).round() / STEPS * f32::from(i8::MAX)) as i8
        });
        Input { x, y, ..keys }
    }
}

/// The pads that are plugged in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pads(BTreeMap<PadId, Pad>);

impl Pads {
    /// Gives the button that has just gone down. A flick of the stick counts as an arrow.
    pub fn on_event(&mut self, id: PadId, event: PadEvent, options: &Options) -> Option<PadButton> {
        let pad = self.0.entry(id).or_default();
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => _ = self.0.remove(&id),
            PadEvent::Pressed(button) if !pad.held.contains(&button) => {
                pad.held.push(button);
                pad.tapped.push(button);
                return Some(button);
            }
            PadEvent::Pressed(_) => {}
            PadEvent::Released(button) => pad.held.retain(|&held| held != button),
            PadEvent::StickX(tilt) => return pad.tilt(0, tilt, options),
            PadEvent::StickY(tilt) => return pad.tilt(1, tilt, options),
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = (PadId, &Pad)> {
        self.0.iter().map(|(&id, pad)| (id, pad))
    }

    pub fn end_tick(&mut self) {
        self.0.values_mut().for_each(|pad| pad.tapped.clear());
    }

    /// The button that worked a menu must not also work the hero.
    pub fn forget_presses(&mut self) {
        for pad in self.0.values_mut() {
            pad.tapped.clear();
            pad.held.retain(|button| button.direction().is_some());
        }
    }
}
