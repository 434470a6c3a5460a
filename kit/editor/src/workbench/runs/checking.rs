use super::verdict::{Basis, Verdict};
use super::{desk::Desk, findings::Search, record::Record};
use crate::child::{Child, Word};
use crate::level::canvas::Shape;
use crate::tab;
use crate::widgets::{Status, colour};
use check::job::News;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use rules::finding::Stopped;
use rules::proof::{Answer, ClearCheck, Progress};
use sim::space::Vec2;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::Path;

/// A clear check of a tab as it stood when the check began.
pub struct Check {
    pub tab: Uuid,
    child: Child,
    seconds: u32,
    edits: u64,
    /// A piece of a level has no stored proof.
    is_piece: bool,
    par: Option<u32>,
    pub basis: Basis,
    has_news: bool,
    /// If so, it is looking for findings or for an edit.
    pub has_verdict: bool,
    /// The share of its time that it has used.
    pub spent: f32,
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
        let mut proofs = Vec::new();
        if let Some(promised) = desk.record(tab).promised.take() {
            proofs.push(desk.scratch.path().join("promised.replay"));
            promised.write(&proofs[0])?;
        }
        proofs.extend(Desk::stored_proof(editor, tab));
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
        desk.record(tab).findings.clear();
        desk.record(tab).verdict = None;
        Ok(Self {
            tab,
            child,
            seconds,
            edits: desk.record(tab).edits,
            is_piece: desk.modes.is_piece(editor, tab),
            par: tab::content_of(editor, tab).and_then(check::meant::par_of),
            basis: Basis::of(editor, tab),
            has_news: false,
            has_verdict: false,
            spent: 0.0,
        })
    }

    pub fn tend(&mut self, desk: &mut Desk, editor: &Editor) -> ControlFlow<()> {
        let Some(tab) = editor.scenes.entry_by_scene_id(self.tab) else {
            return ControlFlow::Break(());
        };
        let (record, file) = (desk.record(self.tab), tab.path.as_deref());
        while let Some(word) = self.child.hear() {
            match word {
                Word::News(news) => match *news {
                    News::Progress(mut progress) => {
                        self.has_news = true;
                        self.spent = (progress.seconds / self.seconds as f32).min(1.0);
                        if let Some(verdict) = progress.verdict.take() {
                            self.has_verdict = true;
                            self.conclude(record, *verdict, Search::Going, file);
                        } else if !self.has_verdict {
                            record.say(self.going(progress));
                        }
                    }
                    News::Checked(check) => {
                        self.conclude(record, *check, Search::Done, file);
                        return ControlFlow::Break(());
                    }
                    News::Measured(_) | News::Reached(_) | News::Modelled(_) => {}
                },
                Word::Ended(outcome) => {
                    let cause = outcome.err().unwrap_or("it gave no answer".into());
                    match self.has_verdict {
                        true => record.findings.search = Search::Failed(cause),
                        false => record.say(Status::new(
                            format!("The clear check failed: {cause}"),
                            colour::BAD,
                        )),
                    }
                    return ControlFlow::Break(());
                }
            }
        }
        if !self.has_news {
            record.say(match self.child.building() {
                Some(progress) => Status::building("the game for the clear check", progress),
                None => Status {
                    progress: Some(0.0),
                    ..Status::new("Starting the clear check…", colour::PLAIN)
                },
            });
        }
        ControlFlow::Continue(())
    }

    /// A verdict that it has given stays.
    pub fn cancel(self, record: &mut Record) {
        match self.has_verdict {
            true => record.findings.search = Search::Cancelled,
            false => record.say(Status::new("The clear check was cancelled.", colour::FAINT)),
        }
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

    fn conclude(
        &self,
        record: &mut Record,
        check: ClearCheck,
        search: Search,
        file: Option<&Path>,
    ) {
        record.findings.take_from(&check, self.par, file);
        record.findings.search = search;
        // The level may have been saved or renamed since the first word of this verdict.
        if record.verdict.is_none() && !self.is_piece {
            record.verdict = Some(Verdict::new(&check.answer, self.basis.clone()));
        }
        let mut text = check::audit::in_words(&check.answer);
        text.extend(check.stale_proof.map(|stale| format!(" {stale}")));
        let (colour, mark) = match &check.answer {
            Answer::Cleared { .. } => (colour::GOOD, None),
            Answer::Impossible { place, .. } => {
                (colour::BAD, place.map(|place| (place, "Impossible")))
            }
            Answer::NotFound {
                stuck_at, stopped, ..
            } => {
                let word = match stopped {
                    Stopped::Time => "Time ran out here",
                    Stopped::Stuck => "Stuck here",
                };
                (colour::CAUTION, Some((*stuck_at, word)))
            }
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
        record.give_verdict(Status::new(text, colour));
        if record.edits != self.edits {
            record.note_edit();
        }
    }
}
