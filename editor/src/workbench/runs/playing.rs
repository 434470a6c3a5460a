use super::{DUNGEON_WINDOW, Desk};
use crate::child::{Build, Child, Word};
use crate::widgets::colour;
use crate::workbench::level_panel::Status;
use anyhow::Context;
use fyrox::core::{Uuid, log::Log};
use fyroxed_base::Editor;
use game::space::Vec2;
use rules::playtest::Playtest;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use tools::{kit::Kit, rooms};

const FROM_HERE: &str = "play";

#[derive(PartialEq)]
enum Kind {
    FromStart,
    /// It plays a copy of the tab.
    FromHere,
    Replay,
    /// From the Dungeon window, which has no tab to draw a path on.
    Dungeon,
}

/// The game's window.
pub struct Game {
    pub tab: Uuid,
    kind: Kind,
    child: Child,
    report: PathBuf,
    /// Where the run's origin is in the tab.
    origin: Vec2,
    is_stopped: bool,
    was_building: Option<bool>,
}

impl Game {
    pub fn play(
        desk: &mut Desk,
        editor: &mut Editor,
        tab: Uuid,
        from: Option<Vec2>,
        options: &[OsString],
    ) -> anyhow::Result<Self> {
        let file = editor
            .scenes
            .entry_by_scene_id(tab)
            .and_then(|tab| tab.path.clone());
        let (kind, level) = match (from, file) {
            (None, Some(file)) => (Kind::FromStart, file),
            _ => (Kind::FromHere, desk.snapshot(editor, tab, FROM_HERE)?),
        };
        let mut arguments = vec![
            "--override-scene".into(),
            level.into(),
            "--report".into(),
            Self::report(desk).into(),
        ];
        let origin = crate::tab::content_of(editor, tab).map_or(Vec2::zeros(), rooms::origin_of);
        let from = from.map(|place| place - origin);
        arguments.extend(from.map(|place| format!("--start-at={},{}", place.x, place.y).into()));
        arguments.extend_from_slice(options);
        let game = Self::start(desk, editor, tab, kind, &arguments)?;
        Ok(Self { origin, ..game })
    }

    pub fn dungeon(desk: &mut Desk, editor: &Editor, options: &[OsString]) -> anyhow::Result<Self> {
        let levels = game::mode::named(Kit::DUNGEON.mode).map(game::mode::level_files);
        let level = (levels.into_iter().flatten().next()).context("there is no dungeon level")?;
        let arguments = [&["--override-scene".into(), level.into()], options].concat();
        Self::start(desk, editor, DUNGEON_WINDOW, Kind::Dungeon, &arguments)
    }

    pub fn watch(desk: &mut Desk, editor: &Editor, tab: Uuid) -> anyhow::Result<Self> {
        let file = desk.scratch.path().join("watched.replay");
        desk.record(tab)
            .clear
            .as_ref()
            .context("nothing has cleared this level yet")?
            .write(&file)?;
        Self::start(
            desk,
            editor,
            tab,
            Kind::Replay,
            &["replay".into(), file.into()],
        )
    }

    fn report(desk: &Desk) -> PathBuf {
        desk.scratch.path().join("playtest.json")
    }

    fn start(
        desk: &mut Desk,
        editor: &Editor,
        tab: Uuid,
        kind: Kind,
        arguments: &[OsString],
    ) -> anyhow::Result<Self> {
        let report = Self::report(desk);
        _ = std::fs::remove_file(&report);
        let child = Child::start(editor, &desk.waker, Build::First, arguments)?;
        Ok(Self {
            tab,
            kind,
            child,
            report,
            origin: Vec2::zeros(),
            is_stopped: false,
            was_building: None,
        })
    }

    pub fn stop(&mut self) {
        self.child.stop();
        self.is_stopped = true;
    }

    /// The game follows the file that it plays, so a copy has to follow the level's own.
    pub fn note_saved(&self, desk: &Desk, editor: &mut Editor) {
        if self.kind == Kind::FromHere {
            Log::verify(desk.snapshot(editor, self.tab, FROM_HERE));
        }
    }

    pub fn tend(&mut self, desk: &mut Desk) -> ControlFlow<()> {
        let mut ended = self.is_stopped.then_some(Ok(()));
        while let (None, Some(word)) = (&ended, self.child.hear()) {
            if let Word::Ended(outcome) = word {
                ended = Some(outcome);
            }
        }
        let record = desk.record(self.tab);
        match ended {
            Some(Err(cause)) => {
                let text = match self.child.is_building() {
                    true => format!("The game did not build: {cause}"),
                    false => format!("The game stopped: {cause}"),
                };
                record.status = Some(Status::new(text, colour::BAD))
            }
            Some(Ok(())) if self.kind == Kind::Replay => {}
            Some(Ok(())) => {
                record.status = Some(Status::new("The game has been closed.", colour::PLAIN))
            }
            None => {
                let is_building = self.child.is_building();
                if self.was_building.replace(is_building) != Some(is_building)
                    && self.kind != Kind::Replay
                {
                    let text = match is_building {
                        true => "Building the game…",
                        false => "The game is running. Whatever you save shows in it.",
                    };
                    record.status = Some(Status::new(text, colour::PLAIN));
                }
                return ControlFlow::Continue(());
            }
        }
        let report = std::fs::read(&self.report).ok();
        if let Some(Playtest { mut trail, clear }) =
            report.and_then(|json| serde_json::from_slice(&json).ok())
        {
            rooms::shift(&mut trail, self.origin);
            record.draw(&trail, colour::COOL);
            record.own_clear = clear;
            if let Some(status) = &mut record.status {
                status.text += &format!(
                    " Your path is drawn in blue, with a cross for each death ({}).",
                    trail.deaths.len()
                );
            }
        }
        ControlFlow::Break(())
    }
}
