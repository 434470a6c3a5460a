use super::findings::{Findings, Search};
use super::verdict::Verdict;
use crate::level::canvas::Shape;
use crate::widgets::{Status, colour};
use fyrox::core::{color::Color, log::Log};
use rules::level::LevelName;
use rules::playtest::{Place, Trail};
use rules::replay::{Replay, ReplayLevel};
use std::path::Path;

/// What the latest run of a tab's level showed.
#[derive(Default)]
pub struct Record {
    pub(super) status: Option<Status>,
    /// Whether the status is the clear check's verdict.
    is_verdict: bool,
    pub findings: Findings,
    pub shapes: Vec<Shape>,
    /// The latest clear that was checked. It carries the level as it was then.
    pub clear: Option<Replay>,
    /// Whether that clear is of the level as it stands, and is yet to be stored beside it.
    pub(super) is_proof_due: bool,
    /// The designer's clear, until a check has played it.
    pub(super) own_clear: Option<Replay>,
    /// A run that is known to clear the level once a proposed edit is made. A check plays it first.
    pub(super) promised: Option<Replay>,
    pub(super) edits: u64,
    /// The latest check's, unless another has begun.
    pub(super) verdict: Option<Verdict>,
    stored_verdict: Option<Verdict>,
}

impl Record {
    pub(super) fn say(&mut self, status: Status) {
        (self.status, self.is_verdict) = (Some(status), false);
    }

    pub(super) fn give_verdict(&mut self, status: Status) {
        (self.status, self.is_verdict) = (Some(status), true);
    }

    /// A verdict comes with a word on the findings. `spent` is the share of its time that a check
    /// which is still going has used.
    pub(super) fn status(&self, spent: Option<f32>) -> Option<Status> {
        let mut status = self.status.clone()?;
        if let Some(more) = self.findings.in_brief().filter(|_| self.is_verdict) {
            status.text += &format!(" {more}");
            status.progress = spent.filter(|_| self.findings.search == Search::Going);
            if self.findings.is_damning() {
                status.colour = colour::BAD;
            }
        }
        Some(status)
    }

    pub fn note_edit(&mut self) {
        self.edits += 1;
        self.is_proof_due = false;
        self.findings.note_edit();
        if (self.status.as_ref()).is_some_and(|status| status.colour == colour::GOOD) {
            self.say(Status::new(
                "The level has changed since it was cleared. Run the clear check again.",
                colour::PLAIN,
            ));
        }
    }

    pub(super) fn draw(&mut self, trail: &Trail, colour: Color) {
        let line = |life: &Vec<Place>| {
            Shape::Line(
                life.iter().map(|&place| place.into()).collect(),
                colour,
                2.0,
            )
        };
        let deaths = trail
            .deaths
            .iter()
            .map(|&place| Shape::Cross(place.into(), colour::BAD));
        self.shapes = trail.lives.iter().map(line).chain(deaths).collect();
    }

    /// Whether the verdict is of the tab as it stands, saved or not.
    pub fn is_verdict_current(&self) -> bool {
        self.verdict.is_some() && !self.findings.is_stale
    }

    /// The tab has no unsaved changes.
    pub(super) fn note_saved_as(&mut self, level: &Path) {
        if let Some(verdict) = self.verdict.as_mut().filter(|_| !self.findings.is_stale) {
            verdict.basis.settle_on(level);
        }
    }

    pub(super) fn store_verdict(&mut self, level: &Path) {
        let Some(verdict) = &mut self.verdict else {
            return;
        };
        if !self.findings.is_stale {
            verdict.has_death_loop = self.findings.is_damning();
        }
        if self.stored_verdict.as_ref() != Some(verdict) {
            Log::verify(verdict.write(level));
            self.stored_verdict = Some(verdict.clone());
        }
    }

    /// Call it only while the tab is saved, so that the proof is of the file.
    pub(super) fn store_proof(&mut self, level: &Path) {
        let Some(mut proof) = std::mem::take(&mut self.is_proof_due)
            .then(|| self.clear.clone())
            .flatten()
        else {
            return;
        };
        if let Some(name) = LevelName::of_path(level) {
            proof.level = ReplayLevel::Named(name);
        }
        let file = rules::proof::file_for(level);
        let stored = match Replay::read(&file) {
            Ok(stored) if stored == proof => Ok(()),
            _ => proof.write(&file),
        };
        if let Some(status) = &mut self.status {
            status.text = status.text.replace(Self::UNSTORED, "");
            status.text += &match stored {
                Ok(()) => format!(" The proof is in {}.", file.display()),
                Err(error) => format!(" The proof cannot be stored: {error}."),
            };
        }
    }

    pub(super) const UNSTORED: &str = " Save the level to store the proof.";
}
