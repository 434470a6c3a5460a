//! Keys and the mouse. Keys go by their place on the keyboard, whatever its layout.

use crate::space::Vec2;
use crate::ui::MenuInput;
use crate::view::Letterbox;
use fyrox::event::{ElementState, MouseButton, WindowEvent};
use fyrox::keyboard::{KeyCode, PhysicalKey};
use rules::input::{Input, Switch};
use serde::{Deserialize, Serialize};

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

fn command(key: KeyCode) -> Option<Command> {
    Some(match key {
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Command::Menu(MenuInput::Confirm),
        KeyCode::Tab => Command::Menu(MenuInput::Cycle),
        KeyCode::Escape => Command::Escape,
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
                let before = std::mem::replace(
                    &mut self.mouse,
                    letterbox.to_canvas(Vec2::new(position.x as f32, position.y as f32)),
                );
                (before != self.mouse).then_some(Command::Menu(MenuInput::Hover(self.mouse)))
            }
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => Some(Command::Menu(MenuInput::Click(self.mouse))),
            WindowEvent::Focused(focused) => {
                let had_focus = std::mem::replace(&mut self.has_focus, *focused);
                if *focused {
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

    /// The input for one tick. Opposite keys cancel out.
    pub fn take_input(&mut self) -> Input {
        let pointing = |way| {
            i32::from(
                self.held
                    .iter()
                    .chain(&self.tapped)
                    .any(|&key| direction(key) == Some(way)),
            )
        };
        let input = Input::toward(
            pointing((1, 0)) - pointing((-1, 0)),
            pointing((0, 1)) - pointing((0, -1)),
        );
        self.tapped.clear();
        input
    }
}
