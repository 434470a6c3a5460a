//! One run in the window, from its first tick to its results.

use crate::app::input::lull::Lull;
use crate::app::menus::toast::Tone;
use crate::app::{App, Screen};
use crate::assets::FileProblem;
use crate::mode::{self, Lab, Mode, Showing};
use crate::sim::{self, Level, LevelSource, Run};
use crate::ui::Menu;
use crate::view::spawn_effect;
use fyrox::core::log::Log;
use fyrox::plugin::error::{GameError, GameResult};
use rules::input::{Input, Switches};
use rules::level::{LevelKey, Mark};
use rules::playtest::from_the_beginning;
use rules::replay::{Author, MAX_TICKS, Replay, Tape};
use rules::run::Outcome;
use rules::seating::Seating;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Where the inputs come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pilot {
    Player,
    Replay(Box<Replay>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    pub source: LevelSource,
    pub pilot: Pilot,
    pub key: LevelKey,
    pub title: String,
    pub next_level: Option<PathBuf>,
    pub lab: Lab,
    pub switches: Switches,
    mode: String,
    tape: Tape,
    /// The tick on which the results are due, once the run is over.
    results_tick: Option<u32>,
}

impl Session {
    pub fn mode(&self) -> Result<&'static dyn Mode, GameError> {
        mode::named(&self.mode)
            .ok_or_else(|| GameError::str(format!("there is no mode called {}", self.mode)))
    }

    pub fn is_over(&self) -> bool {
        self.results_tick.is_some()
    }

    pub fn is_watched(&self) -> bool {
        matches!(self.pilot, Pilot::Replay(_))
    }
}

impl App<'_, '_, '_> {
    /// Starts a player's run, by way of its mode's intro if it has one.
    pub fn enter_level(&mut self, file: PathBuf) -> GameResult {
        self.state.entered = Some(file.clone());
        let skips_intro = self.start_place(&file, &Pilot::Player).is_some();
        self.start_run(LevelSource::File(file), Pilot::Player)?;
        if !skips_intro
            && self.state.session.as_ref().is_some_and(|session| {
                session
                    .mode()
                    .is_ok_and(|mode| mode.screens().intro.is_some())
            })
        {
            self.show(Screen::Intro);
            self.state.menu = Menu::focused_on("Play");
        }
        Ok(())
    }

    /// A player's retry shows what the designer has just saved, even if nothing watches the files.
    pub fn start_run(&mut self, source: LevelSource, pilot: Pilot) -> GameResult {
        let is_watched = matches!(pilot, Pilot::Replay(_));
        self.services
            .level
            .take_if(|held| held.level.file != source.file());
        if !is_watched {
            self.renew_level(&source);
        }
        let mut held = match self.services.level.take() {
            Some(held) => held,
            None => Level::load(&self.services.assets, &source)?.into(),
        };
        if let LevelSource::File(file) = &source {
            let (store, mark) = (&mut self.services.store, Mark::of_file(file));
            held.level.key = match is_watched {
                true => store.save().levels.key_of(&mark),
                false => store.enter(mark),
            };
        }
        let level = &held.level;
        let mut setup = match &pilot {
            Pilot::Player => self.state.chosen.clone().unwrap_or_else(|| {
                (self.services.launch).setup(self.services.store.save(), &level.key)
            }),
            Pilot::Replay(replay) => replay.setup.clone(),
        };
        if is_watched {
            self.state.seating = Seating::default();
        } else {
            setup = self.line_up_race(level, setup);
            self.seat_players(level.mode.seats(&setup));
        }
        if self.is_playtest(&level.file, &pilot) {
            setup = from_the_beginning(setup);
        }
        let mut scene = match self.start_place(&level.file, &pilot) {
            Some(place) => level.start_at(setup, place)?,
            None => level.start(setup)?,
        };
        if !is_watched {
            let (library, setup) = (self.library(), Run::of(&scene.graph)?.setup());
            self.services.referee.review(&library, level, setup);
            let perks = (self.services.launch.perks.iter()).chain(&self.state.lent_perk);
            super::perks::grant(
                level.mode,
                &mut scene.graph,
                &Vec::from_iter(perks.cloned()),
            )?;
        }
        self.put_on_stage(scene);
        let (lab, switches) = self
            .state
            .session
            .take()
            .map(|old| (old.lab, old.switches))
            .unwrap_or_default();
        self.state.session = Some(Session {
            key: level.key.clone(),
            next_level: mode::level_files(level.mode)
                .into_iter()
                .skip_while(|file| *file != level.file)
                .nth(1),
            mode: level.mode.name().into(),
            title: level.card.title.clone(),
            source,
            pilot,
            lab,
            switches,
            tape: Tape::default(),
            results_tick: None,
        });
        Log::info(format!("Level: {}", level.file.display()));
        self.services.level = Some(held);
        self.services.news.lock().holds_prefabs = is_watched;
        self.show(Screen::Playing);
        self.tell_pages(|pages, desk| pages.begin(desk))
    }

    pub fn feed_run(&mut self) -> GameResult {
        let keys = self.take_input();
        let keys = match self.board() {
            Some(board) => self.await_move(board)?,
            None => Some(keys),
        };
        self.state.stage.is_waiting = keys.is_none();
        let Some(keys) = keys else {
            return Ok(());
        };
        let Some(session) = &mut self.state.session else {
            return Ok(());
        };
        let graph = &mut self
            .context
            .scenes
            .try_get_mut(self.state.stage.scene)?
            .graph;
        let (tick, is_over) = Run::of(graph).map(|run| (run.tick(), run.is_over()))?;
        let input = match &session.pilot {
            Pilot::Player => Some(Input {
                switches: session.switches,
                ..keys
            }),
            Pilot::Replay(replay) => replay.inputs.at(tick),
        };
        match input {
            Some(input) if !is_over => session.tape.push(input),
            _ => sim::abandon(graph, session.mode()?)?,
        }
        sim::begin_tick(graph, input.unwrap_or_default())
    }

    pub fn follow_run(&mut self) -> GameResult {
        let Some(session) = &self.state.session else {
            return Ok(());
        };
        let is_seeking = self.is_seeking();
        let (mode, save) = (session.mode()?, self.services.store.save());
        let graph = &mut self
            .context
            .scenes
            .try_get_mut(self.state.stage.scene)?
            .graph;
        let is_waiting = self.state.stage.is_waiting;
        if !is_waiting {
            sim::end_tick(graph, mode)
                .map_err(|error| FileProblem::new(session.source.file(), error.kind))?;
        }
        let (cues, hero, tick, is_over) = Run::with(graph, |graph, run| {
            mode.decorate(graph, run, save, &session.key, session.lab)?;
            Ok((run.take_cues(), run.focus(), run.tick(), run.is_over()))
        })?;

        for notice in Run::of_mut(graph)?.take_notices() {
            Log::info(&notice);
            self.services.toast.push(Tone::Aside, notice);
        }
        let standing = mode.standing(graph)?;
        let showing = Showing {
            graph,
            run: Run::of(graph)?,
            save,
            level: &session.key,
        };
        if let Some(change) = mode
            .milestone(&showing)
            .filter(|_| !is_over && !session.is_watched())
        {
            self.services.store.change(change);
        }

        let effects = self.context.scenes.try_get_mut(self.state.stage.effects)?;
        for cue in cues.iter().filter(|_| !is_seeking) {
            spawn_effect(
                effects,
                cue,
                hero,
                self.services.options.options(),
                &mut self.services.shake,
                &mut self.services.chance,
            )?;
        }
        if is_waiting {
            return Ok(());
        }
        let results_tick = session.results_tick;
        self.follow_playtest()?;
        self.move_ghosts()?;
        if !is_over {
            self.tell_pages(|pages, desk| pages.follow(desk))?;
        }
        match results_tick {
            None if is_over => self.end_run()?,
            Some(due) if tick >= due && self.state.screen == Screen::Playing => {
                self.show_results();
                // After a death in an action game, a quick retry matters more.
                let is_worth_seeing =
                    standing.outcome == Some(Outcome::Cleared) || mode.board().is_some();
                if is_worth_seeing && !self.is_watching() {
                    self.services.lull = Lull::awaited();
                }
            }
            _ => {}
        }
        self.stop_if_diverged()
    }

    /// The run so far, unless it is one that leaves no replay.
    pub fn replay_so_far(&self) -> Result<Option<Replay>, GameError> {
        let (Some(session), Some(held)) = (&self.state.session, &self.services.level) else {
            return Ok(None);
        };
        let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
        let run = Run::of(graph)?;
        (!run.is_tuned() && !run.used_lab() && run.ticks_played() <= MAX_TICKS)
            .then(|| (held.level).replay_of(graph, session.tape.clone(), Author::Player))
            .transpose()
    }

    /// Ends the run, if it is not over yet, and saves what stays of it. That happens only once.
    pub fn end_run(&mut self) -> GameResult {
        let Some(session) = self
            .state
            .session
            .as_mut()
            .filter(|session| !session.is_over())
        else {
            return Ok(());
        };
        let mode = session.mode()?;
        let graph = &mut self
            .context
            .scenes
            .try_get_mut(self.state.stage.scene)?
            .graph;
        sim::abandon(graph, mode)?;
        let (run, result) = (Run::of(graph)?, sim::result(graph, mode)?);
        session.results_tick = Some(
            run.tick()
                .saturating_add(ticks_in(mode.results_delay(graph)?)),
        );
        let was_played = !session.is_watched() && run.tick() > 0;
        if was_played {
            if let Some(change) = mode.keepsake(&Showing {
                graph,
                run,
                save: self.services.store.save(),
                level: &session.key,
            }) {
                self.services.store.change(change);
            }
            if let Some(replay) = self.replay_so_far()? {
                self.file_run(&replay);
                let library = self.library();
                if let Some(held) = &self.services.level {
                    (self.services.referee).review(&library, &held.level, &replay.setup);
                }
            }
            self.tell_pages(|pages, desk| pages.end(desk))?;
        }
        self.write_report();
        Log::info(format!("Run over: {result}"));
        Ok(())
    }

    pub fn is_watching(&self) -> bool {
        self.state.session.as_ref().is_some_and(Session::is_watched)
    }

    pub fn show_results(&mut self) {
        self.show(if self.is_watching() {
            Screen::Watched
        } else {
            Screen::Results
        });
        self.state.menu = Menu::focused_on("Retry");
    }
}
