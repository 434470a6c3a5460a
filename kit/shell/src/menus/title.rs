//! The title screen. It has a button for each mode, named after it with a capital.

use super::packs::playable_levels;
use crate::lineup::Lineup;
use crate::replays::replay_list;
use crate::request::{ForScreens, Request, Start};
use crate::screen::Screen;
use rules::replay::Shelf;
use std::path::Path;

pub const PANEL: &str = "data/ui/title.ui";

pub fn press(lineup: Lineup, button: &str, home: &Path) -> Option<Vec<Request>> {
    let request = match button {
        "Replays" => return Some(replay_list::open(Shelf::Latest)),
        "Shared" => Request::Show(Screen::Shared),
        "Quit" => Request::Quit,
        _ => {
            let mode = (lineup.on_the_title()).find(|it| it.name().eq_ignore_ascii_case(button))?;
            match (mode.pages(), &playable_levels(mode, home)[..]) {
                (Some(_), _) => Request::Screens(ForScreens::OpenFront(mode)),
                (None, [only]) => Request::start(Start::Level(only.clone())),
                (None, _) => Request::Show(Screen::Levels(mode.name().into())),
            }
        }
    };
    Some(vec![request])
}
