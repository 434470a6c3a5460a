use super::{desk::Desk, record::Record};
use crate::child::{Child, Word};
use crate::level::canvas::Shape;
use crate::widgets::{Status, colour};
use check::job::News;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use rules::proof::{self, Answer, ClearCheck, Progress};
use sim::space::Vec2;
use std::ffi::OsString;
use std::ops::ControlFlow;

/// A clear check of a tab as it stood when the check began.
pub struct Check {
    pub tab: Uuid,
    child: Child,
    seconds: u32,
    edits: u64,
    /// A piece of a level has no stored proof.
    is_piece: bool,
    has_news: bool,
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
        let child = desk
            .launcher
            .start(editor, host::Purpose::Check, arguments)?;
        desk.record(tab).shapes.clear();
        Ok(Self {
            tab,
            child,
            seconds,
            edits: desk.record(tab).edits,
            is_piece: desk.modes.is_piece(editor, tab),
            has_news: false,
        })
    }

    pub fn tend(&mut self, desk: &mut Desk) -> ControlFlow<()> {
        let record = desk.record(self.tab);
        while let Some(word) = self.child.hear() {
            match word {
                Word::News(news) => match *news {
                    News::Progress(progress) => {
                        (record.status, self.has_news) = (Some(self.going(progress)), true)
                    }
                    News::Checked(check) => {
                        self.conclude(record, *check);
                        return ControlFlow::Break(());
                    }
                    News::Measured(_) => {}
                },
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
        if !self.has_news {
            record.status = Some(match self.child.building() {
                Some(progress) => Status::building("the game for the clear check", progress),
                None => Status {
                    progress: Some(0.0),
                    ..Status::new("Starting the clear check…", colour::PLAIN)
                },
            });
        }
        ControlFlow::Continue(())
    }

    fn going(&self, Progress { share, seconds, .. }: Progress) -> Status {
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
        let mut text = check::audit::in_words(&check.answer);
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
            (record.clear, record.is_proof_due) = (Some(*replay), !self.is_piece);
            text.extend((!self.is_piece).then_some(Record::UNSTORED));
        }
        record.status = Some(Status::new(text, colour));
        if record.edits != self.edits {
            record.note_edit();
        }
    }
}
