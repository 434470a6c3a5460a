//! Following files as they are saved. The program that hosts the game has already given the engine
//! each new picture, sound and prefab; what is left is whatever was built from them.

use crate::host::SharedFileNews;
use crate::notices::Notices;
use crate::request::{ForRun, Request};
use pixel::view::SOUNDS_FILE;
use sim::perks::Perks;
use sim::problem::FileProblem;
use std::mem::take;
use std::path::{Path, PathBuf};

/// What has been saved since the last frame.
pub struct Saved {
    pub reloaded: Vec<PathBuf>,
    pub concerns_levels: bool,
}

impl Saved {
    pub fn take(news: &SharedFileNews) -> Option<Self> {
        let mut news = news.lock();
        let (reloaded, concerns_levels) =
            (take(&mut news.reloaded), take(&mut news.concerns_levels));
        (concerns_levels || !reloaded.is_empty()).then_some(Self {
            reloaded,
            concerns_levels,
        })
    }

    pub fn has_any(&self, kinds: &[&str]) -> bool {
        let mut extensions = self.reloaded.iter().filter_map(|file| file.extension());
        extensions.any(|own| kinds.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
    }

    pub fn concerns_panels(&self) -> bool {
        self.has_any(&["ui", "ttf", "otf", "style"])
    }

    pub fn requests(&self) -> Vec<Request> {
        let mut requests = Vec::new();
        if self.has_any(&["rgs"]) {
            requests.push(Request::Run(ForRun::RenewBackdrop));
        }
        if self.reloaded.iter().any(|it| it == Path::new(SOUNDS_FILE)) {
            requests.push(Request::InstallSpeakers);
        }
        // Any file may be the one that a broken level was waiting for.
        requests.extend([ForRun::RenewRun, ForRun::RetryLevel].map(Request::Run));
        let logged = |file: &PathBuf| Request::Log(format!("Reloaded: {}", file.display()));
        requests.extend(self.reloaded.iter().map(logged));
        requests.push(Request::GoOn);
        requests
    }
}

/// What the player has been told of files that are still broken.
#[derive(Default)]
pub struct BrokenFiles(Vec<String>);

impl BrokenFiles {
    pub fn tell(&mut self, news: &SharedFileNews, perks: &Perks, notices: &mut Notices) {
        // Each time, because the perks are first read whenever a mode asks for them.
        for problem in perks.problems() {
            news.lock().note_broken(problem);
        }
        let text = |problem: FileProblem| match perks.leaves_out(&problem.file) {
            true => format!("{problem}. The perk is left out."),
            false if news.lock().has_stand_in(&problem.file) => {
                format!("{problem}. The game goes on without it.")
            }
            false => format!("{problem}. The last good version plays on."),
        };
        let problems = news.lock().lasting_problems();
        let told = std::mem::replace(&mut self.0, problems.into_iter().map(text).collect());
        for mended in told.iter().filter(|told| !self.0.contains(told)) {
            notices.withdraw(mended);
        }
        for new in self.0.iter().filter(|text| !told.contains(text)) {
            notices.warn(new.clone());
        }
    }
}
