//! Keeping the presses that were meant for a run from throwing its results away.

use super::commands::Command;
use super::controls::Press;
use crate::app::App;
use crate::ui::MenuInput;
use fyrox::core::log::Log;
use std::time::{Duration, Instant};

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
}

impl App<'_, '_, '_> {
    pub fn tend_lull(&mut self) {
        if (self.services.lull.ends).is_some_and(|ends| Instant::now() >= ends) {
            self.end_lull();
        }
    }

    fn end_lull(&mut self) {
        self.services.lull = Lull::default();
        Log::info("Ready for a choice");
    }

    /// Gives whether the press is one of the run's, and so means nothing.
    pub fn offer_to_lull(&mut self, press: Press) -> bool {
        if !self.services.lull.is_awaited() {
            return false;
        }
        let is_typing = self.board().is_some();
        match press.command {
            Some(Command::Menu(MenuInput::Confirm | MenuInput::Click(_))) => {}
            // Letters and Backspace have their menu meanings again.
            Some(_) if is_typing && press.gesture.is_some_and(|it| it.is_typing()) => {}
            // On a board, the mouse only lies where the last move left it.
            Some(Command::Menu(MenuInput::Hover(_))) if is_typing => return false,
            Some(Command::Menu(_)) => {
                self.end_lull();
                return false;
            }
            _ => return false,
        }
        self.services.lull = Lull::awaited();
        true
    }
}
