//! Doing what a mode's own menus ask for.

use super::toast::Tone;
use crate::app::leaderboard::standings::Choice;
use crate::app::play::session::Pilot;
use crate::app::{App, Screen};
use crate::mode::{self, Mode, Showing};
use crate::pages::{Action, Actions, Desk, Pages};
use crate::sim::{LevelSource, Run};
use crate::ui::Menu;
use fyrox::core::log::Log;
use fyrox::plugin::error::{GameError, GameResult};
use rules::day::Day;
use rules::files::write_atomically;
use rules::run::Setup;
use std::path::PathBuf;

impl App<'_, '_, '_> {
    /// The mode in hand, if it has pages.
    pub fn pages(&self) -> Option<(&'static dyn Mode, &'static dyn Pages)> {
        let mode = match &self.state.screen {
            Screen::Page { mode, .. } => mode::named(mode)?,
            _ => self.state.session.as_ref()?.mode().ok()?,
        };
        Some((mode, mode.pages()?))
    }

    pub fn desk(&self) -> Result<Desk<'_>, GameError> {
        let save = self.services.store.save();
        let showing = match &self.state.session {
            Some(session) => {
                let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
                Some(Showing {
                    graph,
                    run: Run::of(graph)?,
                    save,
                    level: &session.key,
                })
            }
            None => None,
        };
        Ok(Desk {
            assets: &self.services.assets,
            save,
            today: Day::today(),
            seating: &self.state.seating,
            bindings: &self.options().bindings,
            notes: &self.state.notes,
            focus: self.state.menu.chosen(),
            showing,
        })
    }

    pub fn open_front(&mut self, mode: &dyn Mode, pages: &dyn Pages) -> GameResult {
        let actions = pages.open(&self.desk()?)?;
        self.act(mode, actions)?;
        self.seat_opener();
        Ok(())
    }

    /// Lets the pages have their say on a player's run.
    pub fn tell_pages(&mut self, tell: fn(&dyn Pages, &Desk) -> Actions) -> GameResult {
        match self.pages().filter(|_| !self.is_watching()) {
            Some((mode, pages)) => {
                let actions = tell(pages, &self.desk()?)?;
                self.act(mode, actions)
            }
            None => Ok(()),
        }
    }

    /// Gives whether the button is one of the pages' own.
    pub fn press_page(&mut self, button: &str) -> Result<bool, GameError> {
        let Some((mode, pages)) = self.pages().filter(|_| !self.is_watching()) else {
            return Ok(false);
        };
        let file = self.fill_screen()?.unwrap_or(mode.screens().hud);
        let Some(actions) = pages.press(file, button, &self.desk()?) else {
            return Ok(false);
        };
        self.act(mode, actions).map(|()| true)
    }

    pub fn act(&mut self, mode: &dyn Mode, actions: Vec<Action>) -> GameResult {
        for action in actions {
            match action {
                Action::Open(file) => {
                    self.end_run()?;
                    self.state.seating.gather();
                    self.show_backdrop(Screen::Page {
                        mode: mode.name().into(),
                        file: file.into(),
                    })?;
                }
                Action::Focus(button) => self.state.menu = Menu::focused_on(&button),
                Action::Play(setup) => self.play_chosen(mode, setup)?,
                Action::PlayLevel(file, setup) => {
                    self.end_run()?;
                    self.play_file(file, setup)?;
                }
                Action::Standings(board) => self.open_standings(Choice {
                    mode: mode.name().into(),
                    board,
                })?,
                Action::Save(change) => self.services.store.change(change),
                Action::Leave(seat) => self.state.seating.leave(seat),
                Action::Write(name, line) => {
                    let file = self.services.launch.home.join(name);
                    if let Err(error) = write_atomically(&file, format!("{line}\n").as_bytes()) {
                        self.warn(format!(
                            "Cannot write {}: {}.",
                            file.display(),
                            error.kind()
                        ));
                    }
                }
                Action::Copy(text) => self.copy(text),
            }
        }
        Ok(())
    }

    fn play_chosen(&mut self, mode: &dyn Mode, setup: Setup) -> GameResult {
        self.end_run()?;
        if let Some(source) = self.state.session.as_ref().map(|it| it.source.clone()) {
            self.state.chosen = Some(setup);
            return self.start_run(source, Pilot::Player);
        }
        let first = mode::level_files(mode).into_iter().next();
        let none = || GameError::str(format!("data/levels/{} holds no level", mode.name()));
        self.play_file(first.ok_or_else(none)?, setup)
    }

    fn play_file(&mut self, file: PathBuf, setup: Setup) -> GameResult {
        self.state.entered = Some(file.clone());
        self.state.chosen = Some(setup);
        self.start_run(LevelSource::File(file), Pilot::Player)
    }

    fn copy(&mut self, text: String) {
        let front = self.services.showing.first();
        let panel = front.and_then(|file| self.services.panels.get(file));
        let answer = if panel.is_some_and(|panel| panel.copy(text)) {
            "Copied."
        } else {
            "There is no clipboard."
        };
        Log::info(answer);
        self.services.toast.push(Tone::Aside, answer.into());
    }
}
