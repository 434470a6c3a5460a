//! Keys and the mouse. Keys go by their place on the keyboard, whatever its layout.

use crate::space::Vec2;
use crate::ui::MenuInput;
use crate::view::Letterbox;
use fyrox::core::log::Log;
use fyrox::event::{MouseButton, TouchPhase, WindowEvent};
use fyrox::keyboard::{KeyCode, PhysicalKey};
use rules::input::{Button, Input, Switch};
use serde::{Deserialize, Serialize};

/// A drag this far up or down, in art pixels, is a swipe and no longer a tap.
const SWIPE_PIXELS: f32 = 16.0;

/// Anything a player asks for other than walking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Menu(MenuInput),
    /// Pause, or go back.
    Escape,
    Pause,
    Retry,
    ToggleLab,
    Flip(Switch),
    LostFocus,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    held: Vec<KeyCode>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: Vec<KeyCode>,
    mouse: Vec2,
    /// Where the mouse button or a finger went down, until that becomes a tap or a swipe.
    pressed_at: Option<Vec2>,
    gesture: Input,
    has_seen_mouse: bool,
    has_focus: bool,
}

/// The way that a key points, rightwards and upwards.
fn direction(key: KeyCode) -> Option<(i32, i32)> {
    match key {
        KeyCode::ArrowRight | KeyCode::KeyD => Some((1, 0)),
        KeyCode::ArrowLeft | KeyCode::KeyA => Some((-1, 0)),
        KeyCode::ArrowUp | KeyCode::KeyW => Some((0, 1)),
        KeyCode::ArrowDown | KeyCode::KeyS => Some((0, -1)),
        _ => None,
    }
}

fn button(key: KeyCode) -> Option<Button> {
    match key {
        KeyCode::Space | KeyCode::KeyZ => Some(Button::Jump),
        KeyCode::KeyX | KeyCode::KeyK => Some(Button::GiveUp),
        _ => None,
    }
}

fn command(key: KeyCode) -> Option<Command> {
    Some(match key {
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Command::Menu(MenuInput::Confirm),
        KeyCode::Tab => Command::Menu(MenuInput::Cycle),
        KeyCode::Escape | KeyCode::BrowserBack | KeyCode::Backspace => Command::Escape,
        KeyCode::KeyP => Command::Pause,
        KeyCode::KeyR => Command::Retry,
        KeyCode::KeyL => Command::ToggleLab,
        KeyCode::Digit1 | KeyCode::Numpad1 => Command::Flip(Switch::First),
        KeyCode::Digit2 | KeyCode::Numpad2 => Command::Flip(Switch::Second),
        _ => direction(key)
            .map(|(x, y)| Command::Menu(MenuInput::Move(Vec2::new(x as f32, -y as f32))))?,
    })
}

impl Controls {
    pub fn on_event(&mut self, event: &WindowEvent, letterbox: Letterbox) -> Option<Command> {
        match event {
            // A synthetic press reports a key that was down when the window got the focus.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } if !(event.repeat || *is_synthetic && event.state.is_pressed()) => {
                let PhysicalKey::Code(key) = event.physical_key else {
                    return None;
                };
                self.held.retain(|&held| held != key);
                if !event.state.is_pressed() {
                    return None;
                }
                self.held.push(key);
                self.tapped.push(key);
                command(key)
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.point(letterbox.to_canvas(Vec2::new(position.x as f32, position.y as f32)))
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } if state.is_pressed() => self.press(),
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                ..
            } => self.release(),
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Back,
                ..
            } if state.is_pressed() => Some(Command::Escape),
            WindowEvent::Touch(touch) => {
                let hover = self.point(
                    letterbox
                        .to_canvas(Vec2::new(touch.location.x as f32, touch.location.y as f32)),
                );
                match touch.phase {
                    TouchPhase::Started => self.press(),
                    TouchPhase::Ended => self.release(),
                    TouchPhase::Moved | TouchPhase::Cancelled => hover,
                }
            }
            WindowEvent::Focused(focused) => {
                let had_focus = std::mem::replace(&mut self.has_focus, *focused);
                if *focused {
                    Log::info("The window has the focus");
                    return None;
                }
                // The releases will go to another window.
                self.held.clear();
                self.tapped.clear();
                had_focus.then_some(Command::LostFocus)
            }
            _ => None,
        }
    }

    fn point(&mut self, at: Vec2) -> Option<Command> {
        if let Some(from) = self
            .pressed_at
            .take_if(|from| (from.y - at.y).abs() >= SWIPE_PIXELS)
        {
            self.gesture = Input::toward(0, (from.y - at.y) as i32);
        }
        // The first report only says where the mouse was lying when the window opened.
        let has_moved = std::mem::replace(&mut self.has_seen_mouse, true)
            & (std::mem::replace(&mut self.mouse, at) != at);
        has_moved.then_some(Command::Menu(MenuInput::Hover(at)))
    }

    fn press(&mut self) -> Option<Command> {
        self.pressed_at = Some(self.mouse);
        Some(Command::Menu(MenuInput::Click(self.mouse)))
    }

    fn release(&mut self) -> Option<Command> {
        self.gesture.tap_y = self.pressed_at.take().map(|at| at.y as i16);
        None
    }

    /// The click or key that worked a menu must not also steer the hero.
    pub fn forget_press(&mut self) {
        self.pressed_at = None;
        self.tapped.clear();
        self.held.retain(|&key| button(key).is_none());
    }

    /// Presses a button for one tick, on a menu's behalf.
    pub fn tap(&mut self, button: Button) {
        self.gesture = self.gesture.with(button);
    }

    /// The input for one tick. Opposite keys cancel out.
    pub fn take_input(&mut self) -> Input {
        let (gesture, tapped) = (
            std::mem::take(&mut self.gesture),
            std::mem::take(&mut self.tapped),
        );
        let keys = || self.held.iter().chain(&tapped).copied();
        let pointing = |way| i32::from(keys().any(|key| direction(key) == Some(way)));
        let up = pointing((0, 1)) - pointing((0, -1)) + i32::from(gesture.y.signum());
        let Input { x, y, .. } = Input::toward(pointing((1, 0)) - pointing((-1, 0)), up);
        keys()
            .filter_map(button)
            .fold(Input { x, y, ..gesture }, Input::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_press_is_a_tap_and_a_long_drag_is_a_swipe() {
        let drag = |to_y| {
            let mut controls = Controls::default();
            controls.point(Vec2::new(50.0, 160.0));
            controls.press();
            controls.point(Vec2::new(55.0, to_y));
            controls.release();
            [controls.take_input(), controls.take_input()]
        };
        assert_eq!(
            drag(165.0),
            [
                Input {
                    tap_y: Some(160),
                    ..Input::default()
                },
                Input::default()
            ]
        );
        assert_eq!(drag(130.0), [Input::toward(0, 1), Input::default()]);
        assert_eq!(drag(190.0), [Input::toward(0, -1), Input::default()]);
    }
}
