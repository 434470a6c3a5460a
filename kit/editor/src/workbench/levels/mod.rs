//! The Levels window.

use super::runs::Runs;
use crate::modes::Modes;
use fyrox::gui::message::UiMessage;
use fyroxed_base::Editor;

pub struct Levels;

impl Levels {
    pub fn new(_: &mut Editor, _: Modes) -> Self {
        Self
    }

    pub fn open(&mut self, _: &mut Editor) {}

    pub fn on_ui_message(&mut self, _: &UiMessage, _: &mut Editor, _: &mut Runs) {}

    /// Once a frame.
    pub fn tend(&mut self, _: &mut Editor, _: &mut Runs) {}
}
