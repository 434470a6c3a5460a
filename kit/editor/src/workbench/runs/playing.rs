use super::desk::Desk;
use crate::child::{Child, Word};
use crate::widgets::{Status, colour};
use anyhow::Context;
use fyrox::core::{Uuid, log::Log};
use fyroxed_base::Editor;
use rules::playtest::Playtest;
use rules::replay::Replay;
use sim::space::Vec2;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;

const FROM_HERE: &str = "play";

#[derive(PartialEq)]
enum Playing {
    FromStart,
    /// It plays a copy of the tab.
    FromHere,
    Replay,
    /// From a mode's own window, which has no tab to draw a path on.
    FromWindow,
}

/// The game's window.
pub struct Game {
    pub tab: Uuid,
    playing: Playing,
    child: Child,
    report: PathBuf,
    /// Where the run's origin is in the tab.
    origin: Vec2,
    is_stopped: bool,
    has_started: bool,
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
        let (playing, level) = match (from, file) {
            (None, Some(file)) => (Playing::FromStart, file),
            _ => (Playing::FromHere, desk.snapshot(editor, tab, FROM_HERE)?),
        };
        let mut arguments = vec![
            "--override-scene".into(),
            level.into(),
            "--report".into(),
            Self::report(desk).into(),
        ];
        let frame =
            crate::tab::content_of(editor, tab).and_then(|it| desk.modes.piece_of(it)?.frame(it));
        let origin = frame.map_or(Vec2::zeros(), |frame| frame.origin);
        let from = from.map(|place| place - origin);
        arguments.extend(from.map(|place| format!("--start-at={},{}", place.x, place.y).into()));
        arguments.extend_from_slice(options);
        let game = Self::start(desk, editor, tab, playing, arguments)?;
        Ok(Self { origin, ..game })
    }

    pub fn of_mode(
        desk: &mut Desk,
        editor: &Editor,
        window: Uuid,
        mode: &str,
        options: &[OsString],
    ) -> anyhow::Result<Self> {
        let levels = desk
            .modes
            .toolbox
            .lineup
            .roster
            .named(mode)
            .map(sim::mode::level_files);
        let level = (levels.into_iter().flatten().next())
            .with_context(|| format!("there is no {mode} level"))?;
        let arguments = [&["--override-scene".into(), level.into()], options].concat();
        Self::start(desk, editor, window, Playing::FromWindow, arguments)
    }

    pub fn watch(
        desk: &mut Desk,
        editor: &Editor,
        tab: Uuid,
        replay: &Replay,
    ) -> anyhow::Result<Self> {
        let file = desk.scratch.path().join("watched.replay");
        replay.write(&file)?;
        Self::start(
            desk,
            editor,
            tab,
            Playing::Replay,
            vec!["replay".into(), file.into()],
        )
    }

    fn report(desk: &Desk) -> PathBuf {
        desk.scratch.path().join("playtest.json")
    }

    fn start(
        desk: &mut Desk,
        editor: &Editor,
        tab: Uuid,
        playing: Playing,
        arguments: Vec<OsString>,
    ) -> anyhow::Result<Self> {
        let report = Self::report(desk);
        _ = std::fs::remove_file(&report);
        let child = desk
            .launcher
            .start(editor, host::Purpose::Play, arguments)?;
        Ok(Self {
            tab,
            playing,
            child,
            report,
            origin: Vec2::zeros(),
            is_stopped: false,
            has_started: false,
        })
    }

    pub fn building(&self) -> Option<host::Progress> {
        self.child.building()
    }

    pub fn stop(&mut self) {
        self.child.stop();
        self.is_stopped = true;
    }

    /// The game follows the file that it plays, so a copy has to follow the level's own.
    pub fn note_saved(&self, desk: &Desk, editor: &mut Editor) {
        if self.playing == Playing::FromHere {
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
                let text = match self.child.is_unbuilt() {
                    true => format!("The game did not build: {cause}"),
                    false => format!("The game stopped: {cause}"),
                };
                record.say(Status::new(text, colour::BAD))
            }
            Some(Ok(())) if self.playing == Playing::Replay => {}
            Some(Ok(())) => record.say(Status::new("The game has been closed.", colour::PLAIN)),
            None => {
                if self.playing != Playing::Replay && !self.child.is_unbuilt() && !self.has_started
                {
                    self.has_started = true;
                    let text = "The game is running. Whatever you save shows in it.";
                    record.say(Status::new(text, colour::PLAIN));
                }
                return ControlFlow::Continue(());
            }
        }
        let report = std::fs::read(&self.report).ok();
        if let Some(Playtest { mut trail, clear }) =
            report.and_then(|json| serde_json::from_slice(&json).ok())
        {
            for place in trail.lives.iter_mut().flatten().chain(&mut trail.deaths) {
                *place = (Vec2::from(*place) + self.origin).into();
            }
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
