//! Handing a mode's board the player's gestures, and making the run wait for its moves.

use super::commands::Command;
use super::controls::Press;
use crate::app::{App, Screen};
use crate::board::{Audience, Board, Gesture, Reply, Touch};
use crate::sim::Run;
use crate::ui::MenuInput;
use fyrox::plugin::error::GameError;
use rules::input::Input;

impl App<'_, '_, '_> {
    pub fn board(&self) -> Option<&'static dyn Board> {
        self.state.session.as_ref()?.mode().ok()?.board()
    }

    /// Gives whether the press is the board's, and so means nothing else.
    pub fn offer_to_board(&mut self, press: Press) -> bool {
        if self.state.screen != Screen::Playing || self.board().is_none() {
            return false;
        }
        if let Some(gesture) = press.gesture {
            let is_hover = |gesture| matches!(gesture, Gesture::Menu(MenuInput::Hover(_)));
            let waiting = &mut self.services.gestures;
            if is_hover(gesture) && waiting.back().is_some_and(|&(last, _)| is_hover(last)) {
                waiting.pop_back();
            }
            waiting.push_back((gesture, press.device.unwrap_or_default()));
        }
        press.command != Some(Command::LostFocus)
    }

    /// The player's input for a tick, or `None` if there is to be no tick yet. Gestures after a
    /// move wait until it has been made.
    pub fn await_move(&mut self, board: &dyn Board) -> Result<Option<Input>, GameError> {
        let (scene, is_watching) = (self.state.stage.scene, self.is_watching());
        let audience = match is_watching {
            true => Audience::Watcher,
            false => Audience::Player(&self.services.launch.home, self.state.controls.device()),
        };
        let graph = &mut self.context.scenes.try_get_mut(scene)?.graph;
        if let Some(notice) = board.attend(graph, audience)? {
            self.warn(notice);
        }
        while let Some((gesture, device)) = self.services.gestures.pop_front() {
            self.fill_screen()?;
            let graph = &mut self.context.scenes.try_get_mut(scene)?.graph;
            let Some(panel) = self.services.panels.get(board.file(graph)) else {
                break;
            };
            let touch = Touch {
                panel,
                device,
                save: self.services.store.save(),
            };
            match board.handle(graph, gesture, &touch)? {
                Some(Reply::Move(input)) => return Ok(Some(input)),
                Some(Reply::Save(change)) => self.services.store.change(change),
                Some(Reply::Pause) => return self.obey(Command::Escape).map(|()| None),
                None => {}
            }
        }
        let graph = &self.context.scenes.try_get(scene)?.graph;
        let goes_by_itself = is_watching || Run::of(graph)?.is_over();
        Ok((goes_by_itself && !board.is_busy(graph)).then(Input::default))
    }
}
