//! What a player, a bot or a replay tells the game on one tick.

use crate::choice::Choice;
use serde::{Deserialize, Serialize};

/// One of the lab panel's switches. The mode decides what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    First,
    Second,
}

/// The switches that are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Switches(u8);

impl Switches {
    pub fn is_on(self, switch: Switch) -> bool {
        self.0 & (1 << switch as u8) != 0
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[must_use]
    pub fn flipped(self, switch: Switch) -> Self {
        Self(self.0 ^ (1 << switch as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Jump,
    /// End this life.
    GiveUp,
    /// Go back to how things were at the last checkpoint.
    Restart,
    /// The close attack.
    Strike,
    /// The ranged attack.
    Shoot,
    /// Drop out of a party for the rest of the run.
    Leave,
}

/// One of up to four players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Seat {
    #[default]
    First,
    Second,
    Third,
    Fourth,
}

impl Seat {
    pub const ALL: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Fourth];

    /// From 0 to 3.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// The buttons that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Buttons(u8);

/// The stick and buttons of each player after the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Friends([(i8, i8, Buttons); 3]);

impl Friends {
    const IDLE: Self = Self([(0, 0, Buttons(0)); 3]);

    fn are_idle(&self) -> bool {
        *self == Self::IDLE
    }
}

/// One tick's input, in whole numbers so that it replays exactly. A mode for one player reads it as
/// it is; [`Self::of`] gives any player's part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Rightwards, from -127 to 127.
    pub x: i8,
    /// Upwards, from -127 to 127.
    pub y: i8,
    #[serde(default)]
    pub switches: Switches,
    #[serde(default)]
    pub buttons: Buttons,
    /// A tap or click on this tick, in art pixels from the top of the canvas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tap_y: Option<i16>,
    #[serde(default, skip_serializing_if = "Friends::are_idle")]
    pub friends: Friends,
    /// A move, in a mode that is played one move at a time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choice: Option<Choice>,
}

impl From<Choice> for Input {
    fn from(choice: Choice) -> Self {
        Self {
            choice: Some(choice),
            ..Self::default()
        }
    }
}

impl Input {
    /// Keys held fully along each axis; only the signs count.
    pub const fn toward(x: i32, y: i32) -> Self {
        Self {
            x: x.signum() as i8 * i8::MAX,
            y: y.signum() as i8 * i8::MAX,
            switches: Switches(0),
            buttons: Buttons(0),
            tap_y: None,
            friends: Friends::IDLE,
            choice: None,
        }
    }

    /// One player's stick and buttons, as if they played alone.
    #[must_use]
    pub fn of(self, seat: Seat) -> Self {
        let (x, y, buttons) = match seat.index().checked_sub(1) {
            None => (self.x, self.y, self.buttons),
            Some(friend) => self.friends.0[friend],
        };
        Self {
            x,
            y,
            buttons,
            ..Self::default()
        }
    }

    /// Gives one player the stick and buttons of `pad`.
    #[must_use]
    pub fn with_seat(mut self, seat: Seat, pad: Self) -> Self {
        match seat.index().checked_sub(1) {
            None => (self.x, self.y, self.buttons) = (pad.x, pad.y, pad.buttons),
            Some(friend) => self.friends.0[friend] = (pad.x, pad.y, pad.buttons),
        }
        self
    }

    #[must_use]
    pub const fn with(mut self, button: Button) -> Self {
        self.buttons.0 |= 1 << button as u8;
        self
    }

    pub const fn holds(self, button: Button) -> bool {
        self.buttons.0 & (1 << button as u8) != 0
    }

    /// Where to walk. Never longer than one, so that diagonals are no faster.
    pub fn direction(self) -> [f32; 2] {
        let (x, y) = (f32::from(self.x), f32::from(self.y));
        let length = (x * x + y * y).sqrt().max(f32::from(i8::MAX));
        [x / length, y / length]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_input_is_faster_than_a_straight_walk() {
        assert_eq!(Input::toward(1, 0).direction(), [1.0, 0.0]);
        for (x, y) in (i8::MIN..=i8::MAX).flat_map(|x| (i8::MIN..=i8::MAX).map(move |y| (x, y))) {
            let [dx, dy] = Input {
                x,
                y,
                ..Input::default()
            }
            .direction();
            assert!(dx * dx + dy * dy <= 1.000_001, "{x}, {y}");
        }
    }

    #[test]
    fn each_seat_has_an_input_of_its_own() {
        let pad = Input::toward(-1, 1).with(Button::Shoot);
        for seat in Seat::ALL {
            let all = Input::default().with_seat(seat, pad);
            let stored: Input = serde_json::from_value(serde_json::json!(all)).unwrap();
            for other in Seat::ALL {
                let expected = if other == seat { pad } else { Input::default() };
                assert_eq!(stored.of(other), expected);
            }
        }
    }

    #[test]
    fn switches_flip_one_at_a_time() {
        let switches = Switches::default().flipped(Switch::Second);
        assert!(switches.is_on(Switch::Second) && !switches.is_on(Switch::First));
        assert!(!switches.flipped(Switch::Second).any());
    }
}
