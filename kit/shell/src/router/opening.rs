//! What the game does first.

use crate::lineup::Lineup;
use crate::request::{CardUse, ForRun, ForScreens, Request, Start};
use rules::day::Day;
use rules::launch::{Launch, Opening};
use rules::replay::Replay;

pub fn requests(lineup: Lineup, launch: &Launch) -> Vec<Request> {
    let card = |replay: &Replay, purpose| {
        Request::Run(ForRun::TakeCard(replay.clone().into(), None, purpose))
    };
    let mut requests = Vec::from_iter(launch.notice.clone().map(Request::Warn));
    match &launch.opening {
        Opening::Title => requests.push(Request::Home),
        Opening::Mode(name, day) => {
            requests.push(Request::Home);
            requests.extend(open_mode(lineup, name, *day));
        }
        Opening::Level(file) => requests.push(Request::start(Start::Level(file.clone()))),
        Opening::Dropped(file) => requests.extend([Request::Home, Request::TakeIn(file.clone())]),
        Opening::Replay(replay) => requests.push(card(replay, CardUse::Watch)),
        Opening::Race(replay) => requests.push(card(replay, CardUse::Race)),
        Opening::Driven(replay) => {
            let mode = replay.record.as_ref().and_then(|it| lineup.named(&it.mode));
            let start = mode.map(|it| Start::Chosen(it, None, replay.setup.clone()));
            requests.push(start.map_or(Request::Home, Request::start));
        }
        Opening::Unsaved(changes) => {
            requests.extend(changes.iter().cloned().map(Request::save));
            requests.extend([Request::Home, Request::Quit]);
        }
    }
    requests
}

fn open_mode(lineup: Lineup, name: &str, day: Option<Day>) -> Vec<Request> {
    let mut modes = lineup.modes.iter().copied();
    let Some(mode) = modes.find(|it| it.name().eq_ignore_ascii_case(name)) else {
        let names = Vec::from_iter(lineup.on_the_title().map(|it| it.name())).join(", ");
        let text = format!("The link names a game that is not here. There are {names}.");
        return vec![Request::Warn(text)];
    };
    let open = |day| Request::Screens(ForScreens::OpenMode(mode, day));
    match day {
        Some(day) if day > Day::today() => {
            let text = format!("{} has not come yet, so this is today.", day.in_full());
            vec![Request::Warn(text), open(None)]
        }
        _ => vec![open(day)],
    }
}
