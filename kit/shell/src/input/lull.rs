//! Keeping the presses that were meant for a run from throwing its results away.

use super::commands::Command;
use super::controls::Press;
use fyrox::core::log::Log;
use pixel::ui::MenuInput;
use rules::clock::Instant;
use rules::seating::Device;
use std::time::Duration;

/// Presses that follow each other more closely than this are still the run's.
const LULL: Duration = Duration::from_millis(1200);

/// Results take no presses until the player has let go for a moment, or has chosen a button.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lull {
    ends: Option<Instant>,
}

impl Lull {
    pub fn awaited() -> Self {
        Self {
            ends: Some(Instant::now() + LULL),
        }
    }

    pub fn is_awaited(&self) -> bool {
        self.ends.is_some()
    }

    pub fn tend(&mut self) {
        if self.ends.is_some_and(|ends| Instant::now() >= ends) {
            self.end();
        }
    }

    fn end(&mut self) {
        *self = Self::default();
        Log::info("Ready for a choice");
    }

    /// Gives whether the press is one of the run's, and so means nothing. On a board, the player
    /// `is_typing`.
    pub fn swallows(&mut self, press: Press, is_typing: bool) -> bool {
        if !self.is_awaited() {
            return false;
        }
        match press.command {
            // Fingers have waited for a quiet of their own.
            _ if press.device == Some(Device::Touch) => {
                self.end();
                return false;
            }
            Some(Command::Menu(MenuInput::Confirm | MenuInput::Click(_))) => {}
            // Letters and Backspace have their menu meanings again.
            Some(_) if is_typing && press.gesture.is_some_and(|it| it.is_typing()) => {}
            // On a board, the mouse only lies where the last move left it.
            Some(Command::Menu(MenuInput::Hover(_))) if is_typing => return false,
            Some(Command::Menu(_)) => {
                self.end();
                return false;
            }
            _ => return false,
        }
        *self = Self::awaited();
        true
    }
}
