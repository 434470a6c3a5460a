//! The widgets that only a desktop has a use for, and those that a browser has instead.

use super::{shared, title};
use crate::browser::browser;
use crate::options::page::MAIN as OPTIONS;
use crate::replays::{card, replay_list};
use crate::request::{ForProfile, Request};
use pixel::ui::Panel;

/// With its screen. A designer's own screen may lack any of them.
const DESKTOP_ONLY: [(&str, &str); 4] = [
    (title::PANEL, "Quit"),
    (OPTIONS, "WindowScale"),
    (OPTIONS, "Vsync"),
    (shared::PANEL, "Refresh"),
];
const BROWSER_ONLY: [(&str, &str); 6] = [
    (title::PANEL, "FillScreen"),
    (OPTIONS, "SaveOut"),
    (OPTIONS, "SaveIn"),
    (shared::PANEL, "AddFile"),
    (replay_list::PANEL, "AddFile"),
    (card::PANEL, "Download"),
];

/// Once, as it is loaded.
pub fn adapt(panel: &mut Panel) {
    let in_browser = browser().is_some();
    for (widgets, is_shown) in [
        (&DESKTOP_ONLY[..], !in_browser),
        (&BROWSER_ONLY[..], in_browser),
    ] {
        for &(file, name) in widgets {
            if file == panel.file() && panel.has(name) {
                panel.set_visible(name, is_shown);
            }
        }
    }
}

/// `None` for a button that is not a browser's own.
pub fn press(button: &str) -> Option<Vec<Request>> {
    let browser = browser()?;
    Some(match button {
        "FillScreen" => vec![Request::Profile(ForProfile::ToggleFullScreen)],
        "SaveOut" => vec![Request::Profile(ForProfile::OfferSave)],
        "SaveIn" | "AddFile" => {
            browser.ask_for_file();
            Vec::new()
        }
        _ => return None,
    })
}
