//! Where the engine calls in.

use super::{App, Services, SharedFileNews, SharedPadEvents, State};
use crate::kept::Kept;
use fyrox::core::{log::Log, parking_lot::Mutex, reflect::prelude::*, visitor::prelude::*};
use fyrox::event::Event;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult};
use rules::launch::Launch;
use rules::leaderboard::Line;
use std::fmt;
use std::sync::Arc;

/// How the build of the reloadable scripts stands. The program that loads them shares this very
/// value, so restart it after changing this type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum BuildStatus {
    #[default]
    UpToDate,
    Building,
    /// With the first error.
    Failed(String),
}

pub type SharedBuildStatus = Arc<Mutex<BuildStatus>>;

/// The plugin. The default one only registers the scripts, which is all that the editor and
/// headless runs need.
#[derive(Default, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
#[visit(optional)]
pub struct Game {
    state: Kept<State>,
    #[visit(skip)]
    launch: Option<Launch>,
    #[visit(skip)]
    build: SharedBuildStatus,
    #[visit(skip)]
    news: SharedFileNews,
    #[visit(skip)]
    pad_events: SharedPadEvents,
    #[visit(skip)]
    line: Option<Line>,
    #[visit(skip)]
    services: Option<Services>,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.state).finish()
    }
}

impl Game {
    /// The plugin that plays in a window.
    pub fn new(
        launch: Launch,
        build: SharedBuildStatus,
        news: SharedFileNews,
        pad_events: SharedPadEvents,
    ) -> Self {
        Self {
            launch: Some(launch),
            build,
            news,
            pad_events,
            ..Self::default()
        }
    }

    /// Without one, the leaderboard is always local.
    #[must_use]
    pub fn with_courier(mut self, line: Line) -> Self {
        self.line = Some(line);
        self
    }

    /// Runs `work`, and puts any error before the player instead of only in the log.
    fn with_app(
        &mut self,
        context: &mut PluginContext,
        work: impl FnOnce(&mut App) -> GameResult,
    ) -> GameResult {
        let Some(launch) = &self.launch else {
            return Ok(());
        };
        let services = self.services.get_or_insert_with(|| {
            Services::new(
                launch.clone(),
                self.news.clone(),
                self.pad_events.clone(),
                self.state.perks.clone(),
                context,
            )
        });
        if let Some(line) = self.line.take() {
            services.post.line = Some(line);
        }
        let mut app = App {
            state: &mut self.state,
            services,
            context,
        };
        if let Err(error) = work(&mut app) {
            let problem = error.kind.to_string();
            Log::err(&problem);
            eprintln!("keepsake: {problem}");
            if app.show_problem(problem).is_err() {
                // The files that would show the problem are themselves broken.
                std::process::exit(2);
            }
        }
        Ok(())
    }
}

impl App<'_, '_, '_> {
    /// However the program is ended. Cmd+Q on macOS sends no request to close the window.
    fn bank_before_exit(&mut self) -> GameResult {
        let ended = self.end_run();
        self.close_report();
        self.hand_over_unsaved();
        ended
    }
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register(&context);
        Ok(())
    }

    fn init(&mut self, _scene: Option<&str>, mut context: PluginContext) -> GameResult {
        self.with_app(&mut context, |app| app.open())
    }

    fn on_loaded(&mut self, mut context: PluginContext) -> GameResult {
        self.with_app(&mut context, |app| app.resume_after_reload())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        let services = self.services.as_mut();
        if let Some(graphics) = services.and_then(|it| it.held_graphics.take()) {
            *context.graphics_context = graphics;
        }
        match event {
            Event::WindowEvent { event, .. } => {
                self.with_app(&mut context, |app| app.on_window_event(event))
            }
            Event::LoopExiting => self.with_app(&mut context, |app| app.bank_before_exit()),
            _ => Ok(()),
        }
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.with_app(context, |app| {
            app.follow_pads()?;
            app.begin_tick()
        })
    }

    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        self.with_app(context, |app| app.end_tick())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        let build = self.build.lock().clone();
        self.with_app(&mut context, |app| app.draw(build))
    }
}
