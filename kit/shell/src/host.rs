//! What the program that hosts the game has to tell it. It shares these very values with the
//! reloadable scripts, so restart it after changing these types.

use fyrox::core::{log::Log, parking_lot::Mutex};
use rules::clock::Instant;
use rules::seating::{PadEvent, PadId};
use sim::problem::FileProblem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// A file that is broken for less time than this was only being written.
const WRITING_TIME: Duration = Duration::from_secs(1);

/// How the build of the reloadable scripts stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum BuildStatus {
    #[default]
    UpToDate,
    /// In crates. `total` is 0 until it is known.
    Building { done: u32, total: u32 },
    /// With the sentence that says why. The old scripts play on.
    NeedsRestart(String),
    /// With the first error.
    Failed(String),
}

pub type SharedBuildStatus = Arc<Mutex<BuildStatus>>;

/// What the pads have done since the game last looked.
pub type SharedPadEvents = Arc<Mutex<Vec<(PadId, PadEvent)>>>;

/// Touches that do not come from the window, and that the game has not looked at yet.
pub type SharedTouches = Arc<Mutex<Vec<fyrox::event::Touch>>>;

/// What has become of the files that are being watched.
#[derive(Debug, Default)]
pub struct FileNews {
    /// The files that the engine has new versions of.
    pub reloaded: Vec<PathBuf>,
    /// Whether a level's file has been touched, or a file that one may need has got its id. The
    /// game reads levels itself.
    pub concerns_levels: bool,
    /// Whether a perk's asset has been touched. The game reads those too, since it has their scripts.
    pub concerns_perks: bool,
    /// Set by the game while it shows a replay, which another prefab would put off its course.
    pub holds_prefabs: bool,
    /// Set for one update before the scripts are reloaded, which finds only nodes that are awake.
    pub is_reload_due: bool,
    broken: Vec<(FileProblem, Instant)>,
    /// The pictures and sounds that have no good version to play on.
    stand_ins: Vec<PathBuf>,
}

pub type SharedFileNews = Arc<Mutex<FileNews>>;

impl FileNews {
    pub fn note_broken(&mut self, problem: FileProblem) {
        if self.broken.iter().all(|(known, _)| *known != problem) {
            Log::info(format!("Not reloaded: {problem}"));
            self.broken.retain(|(known, _)| known.file != problem.file);
            self.broken.push((problem, Instant::now()));
        }
    }

    pub fn note_stand_in(&mut self, problem: FileProblem) {
        if !self.has_stand_in(&problem.file) {
            self.stand_ins.push(problem.file.clone());
        }
        if (self.broken.iter()).all(|(known, _)| known.file != problem.file) {
            self.broken.push((problem, Instant::now()));
        }
    }

    pub fn has_stand_in(&self, file: &Path) -> bool {
        self.stand_ins.iter().any(|own| own == file)
    }

    pub fn note_whole(&mut self, file: &Path) {
        self.stand_ins.retain(|own| own != file);
        self.broken.retain(|(problem, _)| problem.file != file);
    }

    /// Every file of that kind is whole, apart from those with these problems.
    pub fn note_all_whole(&mut self, extension: &str, but: &[FileProblem]) {
        (self.broken).retain(|(problem, _)| {
            problem.file.extension() != Some(extension.as_ref()) || but.contains(problem)
        });
    }

    pub fn lasting_problems(&self) -> Vec<FileProblem> {
        let lasting = (self.broken.iter()).filter(|(_, since)| since.elapsed() >= WRITING_TIME);
        lasting.map(|(problem, _)| problem.clone()).collect()
    }
}
