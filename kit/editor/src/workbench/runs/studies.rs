//! The overlays that are worked out by playing the level, and again after each edit.

use super::desk::Desk;
use crate::child::{Child, Word};
use crate::level::overlay::Overlay;
use crate::modes::Modes;
use crate::tab::front;
use check::difficulty::Difficulty;
use check::job::News;
use check::palette::Ground;
use check::reach::Reach;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use rules::run::RunResult;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Reach,
    Difficulty,
}

impl Topic {
    pub const ALL: [Self; 2] = [Self::Reach, Self::Difficulty];

    pub fn overlay(self) -> Overlay {
        match self {
            Self::Reach => Overlay::REACH,
            Self::Difficulty => Overlay::DIFFICULTY,
        }
    }

    /// Whether the tab in front is a level of a mode that has it.
    pub fn suits(self, editor: &Editor, modes: Modes) -> bool {
        let palette = modes.palette_in(editor, front(editor));
        let tools = (palette.filter(|it| it.ground != Ground::Piece))
            .and_then(|it| modes.toolbox.named(it.mode));
        tools.is_some_and(|tools| match self {
            Self::Reach => tools.reach().is_some(),
            Self::Difficulty => tools.modelled_player().is_some(),
        })
    }

    /// How long the level must be left alone after an edit, which came so long after the one before.
    /// Dragging a number makes an edit every frame.
    fn pause(self, gap: Duration) -> Duration {
        Duration::from_millis(match self {
            Self::Reach if gap > Duration::from_secs(1) => 0,
            Self::Reach => 100,
            Self::Difficulty => 1500,
        })
    }

    fn job(self) -> &'static str {
        match self {
            Self::Reach => "reach",
            Self::Difficulty => "difficulty",
        }
    }
}

pub enum Figures {
    Reach(Reach),
    Difficulty(Difficulty),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Off,
    /// Any figures are of the level as it was. With the share that is done, if that is known.
    Behind(Option<f32>),
    Building,
    /// The figures are of the level as it stands, and fuller ones may follow.
    Growing,
    Done,
    /// With the cause.
    Failed(String),
}

/// All that the figures depend on.
#[derive(PartialEq)]
struct Subject {
    tab: Uuid,
    edits: u64,
    reloads: u64,
    /// Of the clear that the modelled player follows.
    route: Option<RunResult>,
}

/// One overlay of the level in front.
pub struct Study {
    pub topic: Topic,
    pub figures: Option<Figures>,
    pub stage: Stage,
    /// Goes up whenever the figures change.
    pub revision: u64,
    subject: Option<Subject>,
    changed_at: Instant,
    due: Option<Instant>,
    child: Option<Child>,
}

impl Study {
    pub(super) fn new(topic: Topic) -> Self {
        Self {
            topic,
            figures: None,
            stage: Stage::Off,
            revision: 0,
            subject: None,
            changed_at: Instant::now(),
            due: None,
            child: None,
        }
    }

    fn set(&mut self, figures: Option<Figures>, stage: Stage) {
        (self.figures, self.stage) = (figures, stage);
        self.revision += 1;
    }

    /// `tab` is `None` while the overlay is not wanted.
    pub(super) fn follow(&mut self, desk: &mut Desk, tab: Option<Uuid>) {
        let subject = tab.map(|tab| {
            let (reloads, record) = (desk.reloads, desk.record(tab));
            let route = (record.clear.as_ref()).filter(|_| self.topic == Topic::Difficulty);
            Subject {
                tab,
                edits: record.edits,
                reloads,
                route: route.map(|it| it.result),
            }
        });
        if subject == self.subject {
            return;
        }
        let before = std::mem::replace(&mut self.subject, subject).map(|it| it.tab);
        let gap = std::mem::replace(&mut self.changed_at, Instant::now()).elapsed();
        let (kept, pause) = match before == tab {
            true => (self.figures.take(), self.topic.pause(gap)),
            false => (None, Duration::ZERO),
        };
        self.set(kept, tab.map_or(Stage::Off, |_| Stage::Behind(None)));
        (self.child, self.due) = (None, tab.map(|_| Instant::now() + pause));
        desk.launcher.waker.wake_after(pause);
    }

    /// Lets go of the processor, and starts again later.
    pub(super) fn put_off(&mut self) {
        if self.child.take().is_some() {
            (self.due, self.stage) = (Some(Instant::now()), Stage::Behind(None));
        }
    }

    fn start(&self, desk: &mut Desk, editor: &mut Editor, tab: Uuid) -> anyhow::Result<Child> {
        let job = self.topic.job();
        let level = desk.snapshot(editor, tab, job)?;
        let mut arguments = vec!["job".into(), job.into(), level.clone().into()];
        if self.topic == Topic::Difficulty {
            if let Some(clear) = &desk.record(tab).clear {
                let file = level.with_file_name("route.replay");
                clear.write(&file)?;
                arguments.extend(["--proof".into(), file.into()]);
            }
            let stored = Desk::stored_proof(editor, tab).into_iter();
            arguments.extend(stored.flat_map(|file| ["--proof".into(), file.into()]));
        }
        desk.launcher.start(editor, host::Purpose::Check, arguments)
    }

    pub(super) fn tend(&mut self, desk: &mut Desk, editor: &mut Editor, may_start: bool) {
        if let Some(tab) = self.subject.as_ref().map(|it| it.tab)
            && (self.due.take_if(|due| may_start && *due <= Instant::now())).is_some()
        {
            match self.start(desk, editor, tab) {
                Ok(child) => self.child = Some(child),
                Err(error) => self.set(None, Stage::Failed(format!("{error:#}"))),
            }
        }
        while let Some(word) = self.child.as_mut().and_then(Child::hear) {
            match word {
                Word::News(news) => match *news {
                    News::Reached(it) => self.set(Some(Figures::Reach(it)), Stage::Growing),
                    News::Modelled(it) => self.set(Some(Figures::Difficulty(it)), Stage::Done),
                    News::Progress(it) => self.stage = Stage::Behind(Some(it.share)),
                    News::Checked(_) | News::Measured(_) => {}
                },
                Word::Ended(outcome) => {
                    self.child = None;
                    match (outcome, &self.stage) {
                        (Ok(()), Stage::Growing | Stage::Done) => self.stage = Stage::Done,
                        (outcome, _) => {
                            let cause = outcome.err().unwrap_or("it gave no answer".into());
                            self.set(None, Stage::Failed(cause))
                        }
                    }
                }
            }
        }
        let building = self.child.as_ref().and_then(Child::building);
        match (building.is_some_and(|it| it.total > 0), &self.stage) {
            (true, _) => self.stage = Stage::Building,
            (false, Stage::Building) => self.stage = Stage::Behind(None),
            (false, _) => {}
        }
    }
}
