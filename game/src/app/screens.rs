//! Which panels each screen shows, and what goes into them.

use super::leaderboard::{connect, standings};
use super::menus::level_list::LevelList;
use super::menus::shared;
use super::menus::toast::Tone;
use super::options::page::OptionsPage;
use super::replays::replay_list::{self, ReplayList};
use super::replays::{race, viewer};
use super::{App, BuildStatus, Screen, panel};
use crate::mode::{self, Lab, Showing};
use crate::sim::Run;
use crate::ui::Panel;
use fyrox::plugin::error::{GameError, GameResult};

pub const TITLE: &str = "data/ui/title.ui";
const LEVELS: &str = "data/ui/levels.ui";
const PAUSE: &str = "data/ui/pause.ui";
const WATCHED: &str = "data/ui/watched.ui";
const ASSISTED: &str = "data/ui/assisted.ui";
const NOTICE: &str = "data/ui/notice.ui";
pub const PROBLEM: &str = "data/ui/problem.ui";

impl App<'_, '_, '_> {
    /// The screen's panels, and over them how a build stands or else the oldest notice.
    pub(super) fn fill_panels(&mut self, build: BuildStatus) -> GameResult {
        self.fill_screen()?;
        let notice = match build {
            BuildStatus::UpToDate => self.services.toast.current(),
            BuildStatus::Building => Some((Tone::Aside, "Building the scripts…".into())),
            BuildStatus::Failed(error) => Some((
                Tone::Warning,
                format!("The scripts did not build, so the old ones play on.\n{error}"),
            )),
        };
        if let Some((tone, text)) = notice {
            let panel = panel(&mut self.services.panels, &self.services.assets, NOTICE)?;
            show_notice(panel, tone, &text);
            self.services.showing.push(NOTICE);
        }
        Ok(())
    }

    /// Gives the panel whose buttons can be pressed.
    pub(super) fn fill_screen(&mut self) -> Result<Option<&'static str>, GameError> {
        let of_mode = self
            .state
            .session
            .as_ref()
            .map(|session| session.mode().map(|mode| (mode.screens(), session.lab)))
            .transpose()?;
        let hud = match (
            self.board(),
            self.context.scenes.try_get(self.state.stage.scene),
        ) {
            (Some(board), Ok(scene)) => Some(board.file(&scene.graph)),
            _ => of_mode.map(|(screens, _)| screens.hud),
        };
        let pages = self.pages().map(|(_, pages)| pages);
        let (behind, front) = match &self.state.screen {
            Screen::Title => (None, Some(TITLE)),
            Screen::Levels(_) => (None, Some(LEVELS)),
            Screen::Page { file, .. } => {
                let mut files = pages.into_iter().flat_map(|pages| pages.files());
                (None, files.find(|&own| own == file).copied())
            }
            Screen::Intro => (None, of_mode.and_then(|(screens, _)| screens.intro)),
            Screen::Playing => (
                hud,
                of_mode.and_then(|(screens, lab)| screens.lab.filter(|_| lab == Lab::Open)),
            ),
            Screen::Paused => {
                let own = pages.and_then(|pages| pages.pause());
                (None, own.filter(|_| !self.is_watching()).or(Some(PAUSE)))
            }
            Screen::Results => (None, of_mode.map(|(screens, _)| screens.results)),
            Screen::Stall => (None, self.stall().map(|stall| stall.file())),
            Screen::Watched => (None, Some(WATCHED)),
            Screen::Replays(_) => (None, Some(replay_list::PANEL)),
            Screen::Standings => (None, Some(standings::PANEL)),
            Screen::Connect => (None, Some(connect::PANEL)),
            Screen::Shared => (None, Some(shared::PANEL)),
            Screen::Options(page) => (None, Some(page.file())),
            Screen::Asking(question) => (None, Some(question.file())),
            Screen::Problem(_) => (None, Some(PROBLEM)),
        };
        let overlay = match self.state.screen {
            Screen::Playing if self.race().is_some() => Some(race::PANEL),
            Screen::Playing if self.is_watching() && !self.state.viewer.is_hidden() => {
                Some(viewer::PANEL)
            }
            _ => None,
        };
        let is_of_run = match self.state.screen {
            // An open lab has the mark's place.
            Screen::Playing => front.is_none(),
            _ => self.state.screen == Screen::Results,
        };
        let badge = (is_of_run && self.is_assisted()).then_some(ASSISTED);
        let prompts = self.prompts();
        self.services.showing.clear();
        for file in [behind, overlay, front, badge].into_iter().flatten() {
            // Taken out while it is filled, so that filling can use the rest of the app.
            panel(&mut self.services.panels, &self.services.assets, file)?;
            let Some(mut panel) = self.services.panels.remove(file) else {
                continue;
            };
            panel.set_prompts(&prompts);
            self.fill(&mut panel)?;
            panel.lay_out();
            if front == Some(file) {
                let focus = self.state.menu.focus(&panel).map(str::to_owned);
                let takes_keys =
                    self.state.screen != Screen::Playing && !self.services.lull.is_awaited();
                panel.show_focus(focus.as_deref().filter(|_| takes_keys));
                panel.lay_out();
            }
            self.services.panels.insert(file, panel);
            self.services.showing.push(file);
        }
        Ok(front)
    }

    fn fill(&mut self, panel: &mut Panel) -> GameResult {
        let library = self.library();
        match (panel.file(), &self.state.screen) {
            (ASSISTED, screen) => {
                let is_on = *screen == Screen::Playing;
                panel.set_visible("Playing", is_on && !self.is_watching());
                panel.set_visible("Watching", is_on && self.is_watching());
                panel.set_visible("Results", *screen == Screen::Results);
            }
            (_, Screen::Options(OptionsPage::Controls)) => self.show_bindings(panel),
            (_, Screen::Options(_)) => self.show_options(panel),
            (_, Screen::Shared) => self.show_shared(panel),
            (race::PANEL, _) => self.show_race(panel)?,
            (viewer::PANEL, _) => self.show_viewer(panel),
            (WATCHED, _) => self.state.card.iter().for_each(|card| card.show(panel)),
            (_, &Screen::Replays(shelf)) => (self.services.replay_list)
                .get_or_insert_with(|| ReplayList::read(&library, shelf))
                .show(panel),
            (_, Screen::Standings) => self.show_standings(panel),
            (_, Screen::Connect) => self.show_form(panel),
            (_, Screen::Asking(_)) => {}
            _ => return self.fill_for_mode(panel),
        }
        Ok(())
    }

    fn fill_for_mode(&mut self, panel: &mut Panel) -> GameResult {
        if let Some(stall) = self.stall() {
            return stall.show(panel, &self.desk()?);
        }
        if let Some((_, pages)) = self.pages()
            && ![PAUSE, PROBLEM].contains(&panel.file())
        {
            pages.show(panel, &self.desk()?)?;
        }
        let save = self.services.store.save();
        match &self.state.screen {
            Screen::Problem(problem) => panel.set_text("Problem", problem),
            Screen::Levels(name) => {
                show_only(panel, name);
                if let Some(mode) = mode::named(name) {
                    self.services
                        .level_list
                        .get_or_insert_with(|| LevelList::read(&self.services.assets, mode))
                        .show(panel, save);
                }
            }
            _ => {}
        }
        let Some(session) = &self.state.session else {
            return Ok(());
        };
        let (mode, graph) = (
            session.mode()?,
            &self.context.scenes.try_get(self.state.stage.scene)?.graph,
        );
        let showing = Showing {
            graph,
            run: Run::of(graph)?,
            save,
            level: &session.key,
        };
        panel.set_text("LevelTitle", &session.title);
        panel.set_visible("Watching", session.is_watched());
        match panel.file() {
            PAUSE => {
                // These three share one place in the menu.
                let (has_lab, has_checkpoints) =
                    (mode.screens().lab.is_some(), mode.has_checkpoints());
                for (button, is_shown) in [
                    ("Lab", has_lab),
                    ("Restart", has_checkpoints),
                    ("Retry", !has_lab && !has_checkpoints),
                ] {
                    panel.set_visible(button, is_shown);
                    panel.set_enabled(button, !session.is_watched());
                }
                show_only(panel, mode.name());
            }
            _ => {
                let is_cleared = mode.record(save, &session.key).1;
                panel.set_visible("Next", is_cleared && session.next_level.is_some());
                mode.show(panel, &showing)?;
            }
        }
        Ok(())
    }
}

/// In the smallest of its tone's boxes that has room for it.
fn show_notice(panel: &mut Panel, tone: Tone, text: &str) {
    const BOXES: [&str; 3] = ["Aside", "WideAside", "Warning"];
    let fitting = |name: &&str| tone == Tone::Aside || *name == "Warning";
    for shown in BOXES.into_iter().filter(fitting) {
        let words = format!("{shown}Text");
        for name in BOXES {
            panel.set_visible(name, name == shown);
        }
        panel.set_text(&words, text);
        panel.lay_out();
        if panel.has_room_for_text(&words) {
            break;
        }
    }
}

/// A shared screen may have a widget for each mode, named after it.
fn show_only(panel: &mut Panel, mode: &str) {
    for other in crate::MODES {
        panel.set_visible(other.name(), other.name() == mode);
    }
}
