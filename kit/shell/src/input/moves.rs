//! The gestures that a mode's board has not had yet.

use super::commands::Command;
use super::controls::Press;
use crate::board::Gesture;
use pixel::ui::MenuInput;
use rules::seating::Device;
use std::collections::VecDeque;

#[derive(Default)]
pub struct Gestures(VecDeque<(Gesture, Device)>);

impl Gestures {
    /// Gives whether the press is the board's alone.
    pub fn take_in(&mut self, press: Press) -> bool {
        if let Some(gesture) = press.gesture {
            let is_hover = |gesture| matches!(gesture, Gesture::Menu(MenuInput::Hover(_)));
            if is_hover(gesture) && self.0.back().is_some_and(|&(last, _)| is_hover(last)) {
                self.0.pop_back();
            }
            self.0
                .push_back((gesture, press.device.unwrap_or_default()));
        }
        press.command != Some(Command::LostFocus)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take_oldest(&mut self) -> Option<(Gesture, Device)> {
        self.0.pop_front()
    }
}
