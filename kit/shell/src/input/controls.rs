//! Keys, the mouse and gamepads. Keys go by their place on the keyboard, whatever its layout.

use super::commands::{self, Attention, Command};
use super::gestures;
use super::touch::Fingers;
use crate::board::Gesture;
use fyrox::core::log::Log;
use fyrox::event::{KeyEvent, MouseButton, WindowEvent};
use fyrox::keyboard::{KeyCode, PhysicalKey};
use pixel::ui::MenuInput;
use pixel::view::Letterbox;
use rules::input::{Button, Input};
use rules::options::{Control, Deed, Hand, Options};
use rules::seating::{Device, PadEvent, PadId, Pads, Seating, together};
use serde::{Deserialize, Serialize};
use sim::space::Vec2;

/// A drag this far up or down, in art pixels, is a swipe and no longer a tap.
pub(super) const SWIPE_PIXELS: f32 = 16.0;

/// With one of these down, a key is meant for the desktop and spells nothing.
const SHORTCUT_KEYS: [KeyCode; 5] = [
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
    KeyCode::AltLeft,
    KeyCode::SuperLeft,
    KeyCode::SuperRight,
];

/// Something that a player did, and what it means for a seat and for the menus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Press {
    /// `None` for the mouse and the window.
    pub device: Option<Device>,
    /// `None` for a repeat, or a key that cannot be bound.
    pub control: Option<Control>,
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
    /// Where the mouse button went down, until that becomes a tap or a swipe.
    pressed_at: Option<Vec2>,
    gesture: Input,
    has_seen_mouse: bool,
    has_focus: bool,
    /// Whether another window has taken the focus. Pads do not know, and go on reporting.
    is_away: bool,
    pads: Pads,
    #[serde(skip)]
    pub fingers: Fingers,
    /// The one last used.
    device: Device,
}

fn control_of(key: KeyCode) -> Option<Control> {
    super::layout::key_at(key).map(Control::Key)
}

/// What a key is bound to, with the half of the keyboard that has it.
fn uses(key: KeyCode, options: &Options) -> impl Iterator<Item = (Hand, Deed)> + Clone {
    (control_of(key).into_iter()).flat_map(|control| options.bindings.uses(control))
}

fn half(key: KeyCode, options: &Options) -> Device {
    match uses(key, options).next() {
        Some((Hand::RightKeys, _)) => Device::RightKeys,
        _ => Device::LeftKeys,
    }
}

/// What an event is read against.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub options: &'a Options,
    pub attention: Attention,
}

impl Situation<'_> {
    fn press(self, device: Device, control: Option<Control>, fixed: Option<Command>) -> Press {
        let uses = control
            .into_iter()
            .flat_map(|it| self.options.bindings.uses(it));
        let deeds: Vec<_> = uses.map(|(_, deed)| deed).collect();
        Press {
            device: Some(device),
            control,
            button: deeds.iter().find_map(|deed| deed.seat_button()),
            command: commands::choose(fixed, &deeds, self.attention),
            gesture: None,
        }
    }
}

fn is_release(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::MouseInput { state, button, .. } => {
            *button == MouseButton::Left && !state.is_pressed()
        }
        _ => false,
    }
}

impl Controls {
    pub fn on_event(
        &mut self,
        event: &WindowEvent,
        letterbox: Letterbox,
        situation: Situation,
    ) -> Option<Press> {
        match event {
            // A synthetic press reports a key that was down when the window got the focus.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } if !(*is_synthetic && event.state.is_pressed()) => {
                self.on_key_event(event, situation)
            }
            _ => {
                let command = self.on_other(event, letterbox);
                let gesture = match command {
                    Some(Command::Menu(input)) => Some(Gesture::Menu(input)),
                    Some(Command::Escape) => Some(Gesture::Escape),
                    _ => is_release(event).then_some(Gesture::Release(self.mouse)),
                };
                (command.is_some() || gesture.is_some()).then_some(Press {
                    command,
                    gesture,
                    ..Press::default()
                })
            }
        }
    }

    fn on_key_event(&mut self, event: &KeyEvent, situation: Situation) -> Option<Press> {
        let PhysicalKey::Code(key) = event.physical_key else {
            return None;
        };
        let is_shortcut = self.holds_shortcut_key();
        let gesture = gestures::of_key(&event.logical_key, key).filter(|_| !is_shortcut);
        if event.repeat {
            return Some(Press {
                device: Some(half(key, situation.options)),
                gesture: Some(gesture.filter(|&gesture| gestures::repeats(gesture))?),
                ..Press::default()
            });
        }
        let press = self.on_key(key, event.state.is_pressed(), situation)?;
        Some(Press { gesture, ..press })
    }

    pub fn holds_shortcut_key(&self) -> bool {
        // On macOS, that key is Option, which writes accents and further letters.
        let writes = |key| cfg!(target_os = "macos") && key == KeyCode::AltLeft;
        (self.held.iter()).any(|&held| SHORTCUT_KEYS.contains(&held) && !writes(held))
    }

    fn on_key(&mut self, key: KeyCode, is_pressed: bool, situation: Situation) -> Option<Press> {
        self.held.retain(|&held| held != key);
        if !is_pressed {
            return None;
        }
        self.held.push(key);
        self.tapped.push(key);
        self.device = half(key, situation.options);
        Some(situation.press(self.device, control_of(key), commands::of_key(key)))
    }

    pub fn on_pad(&mut self, pad: PadId, event: PadEvent, situation: Situation) -> Option<Press> {
        let button = self.pads.on_event(pad, event, situation.options);
        let button = button.filter(|_| !self.is_away)?;
        self.device = Device::Pad(pad);
        let control = Some(Control::Button(button));
        Some(Press {
            gesture: gestures::of_pad(button),
            ..situation.press(self.device, control, commands::of_button(button))
        })
    }

    /// For when a finger has done something.
    pub fn pick_up_touch(&mut self) -> &mut Fingers {
        self.device = Device::Touch;
        &mut self.fingers
    }

    pub fn has_focus(&self) -> bool {
        !self.is_away
    }

    /// The one last used.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The screen if it was last used, the pads, and then the keys.
    pub fn devices(&self) -> impl Iterator<Item = Device> {
        let touch = Some(self.device).filter(|&it| it == Device::Touch);
        let pads = self.pads.iter().map(|(id, _)| Device::Pad(id));
        touch.into_iter().chain(pads).chain(Device::KEYS)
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
                button: MouseButton::Back | MouseButton::Right,
                ..
            } if state.is_pressed() => Some(Command::Escape),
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
                self.fingers = Fingers::default();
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
    pub fn forget_press(&mut self, options: &Options) {
        self.pressed_at = None;
        self.tapped.clear();
        (self.held).retain(|&key| uses(key, options).all(|(_, deed)| deed.direction().is_some()));
        self.pads.forget_presses();
        self.fingers.leave_screen();
    }

    /// Presses a button for one tick, on a menu's behalf.
    pub fn tap(&mut self, button: Button) {
        self.gesture = self.gesture.with(button);
    }

    fn key_uses(&self, options: &Options) -> Vec<(Hand, Deed)> {
        let keys = self.held.iter().chain(&self.tapped);
        keys.flat_map(|&key| uses(key, options)).collect()
    }

    fn end_tick(&mut self) {
        self.gesture = Input::default();
        self.tapped.clear();
        self.pads.end_tick();
        self.fingers.end_tick();
    }

    /// One tick's input in a mode for one player, who has every device.
    pub fn take_input(&mut self, options: &Options) -> Input {
        let keys = self.key_uses(options).into_iter().map(|(_, deed)| deed);
        let keys = keys.chain(self.fingers.deeds());
        let gesture = Input {
            tap_y: self.gesture.tap_y.or(self.fingers.gesture().tap_y),
            ..together(self.gesture, self.fingers.gesture())
        };
        let sticks = self.pads.iter().map(|(_, pad)| pad.as_keys());
        let moved = (sticks.chain([Deed::steering(keys.clone())])).fold(gesture, together);
        let deeds = keys.chain(self.pads.iter().flat_map(|(_, pad)| pad.deeds(options)));
        let input = deeds.filter_map(Deed::solo_button).fold(moved, Input::with);
        self.end_tick();
        input
    }

    /// One tick's input in a mode with seats.
    pub fn take_seated_input(&mut self, seating: &Seating, options: &Options) -> Input {
        let uses = self.key_uses(options);
        let halves = Device::KEYS.map(|device| {
            let own = uses.iter().filter(|(hand, _)| *hand == Hand::of(device));
            let deeds = own.map(|&(_, deed)| deed);
            let buttons = deeds.clone().filter_map(Deed::seat_button);
            (device, buttons.fold(Deed::steering(deeds), Input::with))
        });
        let pads = (self.pads.iter()).map(|(id, pad)| (Device::Pad(id), pad.input(options)));
        let touched = self.fingers.deeds().into_iter();
        let buttons = touched.clone().filter_map(Deed::seat_button);
        let touch = (
            Device::Touch,
            buttons.fold(Deed::steering(touched), Input::with),
        );
        let input = seating.input(&pads.chain(halves).chain([touch]).collect::<Vec<_>>());
        self.end_tick();
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::seating::PadButton;

    fn playing(options: &Options) -> Situation<'_> {
        Situation {
            options,
            attention: Attention::Hero,
        }
    }

    #[test]
    fn a_rebound_key_takes_the_place_of_the_old_one() {
        let mut options = Options::default();
        (options.bindings).bind(Hand::LeftKeys, Deed::Jump, control_of(KeyCode::KeyQ));
        let jumps = [KeyCode::Space, KeyCode::KeyQ].map(|key| {
            let mut controls = Controls::default();
            controls.on_key(key, true, playing(&options));
            controls.take_input(&options).holds(Button::Jump)
        });
        assert_eq!(jumps, [false, true]);
    }

    #[test]
    fn a_short_press_is_a_tap_and_a_long_drag_is_a_swipe() {
        let drag = |to_y| {
            let mut controls = Controls::default();
            controls.point(Vec2::new(50.0, 160.0));
            controls.press();
            controls.point(Vec2::new(55.0, to_y));
            controls.release();
            [
                controls.take_input(&Options::default()),
                controls.take_input(&Options::default()),
            ]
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
            controls.on_pad(PadId(3), event, playing(&Options::default()));
        }
        let expected = Input::toward(1, 0).with(Button::Jump).with(Button::GiveUp);
        assert_eq!(controls.take_input(&Options::default()), expected);
    }

    #[test]
    fn a_finger_steers_until_the_window_loses_the_focus() {
        use crate::input::touch::{Layout, Surface};
        let (mut controls, options) = (Controls::default(), Options::default());
        let button = fyrox::core::math::Rect::new(0.0, 0.0, 40.0, 40.0);
        controls.pick_up_touch().on_touch(
            (1, fyrox::event::TouchPhase::Started, button.center()),
            Surface::Run(&Layout::new([("Right", button)], Vec::new())),
            rules::clock::Instant::now(),
        );
        assert_eq!(controls.take_input(&options), Input::toward(1, 0));
        let letterbox = Letterbox::in_window(Vec2::new(480.0, 270.0));
        controls.on_event(&WindowEvent::Focused(false), letterbox, playing(&options));
        assert_eq!(controls.take_input(&options), Input::default());
    }

    #[test]
    fn a_pad_works_no_menu_while_another_window_has_the_focus() {
        let mut controls = Controls::default();
        let letterbox = Letterbox::in_window(Vec2::new(480.0, 270.0));
        let presses = [(true, PadButton::Up), (false, PadButton::South)].map(|(focus, button)| {
            controls.on_event(
                &WindowEvent::Focused(focus),
                letterbox,
                playing(&Options::default()),
            );
            controls
                .on_pad(
                    PadId(0),
                    PadEvent::Pressed(button),
                    playing(&Options::default()),
                )
                .is_some()
        });
        assert_eq!(presses, [true, false]);
    }
}
