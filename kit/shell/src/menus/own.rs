//! Asking a mode's own menus, and doing what they ask for.

use crate::pages::{Action, Desk};
use crate::presented::Presented;
use crate::request::{ForPlayers, ForProfile, ForRun, ForScreens, Request, Start};
use crate::screen::Screen;
use sim::assets::StillLoading;

/// Pages may load what they like. If they have to wait for it, they are asked again later with
/// their notes as they were.
pub fn ask<T>(desk: &Desk, question: impl FnOnce(&Desk) -> T) -> Result<T, StillLoading> {
    let before = desk.notes.clone();
    (desk.assets.attempt(|| question(desk))).inspect_err(|_| desk.notes.restore(before))
}

/// A mode's pages have the first say on a level that is chosen from its list.
pub fn of_card(
    mode: &'static dyn Presented,
    request: Request,
    desk: &Desk,
) -> Result<Vec<Request>, StillLoading> {
    if let (Request::Run(ForRun::Start(Start::Level(file))), Some(pages)) = (&request, mode.pages())
        && let Some(actions) = ask(desk, |desk| pages.open_level(file, desk))?
    {
        return Ok(requests(mode, actions));
    }
    Ok(vec![request])
}

/// With no run, no chosen set-up and no race left over.
fn afresh(request: Request) -> Vec<Request> {
    let forget = Request::Run(ForRun::Forget);
    vec![Request::END_RUN, Request::BACKDROP, forget, request]
}

pub fn requests(mode: &'static dyn Presented, actions: Vec<Action>) -> Vec<Request> {
    let play = |file, setup| {
        vec![
            Request::END_RUN,
            Request::start(Start::Chosen(mode, file, setup)),
        ]
    };
    let requests = |action| match action {
        Action::Open(file) => vec![
            Request::END_RUN,
            Request::Players(ForPlayers::Gather),
            Request::BACKDROP,
            Request::Show(Screen::Page {
                mode: mode.name().into(),
                file: file.into(),
            }),
        ],
        Action::Focus(button) => vec![Request::focus(&button)],
        Action::Play(setup) => play(None, setup),
        Action::PlayLevel(file, setup) => play(Some(file), setup),
        Action::Enter(file) => afresh(Request::start(Start::Level(file))),
        Action::Levels(at) => afresh(Request::Screens(ForScreens::OpenLevels(mode, at))),
        Action::Standings(board) => vec![
            Request::END_RUN,
            Request::BACKDROP,
            Request::Screens(ForScreens::Standings(mode, board)),
        ],
        Action::Join(board) => vec![
            Request::END_RUN,
            Request::BACKDROP,
            Request::Screens(ForScreens::Standings(mode, board)),
            Request::Screens(ForScreens::Pressed("Server".into())),
        ],
        Action::Save(change) => vec![Request::save(change)],
        Action::Leave(seat) => vec![Request::Players(ForPlayers::Leave(seat))],
        Action::Write(name, line) => vec![Request::Profile(ForProfile::Write(name, line))],
        Action::Copy(text) => vec![Request::Screens(ForScreens::Copy(text))],
    };
    actions.into_iter().flat_map(requests).collect()
}
