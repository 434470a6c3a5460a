use check::audit::remedy_of;
use check::meant::{self, Marks};
use rules::finding::{Blocker, Finding, FindingKind, Remedy, Spot};
use rules::proof::{Answer, ClearCheck};
use sim::problem::FileProblem;
use std::path::Path;

/// How far a clear check has come beyond its verdict.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Search {
    /// There is no verdict yet.
    #[default]
    NotBegun,
    Going,
    Done,
    Cancelled,
    /// With the cause.
    Failed(String),
}

/// All that the latest clear check of a tab has told beyond its verdict.
#[derive(Default)]
pub struct Findings {
    /// The gravest first, and those that were meant from the outset last.
    pub list: Vec<Finding>,
    pub blocker: Option<Blocker>,
    pub remedy: Option<Remedy>,
    pub reached: Vec<Spot>,
    /// Whether the level has changed since.
    pub is_stale: bool,
    /// Why the level's marks cannot be read.
    pub unreadable: Option<FileProblem>,
    pub(super) search: Search,
    is_cleared: bool,
    /// The level's, as it was checked.
    par: Option<u32>,
    /// Goes up whenever there is something else to show.
    revision: u64,
}

impl Findings {
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.blocker.is_none() && self.remedy.is_none()
    }

    pub(super) fn clear(&mut self) {
        *self = Self {
            revision: self.revision + 1,
            ..Self::default()
        };
    }

    /// `level` is the tab's file.
    pub(super) fn take_from(&mut self, check: &ClearCheck, par: Option<u32>, level: Option<&Path>) {
        self.clear();
        (self.list, self.reached) = (check.findings.clone(), check.reached.clone());
        if let Answer::NotFound { blocker, .. } = &check.answer {
            self.blocker = blocker.clone();
        }
        self.remedy = remedy_of(&check.answer).cloned();
        (self.is_cleared, self.par) = (matches!(check.answer, Answer::Cleared { .. }), par);
        level.inspect(|level| self.read_marks(level));
        self.list.sort_by_key(|it| (it.is_meant, it.kind));
    }

    pub(super) fn note_edit(&mut self) {
        self.revision += u64::from(!std::mem::replace(&mut self.is_stale, true));
    }

    pub fn read_marks(&mut self, level: &Path) {
        if self.list.is_empty() {
            return;
        }
        let shown = |all: &Self| {
            let marked = Vec::from_iter(all.list.iter().map(|it| it.is_meant));
            (marked, all.unreadable.clone())
        };
        let (before, marks) = (shown(self), Marks::read(&meant::file_for(level)));
        self.unreadable = marks.as_ref().err().cloned();
        marks.unwrap_or_default().apply(&mut self.list, self.par);
        self.revision += u64::from(shown(self) != before);
    }

    /// The file is read again first, so that marks which came with a pull stay. One that cannot be
    /// read is left as it is.
    pub fn mark(&mut self, which: usize, is_meant: bool, level: &Path) -> Result<(), FileProblem> {
        let file = meant::file_for(level);
        let written = Marks::read(&file).and_then(|mut marks| {
            match is_meant {
                true => marks.mark(&self.list, which, self.par),
                false => marks.unmark(&self.list, which, self.par),
            }
            marks.write(&file)
        });
        self.read_marks(level);
        written
    }

    fn unmeant(&self) -> impl Iterator<Item = &Finding> {
        self.list.iter().filter(|it| !it.is_meant)
    }

    /// Whether `keepsake check` would fail the level for one of them.
    pub(super) fn is_damning(&self) -> bool {
        !self.is_stale && self.unmeant().any(|it| it.kind == FindingKind::DeathLoop)
    }

    /// A sentence to follow the verdict.
    pub(super) fn in_brief(&self) -> Option<String> {
        let sought = match self.is_cleared {
            true => "findings",
            false => "an edit",
        };
        Some(match (&self.search, self.unmeant().count()) {
            _ if self.is_stale => return None,
            (Search::NotBegun, _) => return None,
            (Search::Going, _) => format!("Looking for {sought}…"),
            (Search::Cancelled, _) => format!("The search for {sought} was cancelled."),
            (Search::Failed(cause), _) => format!("The search for {sought} failed: {cause}"),
            _ if self.is_damning() => "It has a death loop: see Warnings.".into(),
            _ if self.remedy.is_some() => "Warnings has an edit that clears it.".into(),
            (_, 0) if !self.is_cleared => return None,
            (_, 0) if self.list.is_empty() => "No findings.".into(),
            (_, 0) => "All findings are meant.".into(),
            (_, 1) => "Warnings has 1 finding.".into(),
            (_, count) => format!("Warnings has {count} findings."),
        })
    }
}
