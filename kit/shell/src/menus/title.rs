//! The title screen. It has a button for each mode, named after it with a capital.

use super::packs::playable_levels;
use crate::keepsakes::Catalogue;
use crate::lineup::Lineup;
use crate::presented::Presented;
use crate::replays::replay_list;
use crate::request::{ForScreens, Request, Start};
use crate::screen::Screen;
use pixel::ui::Panel;
use rules::day::Day;
use rules::replay::Shelf;
use rules::save::Save;
use std::path::Path;

pub const PANEL: &str = "data/ui/title.ui";

pub fn show(panel: &mut Panel, lineup: Lineup, keepsakes: &Catalogue, save: &Save) {
    let today = Day::today();
    for mode in lineup.on_the_title() {
        let summary = mode.tracker().and_then(|it| it.summary(save, today));
        let (first, rest) = mode.name().split_at_checked(1).unwrap_or_default();
        let name = format!("{}{rest}/Progress", first.to_uppercase());
        panel.set_text(&name, summary.unwrap_or_default());
    }
    let (won, all) = (keepsakes.count_won(save), keepsakes.keepsakes.len());
    panel.set_visible("Keepsakes", all > 0);
    panel.set_text("Keepsakes/Count", format_args!("{won}/{all}"));
}

pub fn press(lineup: Lineup, button: &str) -> Option<Vec<Request>> {
    let request = match button {
        "Replays" => return Some(replay_list::open(Shelf::Latest)),
        "Keepsakes" => Request::Show(Screen::Keepsakes),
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
pub fn open_levels(mode: &'static dyn Presented, home: &Path) -> Vec<Request> {
    match &playable_levels(mode, home)[..] {
        [only] => vec![Request::start(Start::Level(only.clone()))],
        _ => vec![
            Request::Show(Screen::Levels(mode.name().into())),
            Request::Screens(ForScreens::FocusUncleared(mode)),
        ],
    }
}
