//! The level last played. It stays in play for as long as its file is broken.

use crate::host::SharedFileNews;
use crate::request::Halt;
use sim::assets::{Assets, StillLoading};
use sim::problem::FileProblem;
use sim::roster::Roster;
use sim::{Level, LevelSource};
use std::path::PathBuf;

type Loaded = Result<Level, FileProblem>;

pub fn playable(level: Loaded) -> Loaded {
    level.and_then(|level| sim::rehearse(&level).map(|()| level))
}

pub struct HeldLevel {
    roster: Roster,
    assets: Assets,
    news: SharedFileNews,
    level: Option<Level>,
    has_old_prefabs: bool,
}

impl HeldLevel {
    pub fn new(roster: Roster, assets: Assets, news: SharedFileNews) -> Self {
        Self {
            roster,
            assets,
            news,
            level: None,
            has_old_prefabs: false,
        }
    }

    pub fn get(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    pub fn hold(&mut self, level: Option<Level>) {
        (self.level, self.has_old_prefabs) = (level, false);
    }

    pub fn load(&self, source: &LevelSource) -> Result<Loaded, StillLoading> {
        (self.assets).attempt(|| Level::load(self.roster, &self.assets, source))
    }

    pub fn is_of(&self, source: &LevelSource) -> bool {
        self.get().is_some_and(|level| level.file == source.file())
    }

    /// The held level if it is that one, and else that one in its place.
    pub fn fetch(&mut self, source: &LevelSource) -> Result<&mut Level, Halt> {
        if !self.is_of(source) {
            let level = self.load(source)??;
            self.has_old_prefabs = false;
            return Ok(self.level.insert(level));
        }
        Ok(self.level.as_mut().expect("it has just been looked at"))
    }

    pub fn note_prefabs(&mut self, reloaded: &[PathBuf]) {
        let prefabs = self.get().map(Level::prefabs).unwrap_or_default();
        let mut files = prefabs.iter().filter_map(|it| self.assets.file_of(it));
        self.has_old_prefabs |= files.any(|file| reloaded.contains(&file));
    }

    /// Brings it up to date with its file and its prefabs, as far as they can be played. Gives
    /// whether it has changed.
    pub fn renew(&mut self, source: &LevelSource) -> Result<bool, StillLoading> {
        let Some(held) = &self.level else {
            return Ok(false);
        };
        let from_file = (!held.is_current(source)).then(|| self.load(source).map(playable));
        let (newer, problem) = match from_file.transpose()?.transpose() {
            Ok(Some(level)) => (Some(level), None),
            unusable if !self.has_old_prefabs => (None, unusable.err()),
            unusable => match playable(self.assets.attempt(|| held.read_again(&self.assets))?) {
                Ok(level) => (Some(level), unusable.err()),
                Err(problem) => (None, unusable.err().or(Some(problem))),
            },
        };
        match problem {
            Some(problem) => self.news.lock().note_broken(problem),
            None => self.news.lock().note_whole(source.file()),
        }
        let Some(mut level) = newer else {
            return Ok(false);
        };
        level.key.clone_from(&held.key);
        self.hold(Some(level));
        Ok(true)
    }
}
