//! Asking before anything is thrown away.

use crate::request::{ForProfile, ForScreens, Request, Start};
use crate::run::session::Current;
use crate::screen::{Question, Screen};

pub fn file(question: &Question) -> &'static str {
    match question {
        Question::StartOver => "data/ui/start_over.ui",
        Question::Quit => "data/ui/unsaved.ui",
        Question::Load(_) => "data/ui/load_save.ui",
        Question::RemovePacks => "data/ui/remove_packs.ui",
    }
}

/// A key that is pressed twice answers no.
pub fn ask(question: Question) -> Vec<Request> {
    Request::show_at(Screen::Asking(question), "Home")
}

pub fn press(question: &Question, button: &str, now: Option<Current>) -> Vec<Request> {
    match (question, button, now) {
        (Question::StartOver, "Agree", Some(now)) => {
            let change = (now.mode.keeper()).and_then(|it| it.start_over(&now.session.key));
            (change
                .map(Request::save)
                .into_iter()
                .chain([Request::start(Start::Again)]))
            .collect()
        }
        (Question::StartOver, _, Some(now)) => now.results(),
        (Question::Quit, "Agree", _) => vec![Request::Exit],
        (Question::Quit, "Retry", _) => vec![Request::Quit],
        (Question::Load(file), "Agree", _) => {
            let load = ForProfile::LoadSave(file.clone());
            vec![Request::Profile(load), Request::Home]
        }
        (Question::RemovePacks, ..) => {
            let remove = (button == "Agree").then_some(Request::Profile(ForProfile::RemovePacks));
            let show = [
                Request::Screens(ForScreens::ReadListsAgain),
                Request::Show(Screen::Shared),
            ];
            remove.into_iter().chain(show).collect()
        }
        _ => vec![Request::Show(Screen::Title)],
    }
}

pub fn quit(has_unsaved: bool, screen: &Screen) -> Vec<Request> {
    match screen {
        _ if !has_unsaved => vec![Request::Exit],
        Screen::Asking(Question::Quit) => vec![Request::Warn("It still cannot be saved.".into())],
        _ => ask(Question::Quit),
    }
}
