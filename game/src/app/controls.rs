//! Keys, the mouse and gamepads. Keys go by their place on the keyboard, whatever its layout.

use super::gestures;
use crate::board::Gesture;
use crate::space::Vec2;
use crate::ui::MenuInput;
use crate::view::Letterbox;
use fyrox::core::log::Log;
use fyrox::event::{KeyEvent, MouseButton, TouchPhase, WindowEvent};
use fyrox::keyboard::{KeyCode, PhysicalKey};
use rules::input::{Button, Input, Switch};
use rules::seating::{Device, PadButton, PadEvent, PadId, Pads, Seating, together};
use serde::{Deserialize, Serialize};

/// A drag this far up or down, in art pixels, is a swipe and no longer a tap.
const SWIPE_PIXELS: f32 = 16.0;

/// With one of these down, a key is meant for the desktop and spells nothing.
const SHORTCUT_KEYS: [KeyCode; 5] = [
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
    KeyCode::AltLeft,
    KeyCode::SuperLeft,
    KeyCode::SuperRight,
];

/// Anything a player asks for other than walking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Menu(MenuInput),
    /// Pause, or go back.
    Escape,
    /// Go back, but never pause.
    Back,
    Pause,
    Retry,
    ToggleLab,
    Flip(Switch),
    LostFocus,
}

/// Something that a player did, and what it means for a seat and for the menus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    /// `None` for the mouse and the window.
    pub device: Option<Device>,
    pub button: Option<Button>,
    pub command: Option<Command>,
    pub gesture: Option<Gesture>,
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
    /// Whether another window has taken the focus. Pads do not know, and go on reporting.
    is_away: bool,
    pads: Pads,
    /// The one last used.
    device: Device,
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

fn half(key: KeyCode) -> Device {
    use KeyCode::*;
    match key {
        ArrowRight | ArrowLeft | ArrowUp | ArrowDown | KeyJ | KeyK | KeyL | KeyU => {
            Device::RightKeys
        }
        _ => Device::LeftKeys,
    }
}

/// In a mode with seats, each half of the keyboard has every button.
fn seat_button(key: KeyCode) -> Option<Button> {
    match key {
        KeyCode::Space | KeyCode::KeyZ | KeyCode::KeyL => Some(Button::Jump),
        KeyCode::KeyF | KeyCode::KeyX | KeyCode::KeyJ => Some(Button::Strike),
        KeyCode::KeyG | KeyCode::KeyC | KeyCode::KeyK => Some(Button::Shoot),
        KeyCode::KeyR | KeyCode::KeyU => Some(Button::Restart),
        _ => None,
    }
}

fn pad_command(button: PadButton) -> Option<Command> {
    Some(match button {
        PadButton::South => Command::Menu(MenuInput::Confirm),
        PadButton::East => Command::Back,
        PadButton::North => Command::Retry,
        PadButton::Start => Command::Pause,
        _ => step(button.direction()?),
    })
}

fn step((x, y): (i32, i32)) -> Command {
    Command::Menu(MenuInput::Move(Vec2::new(x as f32, -y as f32)))
}

/// Opposite keys cancel out.
fn steering(keys: impl Iterator<Item = KeyCode> + Clone) -> Input {
    let pointing = |way| i32::from(keys.clone().any(|key| direction(key) == Some(way)));
    Input::toward(
        pointing((1, 0)) - pointing((-1, 0)),
        pointing((0, 1)) - pointing((0, -1)),
    )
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
        _ => step(direction(key)?),
    })
}

fn is_release(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::MouseInput { state, button, .. } => {
            *button == MouseButton::Left && !state.is_pressed()
        }
        WindowEvent::Touch(touch) => touch.phase == TouchPhase::Ended,
        _ => false,
    }
}

impl Controls {
    pub fn on_event(&mut self, event: &WindowEvent, letterbox: Letterbox) -> Option<Press> {
        match event {
            // A synthetic press reports a key that was down when the window got the focus.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } if !(*is_synthetic && event.state.is_pressed()) => self.on_key_event(event),
            _ => {
                let command = self.on_other(event, letterbox);
                let gesture = match command {
                    Some(Command::Menu(input)) => Some(Gesture::Menu(input)),
                    Some(Command::Escape) => Some(Gesture::Escape),
                    _ => is_release(event).then_some(Gesture::Release(self.mouse)),
                };
                (command.is_some() || gesture.is_some()).then_some(Press {
                    device: None,
                    button: None,
                    command,
                    gesture,
                })
            }
        }
    }

    fn on_key_event(&mut self, event: &KeyEvent) -> Option<Press> {
        let PhysicalKey::Code(key) = event.physical_key else {
            return None;
        };
        let is_shortcut = self.holds_shortcut_key();
        let gesture = gestures::of_key(&event.logical_key, key).filter(|_| !is_shortcut);
        if event.repeat {
            return Some(Press {
                device: Some(half(key)),
                button: None,
                command: None,
                gesture: Some(gesture.filter(|&gesture| gestures::repeats(gesture))?),
            });
        }
        let press = self.on_key(key, event.state.is_pressed())?;
        Some(Press { gesture, ..press })
    }

    pub fn holds_shortcut_key(&self) -> bool {
        self.held.iter().any(|held| SHORTCUT_KEYS.contains(held))
    }

    fn on_key(&mut self, key: KeyCode, is_pressed: bool) -> Option<Press> {
        self.held.retain(|&held| held != key);
        if !is_pressed {
            return None;
        }
        self.held.push(key);
        self.tapped.push(key);
        self.device = half(key);
        Some(Press {
            device: Some(self.device),
            button: seat_button(key),
            command: command(key),
            gesture: None,
        })
    }

    pub fn on_pad(&mut self, pad: PadId, event: PadEvent) -> Option<Press> {
        let button = self.pads.on_event(pad, event).filter(|_| !self.is_away)?;
        self.device = Device::Pad(pad);
        Some(Press {
            device: Some(self.device),
            button: button.action(),
            command: pad_command(button),
            gesture: gestures::of_pad(button),
        })
    }

    /// The one last used.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The pads, and then the keys.
    pub fn devices(&self) -> impl Iterator<Item = Device> {
        (self.pads.iter().map(|(id, _)| Device::Pad(id))).chain(Device::KEYS)
    }

    fn on_other(&mut self, event: &WindowEvent, letterbox: Letterbox) -> Option<Command> {
        match event {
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
                self.is_away = !focused && (had_focus || self.is_away);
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
        self.device = Device::default();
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
        self.held
            .retain(|&key| button(key).or(seat_button(key)).is_none());
        self.pads.forget_presses();
    }

    /// Presses a button for one tick, on a menu's behalf.
    pub fn tap(&mut self, button: Button) {
        self.gesture = self.gesture.with(button);
    }

    fn keys(&self) -> impl Iterator<Item = KeyCode> + Clone {
        self.held.iter().chain(&self.tapped).copied()
    }

    fn end_tick(&mut self) {
        self.gesture = Input::default();
        self.tapped.clear();
        self.pads.end_tick();
    }

    /// One tick's input in a mode for one player, who has every device.
    pub fn take_input(&mut self) -> Input {
        let pads = self.pads.iter().map(|(_, pad)| pad.as_keys());
        let all = (pads.chain([steering(self.keys())])).fold(self.gesture, together);
        let pressed = [
            (Button::Jump, Button::Jump),
            (Button::Strike, Button::GiveUp),
        ];
        let from_pads = pressed.map(|(held, meant)| all.holds(held).then_some(meant));
        let moved = Input {
            x: all.x,
            y: all.y,
            ..self.gesture
        };
        let buttons = self.keys().map(button).chain(from_pads).flatten();
        let input = buttons.fold(moved, Input::with);
        self.end_tick();
        input
    }

    /// One tick's input in a mode with seats.
    pub fn take_seated_input(&mut self, seating: &Seating) -> Input {
        let halves = Device::KEYS.map(|device| {
            let keys = self.keys().filter(move |&key| half(key) == device);
            let buttons = keys.clone().filter_map(seat_button);
            (device, buttons.fold(steering(keys), Input::with))
        });
        let pads = (self.pads.iter()).map(|(id, pad)| (Device::Pad(id), pad.input()));
        let input = seating.input(&pads.chain(halves).collect::<Vec<_>>());
        self.end_tick();
        input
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

    #[test]
    fn a_pad_plays_a_mode_for_one_as_the_keys_do() {
        let mut controls = Controls::default();
        for event in [
            PadEvent::StickX(0.7),
            PadEvent::StickY(0.3),
            PadEvent::Pressed(PadButton::South),
            PadEvent::Pressed(PadButton::West),
            PadEvent::Pressed(PadButton::East),
        ] {
            controls.on_pad(PadId(3), event);
        }
        let expected = Input::toward(1, 0).with(Button::Jump).with(Button::GiveUp);
        assert_eq!(controls.take_input(), expected);
    }

    #[test]
    fn a_pad_works_no_menu_while_another_window_has_the_focus() {
        let mut controls = Controls::default();
        let letterbox = Letterbox::in_window(Vec2::new(480.0, 270.0));
        let presses = [(true, PadButton::Up), (false, PadButton::South)].map(|(focus, button)| {
            controls.on_event(&WindowEvent::Focused(focus), letterbox);
            controls
                .on_pad(PadId(0), PadEvent::Pressed(button))
                .is_some()
        });
        assert_eq!(presses, [true, false]);
    }
}
