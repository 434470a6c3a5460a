//! Asking a mode's own menus, and doing what they ask for.

use crate::pages::{Action, Desk};
use crate::presented::Presented;
use crate::request::{ForPlayers, ForProfile, ForScreens, Request, Start};
use crate::screen::Screen;
use sim::assets::StillLoading;

/// Pages may load what they like. If they have to wait for it, they are asked again later with
/// their notes as they were.
pub fn ask<T>(desk: &Desk, question: impl FnOnce(&Desk) -> T) -> Result<T, StillLoading> {
    let before = desk.notes.clone();
    (desk.assets.attempt(|| question(desk))).inspect_err(|_| desk.notes.restore(before))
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
