//! Everything that plays the level for the editor: the game, the clear check and the jump arc.
//!
//! The editor's own Play saves one tab and then locks everything. Here the game is a child
//! process like the others, and the designer goes on editing.

mod checking;
mod jumping;
mod playing;
mod record;

pub use jumping::Jump;
pub use record::Record;

use super::level_panel::Status;
use crate::tab;
use crate::wake::Waker;
use crate::widgets::colour;
use anyhow::Context;
use checking::Check;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use game::space::Vec2;
use playing::Game;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

/// Stands for a tab, so that the Dungeon window has a record of its own.
pub const DUNGEON_WINDOW: Uuid = Uuid::from_u128(1);

/// What each kind of run needs.
pub struct Desk {
    waker: Waker,
    /// For copies of unsaved levels, and for reports.
    scratch: rules::files::ScratchFolder,
    /// By tab.
    records: HashMap<Uuid, Record>,
}

impl Desk {
    fn record(&mut self, tab: Uuid) -> &mut Record {
        self.records.entry(tab).or_default()
    }

    /// Writes a tab as it stands under its own file name, which may be the level's title.
    fn snapshot(&self, editor: &mut Editor, tab: Uuid, purpose: &str) -> anyhow::Result<PathBuf> {
        let file = editor
            .scenes
            .entry_by_scene_id(tab)
            .context("its tab has been closed")?
            .path
            .as_ref();
        let folder = self.scratch.path().join(purpose);
        std::fs::create_dir_all(&folder)?;
        let copy = folder.join(
            file.and_then(|file| file.file_name())
                .unwrap_or("level.rgs".as_ref()),
        );
        tab::snapshot(editor, tab, &copy)?;
        Ok(copy)
    }
}

pub struct Runs {
    desk: Desk,
    game: Option<Game>,
    check: Option<Check>,
    pub jump: Jump,
}

impl Runs {
    pub fn new(waker: Waker) -> anyhow::Result<Self> {
        let scratch = rules::files::ScratchFolder::new().context("cannot make a scratch folder")?;
        Ok(Self {
            desk: Desk {
                waker,
                scratch,
                records: HashMap::new(),
            },
            game: None,
            check: None,
            jump: Jump::default(),
        })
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

    pub fn play_dungeon(&mut self, editor: &Editor, options: &[OsString]) {
        self.end_game();
        let game = Game::dungeon(&mut self.desk, editor, options);
        self.game = self.or_say(DUNGEON_WINDOW, game);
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
            && !super::is_room(editor, game.tab)
        {
            self.check(editor, game.tab, seconds);
        }
        self.jump.tend(&self.desk, editor);
        self.desk.records.retain(|&tab, _| {
            tab == DUNGEON_WINDOW || editor.scenes.entry_by_scene_id(tab).is_some()
        });
        for tab in editor.scenes.iter().filter(|tab| !tab.has_unsaved_changes) {
            if let (Some(record), Some(file)) = (self.desk.records.get_mut(&tab.id), &tab.path) {
                record.store_proof(file);
            }
        }
    }
}
