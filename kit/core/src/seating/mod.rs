//! Who plays with what: four seats, the two halves of the keyboard, gamepads that come and go, and
//! a touch screen.

mod pads;

pub use pads::{Pad, PadButton, PadEvent, PadId, Pads};

use crate::input::{Button, Input, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    #[default]
    LeftKeys,
    RightKeys,
    Pad(PadId),
    /// Fingers on the screen.
    Touch,
}

impl Device {
    pub const KEYS: [Self; 2] = [Self::LeftKeys, Self::RightKeys];

    pub fn is_keys(self) -> bool {
        Self::KEYS.contains(&self)
    }

    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sitter {
    #[default]
    Nobody,
    Playing(Device),
    /// A player whose pad has been unplugged.
    Unplugged(PadId),
    /// A player for whom no device was left when the run began.
    Waiting,
    /// A player who has left this run.
    Gone,
}

impl Sitter {
    pub fn is_present(self) -> bool {
        !matches!(self, Self::Nobody | Self::Gone)
    }

    pub fn lacks_a_device(self) -> bool {
        matches!(self, Self::Unplugged(_) | Self::Waiting)
    }
}

/// Between runs the seats fill from the first, with no gaps. During a run nobody changes seats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seating {
    sitters: [Sitter; Seat::ALL.len()],
    /// Whether the run began with one player, who may pick up any device.
    is_alone: bool,
}

impl Seating {
    pub fn sitter(&self, seat: Seat) -> Sitter {
        self.sitters[seat.index()]
    }

    pub fn players(&self) -> usize {
        let sitters = self.sitters.iter();
        sitters.filter(|sitter| sitter.is_present()).count()
    }

    pub fn seat_of(&self, device: Device) -> Option<Seat> {
        self.find(|sitter| sitter == Sitter::Playing(device))
    }

    /// Whether two players share the keyboard. Otherwise, whoever has one half has both.
    pub fn splits_keys(&self) -> bool {
        (Device::KEYS.iter()).all(|&half| self.seat_of(half).is_some())
    }

    fn find(&self, is_wanted: impl Fn(Sitter) -> bool) -> Option<Seat> {
        (Seat::ALL.into_iter()).find(|&seat| is_wanted(self.sitter(seat)))
    }

    fn put(&mut self, seat: Option<Seat>, sitter: Sitter) -> Option<Seat> {
        self.sitters[seat?.index()] = sitter;
        seat
    }

    fn keep(&mut self, stays: impl Fn(Sitter) -> bool) {
        let mut staying = self.sitters.into_iter().filter(|&sitter| stays(sitter));
        self.sitters = std::array::from_fn(|_| staying.next().unwrap_or_default());
    }

    /// Between runs, only those who can play keep a seat.
    pub fn gather(&mut self) {
        self.keep(|sitter| matches!(sitter, Sitter::Playing(_)));
        self.is_alone = false;
    }

    /// Between runs: gives a device the next free seat.
    pub fn join(&mut self, device: Device) -> Option<Seat> {
        let free = self.find(|sitter| sitter == Sitter::Nobody);
        let is_new = self.seat_of(device).is_none();
        self.put(free.filter(|_| is_new), Sitter::Playing(device))
    }

    /// Between runs: frees a device's seat, and the others move up.
    pub fn stand_up(&mut self, device: Device) -> Option<Seat> {
        let seat = self.put(self.seat_of(device), Sitter::Nobody);
        self.keep(Sitter::is_present);
        seat
    }

    /// Fills just these seats for a run: with those who have joined, and then with `spare` devices.
    pub fn begin(&mut self, seats: &[Seat], spare: impl IntoIterator<Item = Device>) {
        self.keep(Sitter::is_present);
        for device in spare {
            self.join(device);
        }
        let sitters = std::mem::take(&mut self.sitters);
        for (seat, sitter) in seats.iter().zip(sitters) {
            self.sitters[seat.index()] = match sitter {
                Sitter::Nobody => Sitter::Waiting,
                sitter => sitter,
            };
        }
        self.is_alone = seats.len() == 1;
    }

    /// A device has been used during a run. A lone player is taken to have picked it up.
    pub fn follow(&mut self, device: Device) {
        if self.is_alone {
            self.put(self.find(Sitter::is_present), Sitter::Playing(device));
        }
    }

    /// During a run: gives a device with no seat to the first player who lacks one.
    pub fn claim(&mut self, device: Device) -> Option<Seat> {
        let is_new = self.seat_of(device).is_none();
        let seat = self.find(Sitter::lacks_a_device).filter(|_| is_new);
        self.put(seat, Sitter::Playing(device))
    }

    /// Gives the seat whose pad this was.
    pub fn unplug(&mut self, pad: PadId) -> Option<Seat> {
        self.put(self.seat_of(Device::Pad(pad)), Sitter::Unplugged(pad))
    }

    /// Gives the seat that was waiting for this very pad.
    pub fn plug(&mut self, pad: PadId) -> Option<Seat> {
        let seat = self.find(|sitter| sitter == Sitter::Unplugged(pad));
        self.put(seat, Sitter::Playing(Device::Pad(pad)))
    }

    /// The last player cannot leave a run.
    pub fn leave(&mut self, seat: Seat) {
        if self.players() > 1 && self.sitter(seat).is_present() {
            self.sitters[seat.index()] = Sitter::Gone;
        }
    }

    fn drives(&self, device: Device, seat: Seat) -> bool {
        match self.sitter(seat) {
            sitter if self.is_alone => sitter.is_present(),
            Sitter::Playing(own) if own.is_keys() && !self.splits_keys() => device.is_keys(),
            sitter => sitter == Sitter::Playing(device),
        }
    }

    /// One tick's input, from what each device holds.
    pub fn input(&self, devices: &[(Device, Input)]) -> Input {
        Seat::ALL.into_iter().fold(Input::default(), |all, seat| {
            let own = (devices.iter()).filter(|(device, _)| self.drives(*device, seat));
            let mut input = own
                .map(|(_, input)| *input)
                .fold(Input::default(), together);
            if self.sitter(seat) == Sitter::Gone {
                input = input.with(Button::Leave);
            }
            all.with_seat(seat, input)
        })
    }
}

/// Two devices in one player's hands. Opposite directions cancel out.
pub fn together(one: Input, other: Input) -> Input {
    let add = |a: i8, b: i8| a.saturating_add(b).max(-i8::MAX);
    let moved = Input {
        x: add(one.x, other.x),
        y: add(one.y, other.y),
        ..one
    };
    let buttons = [Button::Jump, Button::Strike, Button::Shoot, Button::Restart];
    (buttons.into_iter().filter(|&button| other.holds(button))).fold(moved, Input::with)
}
