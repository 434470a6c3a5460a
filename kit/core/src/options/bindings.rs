//! Which keys and buttons do what.

use super::{Key, KeyLayout};
use crate::input::{Button, Input};
use crate::seating::{Device, PadButton};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// For one deed in one hand.
pub const MOST_CONTROLS: usize = 4;

/// Something that a player can do in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Deed {
    Up,
    Left,
    Down,
    Right,
    Jump,
    Strike,
    Shoot,
    Restart,
    GiveUp,
    Pause,
    Lab,
}

impl Deed {
    pub const ALL: [Self; 11] = [
        Self::Up,
        Self::Left,
        Self::Down,
        Self::Right,
        Self::Jump,
        Self::Strike,
        Self::Shoot,
        Self::Restart,
        Self::GiveUp,
        Self::Pause,
        Self::Lab,
    ];
    pub const MOVES: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// In the file, and in prompts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Left => "left",
            Self::Down => "down",
            Self::Right => "right",
            Self::Jump => "jump",
            Self::Strike => "strike",
            Self::Shoot => "shoot",
            Self::Restart => "restart",
            Self::GiveUp => "give_up",
            Self::Pause => "pause",
            Self::Lab => "lab",
        }
    }

    /// What prompts call its button on a touch screen.
    pub fn caption(self) -> String {
        match self {
            Self::GiveUp => "Give up".into(),
            _ => format!("{self:?}"),
        }
    }

    /// The way that it points, rightwards and upwards.
    pub fn direction(self) -> Option<(i32, i32)> {
        match self {
            Self::Up => Some((0, 1)),
            Self::Left => Some((-1, 0)),
            Self::Down => Some((0, -1)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }

    /// What it holds down for a player in a seat.
    pub fn seat_button(self) -> Option<Button> {
        match self {
            Self::Jump => Some(Button::Jump),
            Self::Strike => Some(Button::Strike),
            Self::Shoot => Some(Button::Shoot),
            Self::Restart => Some(Button::Restart),
            _ => None,
        }
    }

    /// The same in a mode for one player.
    pub fn solo_button(self) -> Option<Button> {
        match self {
            Self::Jump => Some(Button::Jump),
            Self::GiveUp => Some(Button::GiveUp),
            _ => None,
        }
    }

    /// Opposite directions cancel out.
    pub fn steering(deeds: impl Iterator<Item = Self> + Clone) -> Input {
        let holds = |way| i32::from(deeds.clone().any(|deed| deed == way));
        Input::toward(
            holds(Self::Right) - holds(Self::Left),
            holds(Self::Up) - holds(Self::Down),
        )
    }

    /// Whether any mode has a use for both. Otherwise they may share a key.
    fn meets(self, other: Self) -> bool {
        let are_apart = |one, other| {
            matches!(
                (one, other),
                (Self::GiveUp, Self::Strike | Self::Shoot)
                    | (
                        Self::Lab,
                        Self::Jump | Self::Strike | Self::Shoot | Self::GiveUp
                    )
            )
        };
        !are_apart(self, other) && !are_apart(other, self)
    }
}

/// One set of controls. A lone player has all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hand {
    LeftKeys,
    RightKeys,
    Pad,
}

impl Hand {
    pub const ALL: [Self; 3] = [Self::LeftKeys, Self::RightKeys, Self::Pad];

    /// Touch has no bindings of its own, and counts with the mouse.
    pub fn of(device: Device) -> Self {
        match device {
            Device::LeftKeys | Device::Touch => Self::LeftKeys,
            Device::RightKeys => Self::RightKeys,
            Device::Pad(_) => Self::Pad,
        }
    }

    /// In the file.
    pub fn name(self) -> &'static str {
        match self {
            Self::LeftKeys => "left_keys",
            Self::RightKeys => "right_keys",
            Self::Pad => "pad",
        }
    }

    /// A pad always moves with its stick or cross, and pauses with Start.
    pub fn can_bind(self, deed: Deed) -> bool {
        self != Self::Pad || (deed.direction().is_none() && deed != Deed::Pause)
    }

    pub fn can_hold(self, control: Control) -> bool {
        match control {
            Control::Key(_) => self != Self::Pad,
            Control::Button(button) => self == Self::Pad && button.label().is_some(),
        }
    }

    /// In capitals or not.
    pub fn control_named(self, name: &str) -> Option<Control> {
        match self {
            Self::Pad => PadButton::labelled(name).map(Control::Button),
            _ => Key::named(name).map(Control::Key),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Key(Key),
    Button(PadButton),
}

impl Control {
    /// In the file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Button(button) => button.label().unwrap_or_default(),
        }
    }
}

/// A control that would also do something else, or do it for another player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub control: Control,
    pub hand: Hand,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    controls: BTreeMap<(Hand, Deed), Vec<Control>>,
    /// What the keys are called. It comes from the system, and is not saved.
    pub layout: KeyLayout,
}

impl Default for Bindings {
    fn default() -> Self {
        let usual = |deed| match deed {
            Deed::Up => ["W", "Up", ""],
            Deed::Left => ["A", "Left", ""],
            Deed::Down => ["S", "Down", ""],
            Deed::Right => ["D", "Right", ""],
            Deed::Jump => ["Space Z", "L", "A"],
            Deed::Strike => ["F X", "J", "X"],
            Deed::Shoot => ["G C", "K", "B RB RT"],
            Deed::Restart => ["R", "U", "Y"],
            Deed::GiveUp => ["X", "K", "X"],
            Deed::Pause => ["P", "", ""],
            Deed::Lab => ["", "L", "Select"],
        };
        let mut bindings = Self {
            controls: BTreeMap::new(),
            layout: KeyLayout::default(),
        };
        for deed in Deed::ALL {
            for (hand, names) in Hand::ALL.into_iter().zip(usual(deed)) {
                let controls = names.split(' ').filter_map(|name| hand.control_named(name));
                bindings.bind(hand, deed, controls);
            }
        }
        bindings
    }
}

impl Bindings {
    pub fn of(&self, hand: Hand, deed: Deed) -> &[Control] {
        self.controls.get(&(hand, deed)).map_or(&[], Vec::as_slice)
    }

    /// They take the place of those that it had. Any that the hand cannot have are left out.
    pub fn bind(&mut self, hand: Hand, deed: Deed, controls: impl IntoIterator<Item = Control>) {
        if hand.can_bind(deed) {
            let controls = controls.into_iter().filter(|&it| hand.can_hold(it));
            (self.controls).insert((hand, deed), controls.take(MOST_CONTROLS).collect());
        }
    }

    /// What the player's keyboard or pad calls it.
    pub fn label_of(&self, control: Control) -> String {
        match control {
            Control::Key(key) => self.layout.label(key),
            Control::Button(_) => control.name().into(),
        }
    }

    /// Everything that a control does.
    pub fn uses(&self, control: Control) -> impl Iterator<Item = (Hand, Deed)> + Clone {
        let uses = (self.controls.iter()).filter(move |(_, controls)| controls.contains(&control));
        uses.map(|(&place, _)| place)
    }

    pub fn conflict(&self, hand: Hand, deed: Deed) -> Option<Conflict> {
        self.of(hand, deed).iter().find_map(|&control| {
            let clashes = |&other: &(Hand, Deed)| other != (hand, deed) && deed.meets(other.1);
            let (hand, deed) = self.uses(control).find(clashes)?;
            Some(Conflict {
                control,
                hand,
                deed,
            })
        })
    }
}
