//! What keys and buttons mean apart from steering. The menus' own are fixed, so that no binding can
//! lock a player out of them.

use fyrox::keyboard::KeyCode;
use pixel::ui::MenuInput;
use rules::input::Switch;
use rules::options::Deed;
use rules::seating::PadButton;
use sim::space::Vec2;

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
    FullScreen,
    LostFocus,
}

/// Which meaning comes first where a control has both a fixed one and a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Menus,
    Hero,
}

pub fn step((x, y): (i32, i32)) -> MenuInput {
    MenuInput::Move(Vec2::new(x as f32, -y as f32))
}

pub fn of_key(key: KeyCode) -> Option<Command> {
    Some(match key {
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Command::Menu(MenuInput::Confirm),
        KeyCode::Tab => Command::Menu(MenuInput::Cycle),
        KeyCode::ArrowRight => of_deed(Deed::Right)?,
        KeyCode::ArrowLeft => of_deed(Deed::Left)?,
        KeyCode::ArrowUp => of_deed(Deed::Up)?,
        KeyCode::ArrowDown => of_deed(Deed::Down)?,
        KeyCode::Escape | KeyCode::BrowserBack | KeyCode::Backspace => Command::Escape,
        KeyCode::Digit1 | KeyCode::Numpad1 => Command::Flip(Switch::First),
        KeyCode::Digit2 | KeyCode::Numpad2 => Command::Flip(Switch::Second),
        KeyCode::F11 => Command::FullScreen,
        _ => return None,
    })
}

pub fn of_button(button: PadButton) -> Option<Command> {
    Some(match button {
        PadButton::South => Command::Menu(MenuInput::Confirm),
        PadButton::East => Command::Back,
        PadButton::Start => Command::Pause,
        PadButton::LeftTrigger => Command::Menu(MenuInput::Cycle),
        PadButton::LeftShoulder => Command::Flip(Switch::First),
        PadButton::Shoulder => Command::Flip(Switch::Second),
        _ => Command::Menu(step(button.direction()?)),
    })
}

fn of_deed(deed: Deed) -> Option<Command> {
    Some(match deed {
        Deed::Restart => Command::Retry,
        Deed::Pause => Command::Pause,
        Deed::Lab => Command::ToggleLab,
        _ => Command::Menu(step(deed.direction()?)),
    })
}

/// Of a control with this fixed meaning and these bindings.
pub fn choose(fixed: Option<Command>, deeds: &[Deed], attention: Attention) -> Option<Command> {
    let bound = deeds.iter().find_map(|&deed| of_deed(deed));
    match (fixed, attention) {
        (Some(Command::Flip(_)), _) => bound.or(fixed),
        (_, Attention::Hero) if !deeds.is_empty() => bound,
        _ => fixed.or(bound),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rebound_menu_key_still_works_the_menus_and_does_not_pause_a_jump() {
        let backspace = |attention| choose(of_key(KeyCode::Backspace), &[Deed::Jump], attention);
        assert_eq!(backspace(Attention::Menus), Some(Command::Escape));
        assert_eq!(backspace(Attention::Hero), None);
    }
}
