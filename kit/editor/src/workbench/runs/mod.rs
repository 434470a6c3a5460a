//! Everything that plays the level for the editor: the game, the clear check and some overlays.
//!
//! The editor's own Play saves one tab and then locks everything. Here the game is a child
//! process like the others, and the designer goes on editing.

mod checking;
mod desk;
mod findings;
mod jumping;
mod playing;
mod record;
mod studies;
mod verdict;

pub use findings::Findings;
pub use jumping::Jump;
pub use record::Record;
pub use studies::{Figures, Stage, Study, Topic};
pub use verdict::Verdict;

use crate::child::Launcher;
use crate::level::overlay::Switches;
use crate::modes::Modes;
use crate::tab::front;
use crate::widgets::{Status, colour};
use anyhow::Context;
use checking::Check;
use desk::Desk;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use playing::Game;
use rules::replay::Replay;
use rules::run::StateHash;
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
    /// A tab to check once it has had more edits than this.
    check_due: Option<(Uuid, u64)>,
    pub jump: Jump,
    pub studies: [Study; 2],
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
                reloads: 0,
            },
            windows: Vec::new(),
            game: None,
            check: None,
            check_due: None,
            jump: Jump::default(),
            studies: Topic::ALL.map(Study::new),
        })
    }

    pub fn launcher(&self) -> &Launcher {
        &self.desk.launcher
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
        let spent = self.check.as_ref().map(|check| check.spent);
        building.or_else(|| self.record(tab).status(spent))
    }

    pub fn record(&mut self, tab: Uuid) -> &mut Record {
        self.desk.record(tab)
    }

    fn or_say<T>(&mut self, tab: Uuid, started: anyhow::Result<T>) -> Option<T> {
        let say = |error| {
            self.record(tab).say(Status::new(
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

    pub fn watch(&mut self, editor: &Editor, tab: Uuid, replay: &Replay) {
        self.end_game();
        let game = Game::watch(&mut self.desk, editor, tab, replay);
        self.game = self.or_say(tab, game);
    }

    pub fn check(&mut self, editor: &mut Editor, tab: Uuid, seconds: u32) {
        self.cancel_check();
        let check = Check::start(&mut self.desk, editor, tab, seconds);
        self.check = self.or_say(tab, check);
    }

    /// Checks a tab once the edit that is on its way has been made, beginning with `proof`.
    pub fn check_after_edit(&mut self, tab: Uuid, proof: Option<Replay>) {
        self.record(tab).promised = proof;
        self.check_due = Some((tab, self.record(tab).edits));
    }

    fn cancel_check(&mut self) {
        if let Some(check) = self.check.take() {
            let record = self.desk.record(check.tab);
            check.cancel(record);
        }
    }

    /// A check that has given its verdict may be replaced by a new one.
    pub fn awaits_verdict(&self) -> bool {
        self.check.as_ref().is_some_and(|it| !it.has_verdict)
    }

    pub fn is_checking(&self) -> bool {
        self.check.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.game.is_some()
    }

    /// The clear check if there is one, and otherwise the game.
    pub fn stop(&mut self) {
        match (&self.check, &mut self.game) {
            (Some(_), _) => self.cancel_check(),
            (None, Some(game)) => game.stop(),
            (None, None) => {}
        }
    }

    pub fn note_saved(&mut self, editor: &mut Editor, tab: Uuid) {
        if let Some(game) = self.game.as_ref().filter(|game| game.tab == tab) {
            game.note_saved(&self.desk, editor);
        }
    }

    /// A level's file has gone from one digest to another by a new title, which changes no verdict.
    pub fn note_retitled(&mut self, tab: Uuid, before: StateHash, after: StateHash) {
        if let Some(check) = self.check.as_mut().filter(|check| check.tab == tab) {
            check.basis.carry(before, after);
        }
        if let Some(verdict) = &mut self.record(tab).verdict {
            verdict.basis.carry(before, after);
        }
    }

    /// Something that levels are made of has been read again.
    pub fn note_reload(&mut self) {
        self.desk.reloads += 1;
    }

    /// In the middle of a gesture the scene is not the level, so nothing starts then.
    pub fn study(&mut self, editor: &mut Editor, switches: &Switches, is_dragging: bool) {
        let is_busy = self.is_checking() || self.is_playing();
        for study in &mut self.studies {
            let is_wanted =
                switches.is_on(study.topic.overlay()) && study.topic.suits(editor, self.desk.modes);
            study.follow(&mut self.desk, is_wanted.then(|| front(editor)));
            // It takes every core, from a check that is timed or from the game.
            let must_wait = is_busy && study.topic == Topic::Difficulty;
            if must_wait {
                study.put_off();
            }
            study.tend(&mut self.desk, editor, !must_wait && !is_dragging);
        }
    }

    pub fn tend(&mut self, editor: &mut Editor, seconds: u32) {
        let is_edited = |&mut (tab, edits): &mut _| self.desk.record(tab).edits > edits;
        if let Some((tab, _)) = self.check_due.take_if(is_edited) {
            self.check(editor, tab, seconds);
        }
        self.check
            .take_if(|check| check.tend(&mut self.desk, editor).is_break());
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
        for tab in editor.scenes.iter() {
            if let (Some(record), Some(file)) = (self.desk.records.get_mut(&tab.id), &tab.path) {
                if !tab.has_unsaved_changes {
                    record.note_saved_as(file);
                    record.store_proof(file);
                }
                record.store_verdict(file);
            }
        }
    }
}
