//! Who holds what: players joining, and their pads coming and going.

use super::commands::Command;
use super::controls::{Controls, Press};
use super::lull::Lull;
use super::moves::Gestures;
use crate::notices::{Notices, Tone};
use crate::request::{ForPlayers, Request};
use fyrox::core::log::Log;
use pixel::view::MenuSound;
use rules::input::{Button, Input, Seat};
use rules::options::{Control, Hand, Options, Prompts};
use rules::seating::{Device, PadButton, PadId, Seating};

const UNPLUGGED: &str =
    "Your gamepad is unplugged. Plug it in again, or play on with another or with the keys.";

fn log(seat: Seat, news: &str) {
    Log::info(format!("Player {}: {news}", seat.index() + 1));
}

/// What kind of screen the players are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    /// Where they take and give up seats.
    Lobby,
    SharedPause,
    /// A mode's own, which says whose pad is missing.
    OwnPause,
    Elsewhere,
}

pub struct Players {
    pub controls: Controls,
    pub seating: Seating,
    pub lull: Lull,
    pub gestures: Gestures,
}

impl Players {
    pub fn new(controls: Controls, seating: Seating) -> Self {
        Self {
            controls,
            seating,
            lull: Lull::default(),
            gestures: Gestures::default(),
        }
    }

    pub fn prompts(&self, options: &Options) -> Prompts {
        Prompts {
            bindings: options.bindings.clone(),
            hand: Hand::of(self.controls.device()),
            is_touch: self.controls.device() == Device::Touch,
        }
    }

    /// What was pressed for one screen must mean nothing on the next.
    pub fn leave_screen(&mut self, options: &Options) {
        self.controls.forget_press(options);
        (self.lull, self.gestures) = Default::default();
    }

    pub fn take_input(&mut self, has_seats: bool, options: &Options) -> Input {
        match has_seats {
            true => self.controls.take_seated_input(&self.seating, options),
            false => self.controls.take_input(options),
        }
    }

    pub fn perform(&mut self, request: &ForPlayers, venue: Venue, notices: &mut Notices) {
        let (seating, device) = (&mut self.seating, self.controls.device());
        match request {
            ForPlayers::Seat(seats) => match seats.as_deref().unwrap_or(&[Seat::First]) {
                alone @ [_] => seating.begin(alone, [device]),
                party => seating.begin(party, self.controls.devices()),
            },
            // The keyboard may only be working the menus.
            ForPlayers::SeatOpener if venue == Venue::Lobby && !device.is_keys() => {
                seating.join(device);
            }
            &ForPlayers::ToggleSeat(device) => match seating.stand_up(device) {
                Some(seat) => log(seat, "stood up"),
                None => (seating.join(device).into_iter()).for_each(|seat| log(seat, "joined")),
            },
            ForPlayers::Gather => seating.gather(),
            ForPlayers::Leave(seat) => seating.leave(*seat),
            ForPlayers::Dismiss => *seating = Seating::default(),
            ForPlayers::Tap(button) => self.controls.tap(*button),
            ForPlayers::AwaitLull => self.lull = Lull::awaited(),
            ForPlayers::TellUnplugged if venue == Venue::SharedPause => {
                notices.push(Tone::Warning, UNPLUGGED.into());
            }
            ForPlayers::SeatOpener | ForPlayers::TellUnplugged => {}
        }
    }

    pub fn plug(&mut self, pad: PadId, notices: &mut Notices) {
        if let Some(seat) = self.seating.plug(pad) {
            log(seat, "back");
            notices.withdraw(UNPLUGGED);
        }
    }

    pub fn unplug(&mut self, pad: PadId, has_run: bool) -> Vec<Request> {
        let Some(seat) = self.seating.unplug(pad) else {
            return Vec::new();
        };
        log(seat, "unplugged");
        match has_run {
            true => vec![
                Request::Obey(Command::LostFocus),
                Request::Players(ForPlayers::TellUnplugged),
            ],
            false => vec![Request::Players(ForPlayers::Gather)],
        }
    }

    /// `Some` if the press took a seat or gave one up, and so means nothing else.
    pub fn offer(
        &mut self,
        press: Press,
        venue: Venue,
        notices: &mut Notices,
    ) -> Option<Vec<Request>> {
        let (seating, device) = (&mut self.seating, press.device?);
        notices.withdraw(UNPLUGGED);
        seating.follow(device);
        // A pad joins with the button that confirms, whatever it is bound to.
        let confirms = press.control == Some(Control::Button(PadButton::South));
        let button = if confirms {
            Button::Strike
        } else {
            press.button?
        };
        // In the thick of a run, a lone keyboard player's other hand must not take a friend's seat.
        let is_spare = !device.is_keys()
            || matches!(venue, Venue::SharedPause | Venue::OwnPause)
            || (Device::KEYS.iter()).all(|&half| seating.seat_of(half).is_none());
        match (button, venue) {
            (Button::Shoot, Venue::Lobby) => log(seating.stand_up(device)?, "stood up"),
            (Button::Strike, Venue::Lobby) => log(seating.join(device)?, "joined"),
            (Button::Strike, _) if is_spare => log(seating.claim(device)?, "back"),
            _ => return None,
        }
        Some(vec![Request::Sound(MenuSound::Press)])
    }
}
