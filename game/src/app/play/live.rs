//! Showing files as they are saved. The program that hosts the game has already given the engine
//! each new picture, sound and prefab; what is left is whatever was built from them.

use super::session::Pilot;
use crate::app::flow::TITLE_SCENE;
use crate::app::{App, Screen};
use crate::assets::FileProblem;
use crate::sim::{self, Level, LevelSource, Run};
use crate::view::SOUNDS_FILE;
use fyrox::core::log::Log;
use fyrox::plugin::error::GameResult;
use std::mem::take;
use std::path::{Path, PathBuf};

/// Panels are made of these.
const PANEL_KINDS: [&str; 4] = ["ui", "ttf", "otf", "style"];

/// The level last played. It stays in play for as long as its file is broken.
pub struct HeldLevel {
    pub level: Level,
    has_old_prefabs: bool,
}

impl From<Level> for HeldLevel {
    fn from(level: Level) -> Self {
        Self {
            level,
            has_old_prefabs: false,
        }
    }
}

fn playable(level: Result<Level, FileProblem>) -> Result<Level, FileProblem> {
    level.and_then(|level| sim::rehearse(&level).map(|()| level))
}

fn any_is(files: &[PathBuf], kinds: &[&str]) -> bool {
    let mut extensions = files.iter().filter_map(|file| file.extension());
    extensions.any(|extension| {
        kinds
            .iter()
            .any(|kind| extension.eq_ignore_ascii_case(kind))
    })
}

impl App<'_, '_, '_> {
    pub fn follow_files(&mut self) -> GameResult {
        self.follow_perks()?;
        self.tell_of_broken_files();
        let (reloaded, concerns_levels) = {
            let mut news = self.services.news.lock();
            (take(&mut news.reloaded), take(&mut news.concerns_levels))
        };
        if reloaded.is_empty() && !concerns_levels {
            return Ok(());
        }
        self.state.stage.outdate_picture();
        if concerns_levels {
            self.services.level_list = None;
        }
        if any_is(&reloaded, &PANEL_KINDS) {
            self.services.panels.clear();
        }
        if any_is(&reloaded, &["png"]) {
            self.state.perks.read_icons_again();
        }
        if any_is(&reloaded, &["rgs"]) {
            self.note_prefabs(&reloaded);
            self.renew_backdrop();
        }
        if reloaded.iter().any(|file| file == Path::new(SOUNDS_FILE)) {
            self.install_speakers()?;
        }
        // Any file may be the one that a broken level was waiting for.
        self.renew_run()?;
        self.retry_failed_level()?;
        for file in reloaded {
            Log::info(format!("Reloaded: {}", file.display()));
        }
        Ok(())
    }

    fn tell_of_broken_files(&mut self) {
        let text = |problem: FileProblem| match self.state.perks.leaves_out(&problem.file) {
            true => format!("{problem}. The perk is left out."),
            false if self.services.news.lock().has_stand_in(&problem.file) => {
                format!("{problem}. The game goes on without it.")
            }
            false => format!("{problem}. The last good version plays on."),
        };
        let problems = self.services.news.lock().lasting_problems();
        let warnings: Vec<_> = problems.into_iter().map(text).collect();
        let told = std::mem::replace(&mut self.services.file_warnings, warnings.clone());
        for mended in told.iter().filter(|told| !warnings.contains(told)) {
            self.services.toast.withdraw(mended);
        }
        for new in warnings.into_iter().filter(|text| !told.contains(text)) {
            self.warn(new);
        }
    }

    fn note_prefabs(&mut self, reloaded: &[PathBuf]) {
        if let Some(held) = &mut self.services.level {
            held.has_old_prefabs |= held.level.prefabs().iter().any(|prefab| {
                let file = self.context.resource_manager.resource_path(prefab);
                file.is_some_and(|file| reloaded.contains(&file))
            });
        }
    }

    fn renew_backdrop(&mut self) {
        if self.state.session.is_none() {
            match self.services.assets.whole_scene(TITLE_SCENE.as_ref()) {
                Ok(backdrop) => self.put_on_stage(backdrop),
                Err(problem) => self.services.news.lock().note_broken(problem),
            }
        }
    }

    /// Brings the held level up to date with its file and its prefabs, as far as they can be
    /// played. Gives whether it has changed.
    pub fn renew_level(&mut self, source: &LevelSource) -> bool {
        let (assets, news) = (&self.services.assets, &self.services.news);
        let Some(held) = &mut self.services.level else {
            return false;
        };
        let from_file =
            (!held.level.is_current(source)).then(|| playable(Level::load(assets, source)));
        let (newer, problem) = match from_file.transpose() {
            Ok(Some(level)) => (Some(level), None),
            unusable if !held.has_old_prefabs => (None, unusable.err()),
            unusable => match playable(held.level.read_again(assets)) {
                Ok(level) => (Some(level), unusable.err()),
                Err(problem) => (None, unusable.err().or(Some(problem))),
            },
        };
        match problem {
            Some(problem) => news.lock().note_broken(problem),
            None => news.lock().note_whole(source.file()),
        }
        let Some(mut level) = newer else {
            return false;
        };
        level.key.clone_from(&held.level.key);
        *held = level.into();
        true
    }

    /// A replay plays on in the level that it began in.
    fn renew_run(&mut self) -> GameResult {
        let source = match &self.state.session {
            Some(session) if !session.is_watched() => session.source.clone(),
            _ => return Ok(()),
        };
        if self.renew_level(&source) {
            self.carry_run_over(&source)?;
            Log::info(format!("Reloaded: {}", source.file().display()));
        }
        Ok(())
    }

    fn carry_run_over(&mut self, source: &LevelSource) -> GameResult {
        let (Some(session), Some(held)) = (&mut self.state.session, &self.services.level) else {
            return Ok(());
        };
        let old = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
        if session.mode()?.name() != held.level.mode.name() {
            return self.enter_level(source.file().into());
        }
        if Run::of(old)?.tick() == 0 && !session.is_over() {
            // Nothing has been played yet, so there is nothing to call tuned.
            let (screen, menu) = (self.state.screen.clone(), self.state.menu.clone());
            self.start_run(source.clone(), Pilot::Player)?;
            (self.state.screen, self.state.menu) = (screen, menu);
            self.state.stage.outdate_picture();
            return Ok(());
        }
        let scene = match held.level.carry_on(old) {
            Ok(scene) => scene,
            Err(problem) => {
                self.services.news.lock().note_broken(problem);
                return Ok(());
            }
        };
        session.title.clone_from(&held.level.card.title);
        let run = Run::of(&scene.graph)?;
        let (tick, hero) = (run.tick(), run.focus());
        Log::info(format!(
            "Carried on from tick {tick} with the hero at {:.3}, {:.3}",
            hero.x, hero.y
        ));
        self.put_on_stage(scene);
        self.state.stage.outdate_picture();
        Ok(())
    }

    /// Leaves the problem screen once the level that led to it can be played.
    fn retry_failed_level(&mut self) -> GameResult {
        if let (Screen::Problem(_), Some(file)) = (&self.state.screen, self.state.entered.clone())
            && let Ok(level) = playable(Level::load(
                &self.services.assets,
                &LevelSource::File(file.clone()),
            ))
        {
            self.services.level = Some(level.into());
            self.enter_level(file)?;
        }
        Ok(())
    }
}
