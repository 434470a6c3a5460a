//! The second page of a mode's results.

use crate::app::{App, Screen};
use crate::pages::{Action, StallPage};
use crate::ui::Menu;
use crate::view::MenuSound;
use fyrox::plugin::error::GameError;

impl App<'_, '_, '_> {
    /// The page, while it is on show.
    pub fn stall(&self) -> Option<&'static dyn StallPage> {
        let mode = self.state.session.as_ref()?.mode().ok()?;
        mode.stall().filter(|_| self.state.screen == Screen::Stall)
    }

    /// Gives whether the button opens the page, closes it or is one of its own.
    pub fn press_stall(&mut self, button: &str) -> Result<bool, GameError> {
        let Some(session) = &self.state.session else {
            return Ok(false);
        };
        let mode = session.mode()?;
        match (self.stall(), button) {
            (None, "Stall") if mode.stall().is_some() => self.show(Screen::Stall),
            (None, _) => return Ok(false),
            (Some(_), "Back") => {
                self.show_results();
                self.state.menu = Menu::focused_on("Stall");
            }
            (Some(stall), _) => {
                let Some(actions) = stall.press(button, &self.desk()?) else {
                    return Ok(false);
                };
                if (actions.iter()).any(|action| matches!(action, Action::Save(_))) {
                    self.play(MenuSound::Buy);
                }
                self.act(mode, actions)?;
            }
        }
        Ok(true)
    }
}
