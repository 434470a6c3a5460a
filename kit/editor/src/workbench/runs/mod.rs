//! Everything that plays the level for the editor: the game, the clear check and the jump arc.
//!
//! The editor's own Play saves one tab and then locks everything. Here the game is a child
//! process like the others, and the designer goes on editing.

mod checking;
mod desk;
mod jumping;
mod playing;
mod record;

pub use jumping::Jump;
pub use record::Record;

use crate::child::Launcher;
use crate::modes::Modes;
use crate::widgets::{Status, colour};
use anyhow::Context;
use checking::Check;
use desk::Desk;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use playing::Game;
use shell::BuildStatus;
use sim::space::Vec2;
use std::collections::HashMap;
use std::ffi::OsString;

pub struct Runs {
    desk: Desk,
    /// The ids of the modes' own windows, which have records as tabs do.
    windows: Vec<Uuid>,
    game: Option<Game>,
    check: Option<Check>,
    pub jump: Jump,
}

impl Runs {
    pub fn new(launcher: Launcher, modes: Modes) -> anyhow::Result<Self> {
        let scratch = rules::files::ScratchFolder::new().context("cannot make a scratch folder")?;
        Ok(Self {
            desk: Desk {
                launcher,
                modes,
                scratch,
                records: HashMap::new(),
            },
            windows: Vec::new(),
            game: None,
            check: None,
            jump: Jump::default(),
        })
    }

    pub fn add_window(&mut self) -> Uuid {
        let id = Uuid::new_v4();
        self.windows.push(id);
        id
    }

    /// What to say of the scripts, unless they are up to date.
    pub fn scripts(&self) -> Option<Status> {
        Some(match self.desk.launcher.builds.as_ref()?.status() {
            BuildStatus::UpToDate => return None,
            BuildStatus::Building { done, total } => {
                Status::building("the scripts", host::Progress { done, total })
            }
            BuildStatus::NeedsRestart(why) => Status::new(why, colour::CAUTION),
            BuildStatus::Failed(cause) => {
                Status::new(format!("The scripts did not build: {cause}"), colour::BAD)
            }
        })
    }

    /// A build that the game waits for covers its record for a while.
    pub fn status(&mut self, tab: Uuid) -> Option<Status> {
        let progress = self
            .game
            .as_ref()
            .filter(|game| game.tab == tab)
            .and_then(Game::building);
        let building = progress.map(|progress| Status::building("the game", progress));
        building.or_else(|| self.record(tab).status.clone())
    }

    pub fn record(&mut self, tab: Uuid) -> &mut Record {
        self.desk.record(tab)
    }

    fn or_say<T>(&mut self, tab: Uuid, started: anyhow::Result<T>) -> Option<T> {
        let say = |error| {
            self.record(tab).status = Some(Status::new(
                format!("It did not start: {error:#}."),
                colour::BAD,
            ))
        };
        started.map_err(say).ok()
    }

    /// Closes the game, so that its record does not go on saying that it runs.
    fn end_game(&mut self) {
        if let Some(mut game) = self.game.take() {
            game.stop();
            _ = game.tend(&mut self.desk);
        }
    }

    /// With no place, it plays the level's file from its start.
    pub fn play(
        &mut self,
        editor: &mut Editor,
        tab: Uuid,
        from: Option<Vec2>,
        options: &[OsString],
    ) {
        self.end_game();
        let game = Game::play(&mut self.desk, editor, tab, from, options);
        self.game = self.or_say(tab, game);
    }

    pub fn play_mode(&mut self, editor: &Editor, window: Uuid, mode: &str, options: &[OsString]) {
        self.end_game();
        let game = Game::of_mode(&mut self.desk, editor, window, mode, options);
        self.game = self.or_say(window, game);
    }

    pub fn watch(&mut self, editor: &Editor, tab: Uuid) {
        self.end_game();
        let game = Game::watch(&mut self.desk, editor, tab);
        self.game = self.or_say(tab, game);
    }

    pub fn check(&mut self, editor: &mut Editor, tab: Uuid, seconds: u32) {
        self.check = None;
        let check = Check::start(&mut self.desk, editor, tab, seconds);
        self.check = self.or_say(tab, check);
    }

    pub fn is_checking(&self) -> bool {
        self.check.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.game.is_some()
    }

    /// The clear check if there is one, and otherwise the game.
    pub fn stop(&mut self) {
        match (self.check.take(), &mut self.game) {
            (Some(check), _) => {
                self.record(check.tab).status =
                    Some(Status::new("The clear check was cancelled.", colour::FAINT))
            }
            (None, Some(game)) => game.stop(),
            (None, None) => {}
        }
    }

    pub fn note_saved(&mut self, editor: &mut Editor, tab: Uuid) {
        if let Some(game) = self.game.as_ref().filter(|game| game.tab == tab) {
            game.note_saved(&self.desk, editor);
        }
    }

    pub fn tend(&mut self, editor: &mut Editor, seconds: u32) {
        self.check
            .take_if(|check| check.tend(&mut self.desk).is_break());
        if let Some(game) = self
            .game
            .take_if(|game| game.tend(&mut self.desk).is_break())
            && self.record(game.tab).own_clear.is_some()
            && !self.desk.modes.is_piece(editor, game.tab)
        {
            self.check(editor, game.tab, seconds);
        }
        self.jump.tend(&self.desk, editor);
        self.desk.records.retain(|&tab, _| {
            self.windows.contains(&tab) || editor.scenes.entry_by_scene_id(tab).is_some()
        });
        for tab in editor.scenes.iter().filter(|tab| !tab.has_unsaved_changes) {
            if let (Some(record), Some(file)) = (self.desk.records.get_mut(&tab.id), &tab.path) {
                record.store_proof(file);
            }
        }
    }
}
