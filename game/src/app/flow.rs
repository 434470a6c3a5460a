//! What each key and button does on each screen.

use super::input::commands::Command;
use super::input::controls::Situation;
use super::menus::level_list::LevelList;
use super::menus::toast::Tone;
use super::options::page::OptionsPage;
use super::questions::Question;
use super::replays::card::Fitness;
use super::{App, Screen, panel, screens};
use crate::mode::{self, Lab, Showing};
use crate::pages::Notes;
use crate::sim::{Level, Run};
use crate::ui::{MenuInput, Reaction};
use crate::view::{Canvas, Letterbox, MenuSound, SOUNDS_FILE, Speakers};
use fyrox::core::log::Log;
use fyrox::event::WindowEvent;
use fyrox::plugin::error::{GameError, GameResult};
use rules::input::{Button, Switch, Switches};
use rules::launch::Opening;
use rules::replay::Shelf;
use rules::seating::Seating;

pub const TITLE_SCENE: &str = "data/scenes/title.rgs";

impl App<'_, '_, '_> {
    pub(super) fn open(&mut self) -> GameResult {
        self.install_speakers()?;
        self.services.options.write_if_missing();
        if let Some(notice) = self.services.launch.notice.take() {
            self.warn(notice);
        }
        for level in self.services.store.save().levels.unseen() {
            self.services.store.enter(level);
        }
        self.follow_pads()?;
        match self.services.launch.opening.clone() {
            Opening::Title => self.go_home(),
            Opening::Level(file) => self.enter_level(file),
            Opening::Replay(replay) => match self.take_up_card(replay, None) {
                Fitness::Current => self.watch_card(),
                _ => self.show_card(),
            },
            Opening::Race(replay) => match self.take_up_card(replay, None) {
                Fitness::NoLevel => self.show_card(),
                _ => self.race_card(),
            },
            Opening::Unsaved(changes) => {
                (changes.into_iter()).for_each(|change| self.services.store.change(change));
                self.go_home()?;
                self.quit();
                Ok(())
            }
        }
    }

    pub(super) fn install_speakers(&mut self) -> GameResult {
        let mut speakers = self.services.assets.whole_scene(SOUNDS_FILE.as_ref())?;
        Canvas::hang_on(&mut speakers);
        Speakers(&mut speakers.graph).wire_up();
        if self.context.scenes.is_valid_handle(self.state.speakers) {
            self.context.scenes.remove(self.state.speakers);
        }
        self.state.speakers = self.context.scenes.add(speakers);
        Ok(())
    }

    pub(super) fn resume_after_reload(&mut self) -> GameResult {
        self.services
            .toast
            .push(Tone::Aside, "Scripts reloaded.".into());
        if !self.context.scenes.is_valid_handle(self.state.speakers) {
            // The reload changed the game's own state too much to keep it.
            self.context.scenes.clear();
            return self.open();
        }
        if let Some(session) = &self.state.session {
            let level = Level::load(&self.services.assets, &session.source);
            self.services.level = level.ok().map(Into::into);
        }
        if let Ok(run) = Run::of_mut(
            &mut self
                .context
                .scenes
                .try_get_mut(self.state.stage.scene)?
                .graph,
        ) {
            run.mark_tuned();
            run.perks = self.state.perks.clone();
            Log::info(format!(
                "Reloaded on tick {} with the hero at {:.3}, {:.3}",
                run.tick(),
                run.focus().x,
                run.focus().y
            ));
        }
        self.renew_perks()
    }

    /// Fails if the title's own files are broken.
    pub(super) fn show_problem(&mut self, problem: String) -> GameResult {
        self.speakers()?;
        panel(
            &mut self.services.panels,
            &self.services.assets,
            screens::PROBLEM,
        )?;
        if matches!(self.state.screen, Screen::Problem(_)) {
            return Err(GameError::str(problem));
        }
        // Whatever the run had earned by now is kept, if that still works.
        Log::verify(self.end_run());
        self.show_backdrop(Screen::Problem(problem))
    }

    fn go_home(&mut self) -> GameResult {
        self.end_run()?;
        self.state.entered = None;
        (self.state.card, self.state.race) = (None, None);
        self.state.notes = Notes::default();
        self.state.seating = Seating::default();
        // Otherwise every mode that has been visited would stay in memory.
        self.services
            .panels
            .retain(|&file, _| file == screens::TITLE);
        self.services.showing.clear();
        (self.services.level, self.services.level_list) = (None, None);
        self.show_backdrop(Screen::Title)
    }

    pub(super) fn show_backdrop(&mut self, screen: Screen) -> GameResult {
        (self.state.chosen, self.state.lent_perk) = (None, None);
        self.services.news.lock().holds_prefabs = false;
        if self.state.session.take().is_some() || self.state.stage.scene.is_none() {
            self.put_on_stage(self.services.assets.whole_scene(TITLE_SCENE.as_ref())?);
        }
        self.show(screen);
        Ok(())
    }

    pub(super) fn on_window_event(&mut self, event: &WindowEvent) -> GameResult {
        self.watch_window(event);
        if let WindowEvent::KeyboardInput { event, .. } = event
            && self.type_in_form(event)
        {
            return Ok(());
        }
        let Some(size) = self.window_size() else {
            return Ok(());
        };
        let letterbox = Letterbox::in_window(size);
        let situation = Situation {
            options: self.services.options.options(),
            attention: self.attention(),
        };
        self.state
            .controls
            .on_event(event, letterbox, situation)
            .map_or(Ok(()), |press| self.on_press(press))
    }

    pub(super) fn obey(&mut self, command: Command) -> GameResult {
        let is_over = self
            .state
            .session
            .as_ref()
            .is_some_and(|session| session.is_over());
        match (&self.state.screen, command) {
            (_, Command::FullScreen) => (self.services.options).change(|it| it.full_screen ^= true),
            (Screen::Playing, Command::Escape) if is_over => self.show_results(),
            (Screen::Playing, Command::Back) => {}
            (_, Command::Back) => return self.obey(Command::Escape),
            (Screen::Page { .. }, Command::Escape) => return self.press("Home"),
            (Screen::Playing, Command::Escape | Command::Pause | Command::LostFocus)
                if !is_over =>
            {
                self.play(MenuSound::Pause);
                self.show(Screen::Paused);
            }
            (Screen::Stall, Command::Escape) => return self.press("Back"),
            (Screen::Stall, Command::Retry) => return self.press("Retry"),
            (Screen::Paused, Command::Escape | Command::Pause) => return self.press("Resume"),
            (
                Screen::Levels(_)
                | Screen::Intro
                | Screen::Results
                | Screen::Watched
                | Screen::Replays(_)
                | Screen::Standings
                | Screen::Connect
                | Screen::Shared
                | Screen::Options(_)
                | Screen::Asking(_)
                | Screen::Problem(_),
                Command::Escape,
            ) => return self.press("Home"),
            (Screen::Playing | Screen::Results | Screen::Watched, Command::Retry) if is_over => {
                return self.press("Retry");
            }
            // Each seat has keys of its own, and the letters may be among them.
            (Screen::Playing | Screen::Paused, Command::Retry | Command::ToggleLab)
                if self.has_seats() => {}
            (Screen::Playing, Command::Retry) => self.state.controls.tap(Button::Restart),
            (Screen::Playing | Screen::Paused, Command::ToggleLab) if self.has_lab() => {
                return self.press("Lab");
            }
            (Screen::Playing, Command::Flip(switch)) => self.flip(switch),
            // While playing, the keys belong to the hero and only the mouse works the lab.
            (
                Screen::Playing,
                Command::Menu(MenuInput::Move(_) | MenuInput::Cycle | MenuInput::Confirm),
            ) => {}
            (_, Command::Menu(input)) => return self.work_menu(input),
            _ => {}
        }
        Ok(())
    }

    fn work_menu(&mut self, input: MenuInput) -> GameResult {
        // A key may come before the first frame of a new screen, or straight after a purchase.
        let Some(file) = self.fill_screen()? else {
            return Ok(());
        };
        if self.adjust_option(input) {
            return Ok(());
        }
        match self.state.menu.react(&self.services.panels[file], input) {
            Some(Reaction::Moved) => {
                Log::info(format!(
                    "Focus: {}",
                    self.state.menu.chosen().unwrap_or_default()
                ));
                self.play(MenuSound::Move);
            }
            Some(Reaction::Denied) => self.play(MenuSound::Denied),
            // A click on a field only puts the caret there.
            Some(Reaction::Pressed(button))
                if matches!(input, MenuInput::Click(_)) && self.state.form.put_caret(&button) => {}
            Some(Reaction::Pressed(button)) => self.press(&button)?,
            None => {}
        }
        Ok(())
    }

    fn press(&mut self, button: &str) -> GameResult {
        Log::info(format!("Pressed: {button}"));
        self.play(MenuSound::Press);
        match self.state.screen {
            Screen::Standings => return self.press_standings(button),
            Screen::Connect => {
                self.press_form(button);
                return Ok(());
            }
            Screen::Options(page) => return self.press_options(page, button),
            Screen::Asking(question) => return self.answer(question, button),
            Screen::Shared if button != "Home" => return self.press_shared(button),
            _ if button == "Options" => {
                self.show(Screen::Options(OptionsPage::Main));
                return Ok(());
            }
            _ => {}
        }
        if self.press_card(button)? || self.press_page(button)? || self.press_stall(button)? {
            return Ok(());
        }
        match button {
            "Quit" => self.quit(),
            "StartOver" => self.ask(Question::StartOver),
            "Home" => self.go_home()?,
            "Play" | "Resume" => self.show(Screen::Playing),
            "Restart" => {
                self.show(Screen::Playing);
                self.state.controls.tap(Button::Restart);
            }
            "EndRun" => {
                self.end_run()?;
                self.show_results();
            }
            "Lab" => self.toggle_lab(),
            "Switch1" => self.flip(Switch::First),
            "Switch2" => self.flip(Switch::Second),
            "Retry" => {
                self.end_run()?;
                if let Some(session) = &self.state.session {
                    self.start_run(session.source.clone(), session.pilot.clone())?;
                }
            }
            "Next" => {
                if let Some(file) = self
                    .state
                    .session
                    .as_ref()
                    .and_then(|session| session.next_level.clone())
                {
                    self.enter_level(file)?;
                }
            }
            _ => self.press_own(button)?,
        }
        Ok(())
    }

    /// Buttons whose meaning depends on the screen.
    fn press_own(&mut self, button: &str) -> GameResult {
        match (&self.state.screen, &self.state.session) {
            (Screen::Title, _) if button == "Replays" => self.open_shelf(Shelf::Latest),
            (Screen::Title, _) if button == "Shared" => self.open_shared(),
            (Screen::Replays(_), _) => self.press_replay_list(button)?,
            (Screen::Title, _) => {
                if let Some(mode) = mode::named(&button.to_lowercase()) {
                    if let Some(pages) = mode.pages() {
                        return self.open_front(mode, pages);
                    }
                    if let [only] = &mode::level_files(mode)[..] {
                        return self.enter_level(only.clone());
                    }
                    self.services.level_list = Some(LevelList::read(&self.services.assets, mode));
                    self.show(Screen::Levels(mode.name().into()));
                }
            }
            (Screen::Levels(_), _) => {
                if let Some(file) = self
                    .services
                    .level_list
                    .as_mut()
                    .and_then(|list| list.press(button))
                {
                    self.enter_level(file)?;
                }
            }
            (Screen::Intro | Screen::Results, Some(session)) => {
                let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
                let showing = Showing {
                    graph,
                    run: Run::of(graph)?,
                    save: self.services.store.save(),
                    level: &session.key,
                };
                if let Some(change) = session.mode()?.purchase(button, &showing) {
                    self.services.store.change(change);
                    self.play(MenuSound::Buy);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn has_lab(&self) -> bool {
        let session = self.state.session.as_ref().filter(|it| !it.is_watched());
        session.is_some_and(|it| it.mode().is_ok_and(|mode| mode.screens().lab.is_some()))
    }

    /// Closing the lab also turns its switches off.
    fn toggle_lab(&mut self) {
        let Some(session) = &mut self.state.session else {
            return;
        };
        session.lab = if session.lab == Lab::Open {
            Lab::Closed
        } else {
            Lab::Open
        };
        session.switches = Switches::default();
        if self.state.screen == Screen::Paused {
            self.show(Screen::Playing);
        }
    }

    fn flip(&mut self, switch: Switch) {
        if let Some(session) = self
            .state
            .session
            .as_mut()
            .filter(|session| session.lab == Lab::Open)
        {
            session.switches = session.switches.flipped(switch);
            self.play(MenuSound::Press);
        }
    }
}
