//! Players joining, and their pads coming and going.

use super::commands::{Attention, Command};
use super::controls::{Press, Situation};
use crate::app::menus::toast::Tone;
use crate::app::{App, Screen};
use crate::sim::Run;
use crate::view::MenuSound;
use fyrox::core::{log::Log, parking_lot::Mutex};
use fyrox::plugin::error::GameResult;
use rules::input::{Button, Input, Seat};
use rules::options::Control;
use rules::seating::{Device, PadButton, PadEvent, PadId};
use std::sync::Arc;

/// What the pads have done since the game last looked. The program that listens to them shares this
/// very value with the reloadable scripts, so restart it after changing these types.
pub type SharedPadEvents = Arc<Mutex<Vec<(PadId, PadEvent)>>>;

const UNPLUGGED: &str =
    "Your gamepad is unplugged. Plug it in again, or play on with another or with the keys.";

fn log(seat: Seat, news: &str) {
    Log::info(format!("Player {}: {news}", seat.index() + 1));
}

impl App<'_, '_, '_> {
    /// Whether the run is of a mode in which each player has a seat.
    pub fn has_seats(&self) -> bool {
        let seats = || {
            let mode = self.state.session.as_ref()?.mode().ok()?;
            let scene = self.context.scenes.try_get(self.state.stage.scene).ok()?;
            mode.seats(Run::of(&scene.graph).ok()?.setup())
        };
        seats().is_some()
    }

    fn is_in_lobby(&self) -> bool {
        match (&self.state.screen, self.pages()) {
            (Screen::Page { file, .. }, Some((_, pages))) => pages.is_lobby(file),
            _ => false,
        }
    }

    pub fn attention(&self) -> Attention {
        match self.state.screen {
            Screen::Playing if !self.is_watching() => Attention::Hero,
            _ => Attention::Menus,
        }
    }

    pub fn take_input(&mut self) -> Input {
        let options = self.services.options.options();
        if self.has_seats() {
            self.state
                .controls
                .take_seated_input(&self.state.seating, options)
        } else {
            self.state.controls.take_input(options)
        }
    }

    /// Whoever opens a lobby with a pad means to play. The keyboard may only be working the menus.
    pub fn seat_opener(&mut self) {
        let device = self.state.controls.device();
        if self.is_in_lobby() && !device.is_keys() {
            self.state.seating.join(device);
        }
    }

    pub fn seat_players(&mut self, seats: Option<Vec<Seat>>) {
        let (seating, controls) = (&mut self.state.seating, &self.state.controls);
        match seats.as_deref().unwrap_or(&[Seat::First]) {
            alone @ [_] => seating.begin(alone, [controls.device()]),
            party => seating.begin(party, controls.devices()),
        }
    }

    pub fn follow_pads(&mut self) -> GameResult {
        let events = std::mem::take(&mut *self.services.pad_events.lock());
        for (pad, event) in events {
            if matches!(event, PadEvent::Connected | PadEvent::Disconnected) {
                Log::info(format!("Pad {}: {event:?}", pad.0));
            }
            let situation = Situation {
                options: self.services.options.options(),
                attention: self.attention(),
            };
            match (self.state.controls.on_pad(pad, event, situation), event) {
                (Some(press), _) => self.on_press(press)?,
                (_, PadEvent::Connected) => self.plug(pad),
                (_, PadEvent::Disconnected) => self.unplug(pad)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn plug(&mut self, pad: PadId) {
        if let Some(seat) = self.state.seating.plug(pad) {
            log(seat, "back");
            self.services.toast.withdraw(UNPLUGGED);
        }
    }

    fn unplug(&mut self, pad: PadId) -> GameResult {
        let Some(seat) = self.state.seating.unplug(pad) else {
            return Ok(());
        };
        log(seat, "unplugged");
        if self.state.session.is_none() {
            self.state.seating.gather();
            return Ok(());
        }
        self.obey(Command::LostFocus)?;
        // A mode's own pause screen says whose it was.
        let pause = self.pages().and_then(|(_, pages)| pages.pause());
        if self.state.screen == Screen::Paused && pause.is_none() {
            self.services.toast.push(Tone::Warning, UNPLUGGED.into());
        }
        Ok(())
    }

    pub fn on_press(&mut self, press: Press) -> GameResult {
        self.stir();
        if self.offer_to_capture(press) {
            return Ok(());
        }
        if press.command == Some(Command::FullScreen) {
            return self.obey(Command::FullScreen);
        }
        if let Some(device) = press.device {
            self.services.toast.withdraw(UNPLUGGED);
            self.state.seating.follow(device);
            // A pad joins with the button that confirms, whatever it is bound to.
            let confirms = press.control == Some(Control::Button(PadButton::South));
            let button = if confirms {
                Some(Button::Strike)
            } else {
                press.button
            };
            if let Some((seat, news)) = button.and_then(|button| self.reseat(device, button)) {
                log(seat, news);
                self.play(MenuSound::Press);
                return Ok(());
            }
        }
        if self.offer_to_lull(press) || self.offer_to_viewer(press)? || self.offer_to_board(press) {
            return Ok(());
        }
        press.command.map_or(Ok(()), |command| self.obey(command))
    }

    /// `Some` if the press took a seat or gave one up, and so means nothing else.
    fn reseat(&mut self, device: Device, button: Button) -> Option<(Seat, &'static str)> {
        let is_in_lobby = self.is_in_lobby();
        let seating = &mut self.state.seating;
        // In the thick of a run, a lone keyboard player's other hand must not take a friend's seat.
        let is_spare = !device.is_keys()
            || self.state.screen == Screen::Paused
            || (Device::KEYS.iter()).all(|&half| seating.seat_of(half).is_none());
        match button {
            Button::Shoot if is_in_lobby => Some((seating.stand_up(device)?, "stood up")),
            _ if button != Button::Strike => None,
            _ if is_in_lobby => Some((seating.join(device)?, "joined")),
            _ if is_spare => Some((seating.claim(device)?, "back")),
            _ => None,
        }
    }
}
