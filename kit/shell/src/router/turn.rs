//! Each call from the engine: doing what can be done now, and dealing with what goes wrong.

use super::agenda::{Agenda, Job};
use super::parts::{Memory, Outside, Parts};
use super::{frame, input, requests};
use crate::browser::{Tidings, browser};
use crate::lineup::Lineup;
use crate::menus::problem;
use crate::platform;
use crate::request::{Answer, ForPlayers, ForRun, Halt, Request};
use crate::screen::{Question, Screen};
use fyrox::core::log::Log;
use fyrox::event::WindowEvent;
use fyrox::plugin::{PluginContext, error::GameError};
use rules::leaderboard::Line;
use rules::seating::PadEvent;
use sim::Run;
use sim::panics::{self, Panic};
use std::any::TypeId;

pub struct Router {
    parts: Parts,
    agenda: Agenda,
    /// Whether the agenda's first request has been tried, and needs files that had not come.
    is_waiting: bool,
    /// Whether the problem screen is on its way.
    is_failing: bool,
}

impl Router {
    /// `plugin` is the type of the plugin that it works for.
    pub fn new(
        lineup: Lineup,
        outside: Outside,
        memory: Memory,
        line: Option<Line>,
        plugin: TypeId,
        context: &PluginContext,
    ) -> Self {
        let mut parts = Parts::new(lineup, outside, memory, plugin, context);
        parts.post.line = line;
        Self {
            parts,
            agenda: Agenda::default(),
            is_waiting: false,
            is_failing: false,
        }
    }

    pub fn memory(&self) -> Memory {
        self.parts.memory()
    }

    pub fn open(&mut self, context: &mut PluginContext) {
        self.turn(context, |_, _| {
            Ok(vec![Request::InstallSpeakers, Request::Open])
        });
    }

    pub fn resume(&mut self, context: &mut PluginContext) {
        self.turn(context, |_, _| Ok(vec![Request::Resume]));
    }

    /// At each of the engine's events, before anything else.
    pub fn wake(&mut self, context: &mut PluginContext) {
        self.parts.frames.give_back(context.graphics_context);
    }

    pub fn on_window_event(&mut self, context: &mut PluginContext, event: &WindowEvent) {
        let Parts {
            window,
            profile,
            frames,
            ..
        } = &mut self.parts;
        if window.watch(event, context.graphics_context, &mut profile.options_file) {
            frames.stir();
        }
        match (browser(), event) {
            (Some(browser), WindowEvent::Occluded(true)) => {
                browser.hand_over_if_ended(&self.parts.at_stake(context.scenes));
            }
            // The player may be back from another tab.
            (Some(_), WindowEvent::Focused(true)) => self.parts.profile.store.catch_up(),
            _ => {}
        }
        if input::is_input(event) {
            self.agenda.add([Job::Event(event.clone())]);
            self.work(context);
        }
    }

    pub fn update(&mut self, context: &mut PluginContext) {
        self.take_in_pads();
        self.take_in_tidings();
        self.work(context);
        let is_waiting = self.is_waiting;
        self.turn(context, |parts, context| {
            frame::begin_tick(parts, context, is_waiting)
        });
    }

    pub fn post_update(&mut self, context: &mut PluginContext) {
        self.turn(context, |parts, context| {
            frame::end_tick(parts, context.scenes)
        });
    }

    pub fn draw(&mut self, context: &mut PluginContext) {
        self.turn(context, frame::begin_frame);
        let is_waiting = self.is_waiting;
        self.turn(context, |parts, context| {
            frame::draw(parts, context, is_waiting)?;
            Ok(Vec::new())
        });
        if !(self.is_waiting || self.parts.lacks_panels || self.parts.assets.is_loading()) {
            self.parts.assets.let_go();
        }
    }

    /// However the program is ended. Cmd+Q on macOS sends no request to close the window.
    pub fn close(&mut self, context: &mut PluginContext) {
        self.agenda.keep_only_savings();
        self.agenda.add([Job::Request(Request::END_RUN)]);
        while !self.agenda.is_empty() {
            self.is_waiting = false;
            self.work(context);
            // There is no later for whatever waits.
            self.agenda.take_next();
        }
        let Parts {
            director,
            profile,
            screens,
            outside,
            may_exit,
            ..
        } = &mut self.parts;
        director.playtester.close();
        // Closing the question's own window is an answer.
        let has_answered = *may_exit || screens.place.screen == Screen::Asking(Question::Quit);
        if let Some(browser) = browser() {
            (profile.store.unsaved().into_iter()).for_each(|it| browser.hand_over(it));
            profile.store.forget_unsaved();
        } else if profile.has_unsaved()
            && !has_answered
            && let Some(program) = &outside.launch.program
        {
            profile.hand_over_unsaved(program);
        }
    }

    fn take_in_pads(&mut self) {
        let events = std::mem::take(&mut *self.parts.outside.pads.lock());
        (self.agenda).add(events.into_iter().map(|(pad, event)| Job::Pad(pad, event)));
    }

    fn take_in_tidings(&mut self) {
        for tidings in browser().into_iter().flat_map(|it| it.take_tidings()) {
            match tidings {
                Tidings::File(file) => self.agenda.add([Job::Request(Request::TakeIn(file))]),
                Tidings::Handheld => _ = self.parts.players.controls.pick_up_touch(),
                Tidings::Pad(pad, event) => self.agenda.add([Job::Pad(pad, event)]),
                // Not by the agenda, which may be waiting when this tab is closed in its turn.
                Tidings::Unsaved(changes) => {
                    (changes.into_iter()).for_each(|it| self.parts.profile.store.change(it));
                }
                Tidings::Trouble(text) => self.parts.notices.warn(text),
            }
        }
    }

    /// Runs `step`, and then what it asks for, once all that was asked for earlier is done.
    fn turn(
        &mut self,
        context: &mut PluginContext,
        step: impl FnOnce(&mut Parts, &mut PluginContext) -> Answer,
    ) {
        match panics::catch(|| step(&mut self.parts, context)) {
            Ok(Ok(requests)) => self.agenda.add(requests.into_iter().map(Job::Request)),
            Ok(Err(Halt::Loading)) => {}
            // The same may well fail in each frame until the problem is on show.
            Ok(Err(Halt::Failed(_))) if self.is_failing => {}
            Ok(Err(Halt::Failed(error))) => self.fail(context, &error),
            Err(panic) => self.interrupt(context, &panic),
        }
        self.work(context);
        if let Some(panic) = panics::take_shielded() {
            self.interrupt(context, &panic);
            self.work(context);
        }
    }

    /// Goes through the agenda as far as the files that have come allow.
    fn work(&mut self, context: &mut PluginContext) {
        if self.is_waiting && self.parts.assets.is_loading() {
            return;
        }
        self.is_waiting = false;
        while let Some(job) = self.agenda.take_next() {
            match (panics::catch(|| self.perform(context, &job)), job) {
                (Ok(Ok(requests)), _) => self.agenda.put_first(requests),
                (Ok(Err(Halt::Loading)), Job::Request(request)) => {
                    self.agenda.put_first(vec![request]);
                    self.is_waiting = true;
                    return;
                }
                (Ok(Err(Halt::Loading)), _) => unreachable!("a press only asks for things"),
                (Ok(Err(Halt::Failed(error))), job) if self.is_failing => {
                    Log::err(error.kind.to_string());
                    // Whatever the run had earned by now is kept, if that still works.
                    if let Job::Request(Request::Problem(_) | Request::Run(ForRun::Backdrop)) = job
                    {
                        platform::give_up(&error.kind.to_string());
                    }
                }
                (Ok(Err(Halt::Failed(error))), _) => self.fail(context, &error),
                (Err(panic), _) => self.interrupt(context, &panic),
            }
        }
    }

    fn perform(&mut self, context: &mut PluginContext, job: &Job) -> Answer {
        let request = match job {
            Job::Request(request) => request,
            Job::Event(event) => return input::on_event(&mut self.parts, context, event),
            &Job::Pad(pad, event) => {
                return input::on_pad(&mut self.parts, context.scenes, pad, event);
            }
        };
        self.is_failing &= !matches!(request, Request::Show(_));
        if let Request::Open = request {
            // The pads that are there from the start may have seats in the first run.
            self.take_in_pads();
            for pad in self.agenda.take_first_connections() {
                input::on_pad(&mut self.parts, context.scenes, pad, PadEvent::Connected)?;
            }
        }
        requests::perform(&mut self.parts, context, request)
    }

    /// Puts an error before the player instead of only in the log.
    fn fail(&mut self, context: &mut PluginContext, error: &GameError) {
        let problem = error.kind.to_string();
        Log::err(&problem);
        eprintln!("keepsake: {problem}");
        let is_hopeless = matches!(self.parts.screens.place.screen, Screen::Problem(_))
            || !self.parts.sound.is_installed(context.scenes);
        if is_hopeless {
            platform::give_up(&problem);
        }
        self.stop(context, vec![Request::Problem(problem)]);
        self.is_failing = true;
    }

    /// Holds everything where it stands, until the script is mended.
    fn interrupt(&mut self, context: &mut PluginContext, panic: &Panic) {
        let screen = &self.parts.screens.place.screen;
        let next = problem::of_panic(panic, screen);
        if next == *screen {
            return;
        }
        Log::err(format!("Panicked: {panic}"));
        let graph = self.parts.director.play.stage.graph_mut(context.scenes);
        graph
            .and_then(Run::of_mut)
            .into_iter()
            .for_each(Run::mark_tuned);
        self.stop(
            context,
            vec![Request::Show(next), Request::Players(ForPlayers::AwaitLull)],
        );
    }

    fn stop(&mut self, context: &mut PluginContext, instead: Vec<Request>) {
        self.parts
            .director
            .play
            .stage
            .set_stepping(context.scenes, false);
        self.agenda.call_off();
        self.agenda.put_first(instead);
        (self.is_waiting, self.parts.lacks_panels) = (false, false);
    }
}
