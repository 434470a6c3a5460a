//! What each command does on each screen.

use super::commands::Command;
use crate::request::{ForPlayers, ForProfile, ForRun, ForScreens, Request};
use crate::run::session::Current;
use crate::screen::Screen;
use pixel::ui::MenuInput;
use pixel::view::MenuSound;
use rules::input::Button;

pub fn obey(command: Command, screen: &Screen, now: Option<Current>) -> Vec<Request> {
    let over = now.filter(|it| it.session.is_over());
    let request = match (screen, command, over) {
        (_, Command::FullScreen, _) => Request::Profile(ForProfile::ToggleFullScreen),
        (Screen::Playing, Command::Escape, Some(over)) => return over.results(),
        (Screen::Playing, Command::Back, _) => return Vec::new(),
        (_, Command::Back, _) => Request::Obey(Command::Escape),
        (Screen::Playing, Command::Escape | Command::Pause | Command::LostFocus, None) => {
            return vec![
                Request::Sound(MenuSound::Pause),
                Request::Show(Screen::Paused),
            ];
        }
        (Screen::Stall, Command::Escape, _) => Request::press("Back"),
        (Screen::Stall, Command::Retry, _) => Request::press("Retry"),
        (Screen::Paused, Command::Escape | Command::Pause, _) => Request::press("Resume"),
        (Screen::Title | Screen::Panicked(..), Command::Escape, _) => return Vec::new(),
        (_, Command::Escape, _) => Request::press("Home"),
        (Screen::Playing | Screen::Results | Screen::Watched, Command::Retry, Some(_)) => {
            Request::press("Retry")
        }
        // Each seat has keys of its own, and the letters may be among them.
        (_, Command::Retry | Command::ToggleLab, _) if now.is_some_and(Current::has_seats) => {
            return Vec::new();
        }
        (Screen::Playing, Command::Retry, _) => Request::Players(ForPlayers::Tap(Button::Restart)),
        (Screen::Playing | Screen::Paused, Command::ToggleLab, _)
            if now.is_some_and(Current::has_lab) =>
        {
            Request::press("Lab")
        }
        (Screen::Playing, Command::Flip(switch), _) => Request::Run(ForRun::Flip(switch)),
        // While playing, the keys belong to the hero and only the mouse works the lab.
        (
            Screen::Playing,
            Command::Menu(MenuInput::Move(_) | MenuInput::Cycle | MenuInput::Confirm),
            _,
        ) => {
            return Vec::new();
        }
        (_, Command::Menu(input), _) => Request::Screens(ForScreens::Work(input)),
        _ => return Vec::new(),
    };
    vec![request]
}
