//! Asking before anything is thrown away.

use super::{App, Screen};
use crate::ui::Menu;
use fyrox::core::log::Log;
use fyrox::plugin::error::GameResult;
use rules::launch::Program;
use rules::save::Change;
use serde::{Deserialize, Serialize};
use std::io;
use std::process::{Command, Stdio};

/// Its screen's `Agree` button goes ahead, and its `Home` button does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Over a run's results.
    StartOver,
    /// While there is progress that could not be written.
    Quit,
}

impl Question {
    pub fn file(self) -> &'static str {
        match self {
            Self::StartOver => "data/ui/start_over.ui",
            Self::Quit => "data/ui/unsaved.ui",
        }
    }
}

/// The engine cannot refuse to close its window, so the question gets a new one.
fn ask_in_new_window(program: &Program, unsaved: &[Change]) -> io::Result<()> {
    let mut child = (Command::new(&program.file).arg("unsaved"))
        .current_dir(&program.started_in)
        .stdin(Stdio::piped())
        .spawn()?;
    let input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    Ok(serde_json::to_writer(input, unsaved)?)
}

impl App<'_, '_, '_> {
    /// A key that is pressed twice answers no.
    pub fn ask(&mut self, question: Question) {
        self.show(Screen::Asking(question));
        self.state.menu = Menu::focused_on("Home");
    }

    pub fn answer(&mut self, question: Question, button: &str) -> GameResult {
        match (question, button) {
            (Question::StartOver, "Agree") => return self.start_over(),
            (Question::StartOver, _) => self.show_results(),
            (Question::Quit, "Agree") => self.exit(),
            (Question::Quit, "Retry") => self.quit(),
            (Question::Quit, _) => self.show(Screen::Title),
        }
        Ok(())
    }

    fn start_over(&mut self) -> GameResult {
        let Some(session) = &self.state.session else {
            return Ok(());
        };
        let (source, pilot) = (session.source.clone(), session.pilot.clone());
        if let Some(change) = session.mode()?.start_over(&session.key) {
            self.services.store.change(change);
        }
        self.start_run(source, pilot)
    }

    pub fn quit(&mut self) {
        self.services.store.retry();
        match self.services.store.unsaved() {
            Some(_) if self.state.screen == Screen::Asking(Question::Quit) => {
                self.warn("It still cannot be saved.".into());
            }
            Some(_) => self.ask(Question::Quit),
            None => self.exit(),
        }
    }

    fn exit(&mut self) {
        self.state.may_exit = true;
        self.close_report();
        self.context.loop_controller.exit();
    }

    /// For a window that is being closed. Closing the question's own is an answer.
    pub fn hand_over_unsaved(&mut self) {
        let store = &mut self.services.store;
        store.retry();
        let has_answered =
            self.state.may_exit || self.state.screen == Screen::Asking(Question::Quit);
        if let Some((program, unsaved)) = self.services.launch.program.as_ref().zip(store.unsaved())
            && !has_answered
        {
            match ask_in_new_window(program, unsaved) {
                Ok(()) => store.forget_unsaved(),
                Err(error) => {
                    Log::err(format!("The unsaved progress cannot be handed on: {error}"))
                }
            }
        }
    }
}
