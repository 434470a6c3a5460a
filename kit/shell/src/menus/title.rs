//! The title screen. It has a button for each mode, named after it with a capital.

use super::packs::playable_levels;
use crate::lineup::Lineup;
use crate::replays::replay_list;
use crate::request::{ForScreens, Request, Start};
use crate::screen::Screen;
use rules::replay::Shelf;
use sim::mode::Mode;
use std::path::Path;

pub const PANEL: &str = "data/ui/title.ui";

pub fn press(lineup: Lineup, button: &str) -> Option<Vec<Request>> {
    let request = match button {
        "Replays" => return Some(replay_list::open(Shelf::Latest)),
        "Shared" => Request::Show(Screen::Shared),
        "Quit" => Request::Quit,
        _ => {
            let mode = (lineup.on_the_title()).find(|it| it.name().eq_ignore_ascii_case(button))?;
            Request::Screens(ForScreens::OpenMode(mode, None))
        }
    };
    Some(vec![request])
}

/// For a mode with no menus of its own.
pub fn open_levels(mode: &dyn Mode, home: &Path) -> Request {
    match &playable_levels(mode, home)[..] {
        [only] => Request::start(Start::Level(only.clone())),
        _ => Request::Show(Screen::Levels(mode.name().into())),
    }
}
