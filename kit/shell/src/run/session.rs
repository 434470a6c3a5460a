//! One run in the window, from its first tick to its results.

use crate::lineup::Lineup;
use crate::presented::{Keeper, Presented};
use crate::request::{ForScreens, Request};
use crate::screen::Screen;
use crate::showing::{Lab, Showing};
use fyrox::core::log::Log;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::graph::Graph;
use rules::input::{Input, Switch, Switches};
use rules::level::LevelKey;
use rules::pack::Inside;
use rules::replay::{Author, MAX_TICKS, Replay, Tape};
use rules::run::{Outcome, RunResult};
use rules::save::{Change, Save};
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::mode::level_files;
use sim::problem::FileProblem;
use sim::{Cue, Level, LevelSource, Run};
use std::path::PathBuf;

/// Where the inputs come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pilot {
    Player,
    Replay(Box<Replay>),
}

impl Pilot {
    pub fn replay(&self) -> Option<&Replay> {
        match self {
            Self::Player => None,
            Self::Replay(replay) => Some(replay),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    pub source: LevelSource,
    pub pilot: Pilot,
    pub key: LevelKey,
    pub title: String,
    pub next_level: Option<PathBuf>,
    pub lab: Lab,
    switches: Switches,
    mode: String,
    tape: Tape,
    /// The tick on which the results are due, once the run is over.
    results_tick: Option<u32>,
}

impl Session {
    /// The lab stays as it was in the `earlier` one.
    pub fn new(level: &Level, source: LevelSource, pilot: Pilot, earlier: Option<Self>) -> Self {
        let (lab, switches) = earlier.map(|it| (it.lab, it.switches)).unwrap_or_default();
        let files = match Inside::of(&level.file) {
            Some(pack) => {
                let own = pack.levels().filter(|(_, it)| it.mode == level.mode.name());
                own.map(|(file, _)| file).collect()
            }
            None => level_files(level.mode),
        };
        Self {
            key: level.key.clone(),
            next_level: (files.into_iter().skip_while(|file| *file != level.file)).nth(1),
            mode: level.mode.name().into(),
            title: level.card.title.clone(),
            source,
            pilot,
            lab,
            switches,
            tape: Tape::default(),
            results_tick: None,
        }
    }

    pub fn mode(&self, lineup: Lineup) -> Result<&'static dyn Presented, GameError> {
        (lineup.named(&self.mode))
            .ok_or_else(|| GameError::str(format!("there is no mode called {}", self.mode)))
    }

    pub fn on<'a>(&'a self, lineup: Lineup, graph: &'a Graph) -> Result<Current<'a>, GameError> {
        Ok(Current {
            session: self,
            mode: self.mode(lineup)?,
            graph,
            run: Run::of(graph)?,
        })
    }

    pub fn is_over(&self) -> bool {
        self.results_tick.is_some()
    }

    pub fn is_watched(&self) -> bool {
        self.pilot.replay().is_some()
    }

    /// Closing the lab also turns its switches off.
    pub fn toggle_lab(&mut self) {
        self.lab = if self.lab == Lab::Open {
            Lab::Closed
        } else {
            Lab::Open
        };
        self.switches = Switches::default();
    }

    /// Gives whether the lab is open, and so has the switch.
    pub fn flip(&mut self, switch: Switch) -> bool {
        if self.lab == Lab::Open {
            self.switches = self.switches.flipped(switch);
        }
        self.lab == Lab::Open
    }

    /// Begins a tick, with the player's `keys` or with the replay's.
    pub fn feed(&mut self, lineup: Lineup, graph: &mut Graph, keys: Input) -> GameResult {
        let (tick, is_over) = Run::of(graph).map(|run| (run.tick(), run.is_over()))?;
        let input = match &self.pilot {
            Pilot::Player => Some(Input {
                switches: self.switches,
                ..keys
            }),
            Pilot::Replay(replay) => replay.inputs.at(tick),
        };
        match input {
            Some(input) if !is_over => self.tape.push(input),
            _ => sim::abandon(graph, self.mode(lineup)?)?,
        }
        sim::begin_tick(graph, input.unwrap_or_default())
    }

    pub fn end_tick(&self, lineup: Lineup, graph: &mut Graph) -> GameResult {
        let blame = |error: GameError| FileProblem::new(self.source.file(), error.kind).into();
        sim::end_tick(graph, self.mode(lineup)?).map_err(blame)
    }

    /// After each update: the effects that it has cued, and what to tell and to save.
    pub fn harvest(
        &self,
        lineup: Lineup,
        graph: &mut Graph,
        save: &Save,
    ) -> Result<(Vec<Cue>, Vec<Request>), GameError> {
        let mode = self.mode(lineup)?;
        let (cues, notices) = Run::with(graph, |graph, run| {
            mode.decorate(graph, run, save, &self.key, self.lab)?;
            Ok((run.take_cues(), run.take_notices()))
        })?;
        notices.iter().for_each(Log::info);
        let now = self.on(lineup, graph)?;
        let keeper = (mode.keeper()).filter(|_| !now.run.is_over() && !self.is_watched());
        let milestone = keeper.and_then(|it| it.milestone(&now.showing(save)));
        let notices = notices.into_iter().map(Request::Aside);
        Ok((cues, notices.chain(milestone.map(Request::save)).collect()))
    }

    /// Ends the run where it stands.
    pub fn end(&mut self, lineup: Lineup, graph: &mut Graph) -> Result<RunResult, GameError> {
        let mode = self.mode(lineup)?;
        sim::abandon(graph, mode)?;
        let delay = ticks_in(mode.results_delay(graph)?);
        self.results_tick = Some(Run::of(graph)?.tick().saturating_add(delay));
        sim::result(graph, mode)
    }
}

/// The run on stage, to look at.
#[derive(Clone, Copy)]
pub struct Current<'a> {
    pub session: &'a Session,
    pub mode: &'static dyn Presented,
    pub graph: &'a Graph,
    pub run: &'a Run,
}

impl<'a> Current<'a> {
    pub fn showing(self, save: &'a Save) -> Showing<'a> {
        Showing {
            graph: self.graph,
            run: self.run,
            save,
            level: &self.session.key,
        }
    }

    pub fn is_watched(self) -> bool {
        self.session.is_watched()
    }

    /// Whether the player has played any of it.
    pub fn counts(self) -> bool {
        !self.is_watched() && self.run.tick() > 0
    }

    /// What stays if it ends now.
    pub fn earnings(self, save: &Save) -> Vec<Change> {
        let (keeper, showing) = (self.mode.keeper(), self.showing(save));
        let changes = |it: &dyn Keeper| [it.keepsake(&showing), it.donation(&showing)];
        let changes = keeper.filter(|_| self.counts()).map(changes);
        changes.into_iter().flatten().flatten().collect()
    }

    /// Its replay, and the ticks of it that have been played.
    pub fn watched(self) -> Option<(&'a Replay, u32)> {
        Some((self.session.pilot.replay()?, self.run.ticks_played()))
    }

    /// Whether it is of a mode in which each player has a seat.
    pub fn has_seats(self) -> bool {
        self.mode.outfitted().seats(self.run.setup()).is_some()
    }

    pub fn has_lab(self) -> bool {
        !self.is_watched() && self.mode.screens().lab.is_some()
    }

    pub fn is_assisted(self) -> bool {
        self.run.is_assisted() || self.session.pilot.replay().is_some_and(Replay::is_assisted)
    }

    /// After a clear the focus is on the next level, if there is one.
    pub fn results(self) -> Vec<Request> {
        if self.is_watched() {
            return Request::show_at(Screen::Watched, "Retry");
        }
        let mut requests = Request::show_at(Screen::Results, "Retry");
        if (self.mode.standing(self.graph)).is_ok_and(|it| it.outcome == Some(Outcome::Cleared)) {
            requests.push(Request::Screens(ForScreens::FocusIfShown("Next")));
        }
        requests
    }

    pub fn are_results_due(self) -> bool {
        (self.session.results_tick).is_some_and(|due| self.run.tick() >= due)
    }

    /// The run so far, unless it is one that leaves no replay.
    pub fn replay(self, level: Option<&Level>) -> Result<Option<Replay>, GameError> {
        let run = self.run;
        let is_fit = !run.is_tuned() && !run.used_lab() && run.ticks_played() <= MAX_TICKS;
        (level.filter(|_| is_fit))
            .map(|level| level.replay_of(self.graph, self.session.tape.clone(), Author::Player))
            .transpose()
    }
}
