//! What a browser must have fetched before a request can be done.

use crate::browser::{Data, browser};
use crate::request::{ForRun, ForScreens, Request, Start};
use crate::screen::Screen;
use rules::level::LEVELS_FOLDER;
use std::path::Path;

/// A level from anywhere else may use whatever the game has.
fn of_level(file: &Path) -> Data<'_> {
    let folder = (file.strip_prefix(LEVELS_FOLDER).ok()).and_then(|it| it.iter().next()?.to_str());
    folder.map_or(Data::All, Data::OfMode)
}

fn needs(request: &Request) -> Option<Data<'_>> {
    Some(match request {
        Request::Screens(ForScreens::OpenMode(mode, _)) => Data::OfMode(mode.name()),
        Request::Run(ForRun::Start(Start::Level(file) | Start::Chosen(_, Some(file), _))) => {
            of_level(file)
        }
        Request::Run(ForRun::Start(Start::Chosen(mode, None, _))) => Data::OfMode(mode.name()),
        Request::Run(ForRun::TakeCard(replay, ..)) => match &replay.record {
            Some(record) if replay.pack().is_none() => Data::OfMode(&record.mode),
            _ => Data::All,
        },
        Request::Show(Screen::Shared) | Request::TakeIn(_) => Data::All,
        _ => return None,
    })
}

/// Sends for what is lacking.
pub fn are_lacking(request: &Request) -> bool {
    (browser().zip(needs(request))).is_some_and(|(browser, data)| !browser.has(data))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_modes_own_level_needs_that_mode_and_any_other_needs_everything() {
        let of = |file: &'static str| of_level(file.as_ref());
        assert_eq!(of("data/levels/maze/1_first.rgs"), Data::OfMode("maze"));
        assert_eq!(of("home/shared/a.pack/data/levels/maze/1.rgs"), Data::All);
        assert_eq!(needs(&Request::Home), None);
    }
}
