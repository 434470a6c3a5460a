use super::{Desk, Record};
use crate::child::{Build, Child, Word};
use crate::widgets::colour;
use crate::workbench::level_panel::Status;
use crate::workbench::overlay::Shape;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use game::space::Vec2;
use rules::proof::{self, Answer, ClearCheck, Progress};
use std::ffi::OsString;
use std::ops::ControlFlow;
use tools::job::News;

/// A clear check of a tab as it stood when the check began.
pub struct Check {
    pub tab: Uuid,
    child: Child,
    seconds: u32,
    edits: u64,
    /// A room has no stored proof.
    is_room: bool,
}

impl Check {
    pub fn start(
        desk: &mut Desk,
        editor: &mut Editor,
        tab: Uuid,
        seconds: u32,
    ) -> anyhow::Result<Self> {
        let level = desk.snapshot(editor, tab, "check")?;
        let mut arguments: Vec<OsString> = vec![
            "job".into(),
            "clear-check".into(),
            level.into(),
            format!("--seconds={seconds}").into(),
        ];
        let file = editor
            .scenes
            .entry_by_scene_id(tab)
            .and_then(|tab| tab.path.as_deref());
        let mut proofs = Vec::from_iter(file.map(proof::file_for).filter(|stored| stored.exists()));
        if let Some(own) = desk.record(tab).own_clear.take() {
            proofs.push(desk.scratch.path().join("own.replay"));
            own.write(&proofs[proofs.len() - 1])?;
        }
        arguments.extend(
            proofs
                .into_iter()
                .flat_map(|proof| ["--proof".into(), proof.into()]),
        );
        let child = Child::start(editor, &desk.waker, Build::Skip, &arguments)?;
        let record = desk.record(tab);
        record.status = Some(Status {
            progress: Some(0.0),
            ..Status::new("Starting the clear check…", colour::PLAIN)
        });
        record.shapes.clear();
        Ok(Self {
            tab,
            child,
            seconds,
            edits: record.edits,
            is_room: crate::workbench::is_room(editor, tab),
        })
    }

    pub fn tend(&mut self, desk: &mut Desk) -> ControlFlow<()> {
        let record = desk.record(self.tab);
        while let Some(word) = self.child.hear() {
            match word {
                Word::News(news) => match *news {
                    News::Progress(progress) => record.status = Some(self.going(progress)),
                    News::Checked(check) => {
                        self.conclude(record, check);
                        return ControlFlow::Break(());
                    }
                    News::Measured(_) => {}
                },
                Word::Remark(_) | Word::Built(_) => {}
                Word::Ended(outcome) => {
                    let cause = outcome.err().unwrap_or("it gave no answer".into());
                    record.status = Some(Status::new(
                        format!("The clear check failed: {cause}"),
                        colour::BAD,
                    ));
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn going(&self, Progress { share, seconds }: Progress) -> Status {
        let text = format!(
            "The bot is {:.0}% of the way, after {seconds:.0} of {} s. Stop cancels.",
            share * 100.0,
            self.seconds
        );
        Status {
            progress: Some(share),
            ..Status::new(text, colour::PLAIN)
        }
    }

    fn conclude(&self, record: &mut Record, check: ClearCheck) {
        let mut text = tools::check::in_words(&check.answer);
        text.extend(check.stale_proof.map(|stale| format!(" {stale}")));
        let (colour, mark) = match &check.answer {
            Answer::Cleared { .. } => (colour::GOOD, None),
            Answer::Impossible { place, .. } => {
                (colour::BAD, place.map(|place| (place, "Impossible")))
            }
            Answer::NotFound { stuck_at, .. } => (colour::CAUTION, Some((*stuck_at, "Stuck here"))),
        };
        record.draw(&check.trail, colour);
        if let Some((place, word)) = mark {
            let place = Vec2::from(place);
            record.shapes.extend([
                Shape::Dot(place, colour, 6.0),
                Shape::Tag(place + Vec2::y() * 1.2, colour, word.into()),
            ]);
        }
        if let Answer::Cleared { replay, .. } = check.answer {
            (record.clear, record.is_proof_due) = (Some(*replay), !self.is_room);
            text.extend((!self.is_room).then_some(Record::UNSTORED));
        }
        record.status = Some(Status::new(text, colour));
        if record.edits != self.edits {
            record.note_edit();
        }
    }
}
