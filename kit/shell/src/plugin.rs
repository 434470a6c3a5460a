//! Where the engine calls in.

use crate::browser::browser;
use crate::host::{SharedBuildStatus, SharedFileNews, SharedPadEvents, SharedTouches};
use crate::lineup::Lineup;
use crate::router::{Memory, Outside, Router};
use crate::shield::shield_scripts;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::event::{Event, WindowEvent};
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult};
use rules::launch::Launch;
use rules::leaderboard::Line;
use sim::kept::Kept;
use sim::panics;
use std::any::TypeId;
use std::fmt;

/// The plugin.
#[derive(Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Game {
    lineup: Lineup,
    /// `None` with no window.
    outside: Option<Outside>,
    line: Option<Line>,
    touches: SharedTouches,
    /// Only on its way from one build's router to the next.
    memory: Kept<Memory>,
    router: Option<Router>,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Game")
    }
}

impl Visit for Game {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if let Some(router) = &self.router {
            *self.memory = router.memory();
        }
        self.memory
            .visit("State", &mut *visitor.enter_region(name)?)
    }
}

impl Game {
    /// It only registers the scripts, which is all that the editor and headless runs need.
    pub fn without_window(lineup: Lineup) -> Self {
        Self {
            lineup,
            outside: None,
            line: None,
            touches: SharedTouches::default(),
            memory: Kept::default(),
            router: None,
        }
    }

    /// The plugin that plays in a window.
    pub fn new(
        lineup: Lineup,
        launch: Launch,
        build: SharedBuildStatus,
        news: SharedFileNews,
        pads: SharedPadEvents,
    ) -> Self {
        let outside = Outside {
            launch: launch.into(),
            build,
            news,
            pads,
        };
        Self {
            outside: Some(outside),
            ..Self::without_window(lineup)
        }
    }

    /// Without one, the leaderboard is always local.
    #[must_use]
    pub fn with_courier(mut self, line: Line) -> Self {
        self.line = Some(line);
        self
    }

    /// For tests on a machine with no touch screen.
    #[must_use]
    pub fn with_touches(mut self, touches: SharedTouches) -> Self {
        self.touches = touches;
        self
    }

    /// For scripts that are being tuned: one that panics pauses the run until the next good save.
    #[must_use]
    pub fn surviving_panics(self) -> Self {
        if self.outside.is_some() {
            panics::survive();
        }
        self
    }

    fn route(
        &mut self,
        context: &mut PluginContext,
        call: impl FnOnce(&mut Router, &mut PluginContext),
    ) -> GameResult {
        if let Some(outside) = &self.outside {
            let router = self.router.get_or_insert_with(|| {
                let (memory, line) = (std::mem::take(&mut *self.memory), self.line.take());
                Router::new(
                    self.lineup,
                    outside.clone(),
                    memory,
                    line,
                    TypeId::of::<Self>(),
                    context,
                )
            });
            call(router, context);
        }
        Ok(())
    }
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.lineup.roster.register(self, &context);
        if panics::are_survived() {
            shield_scripts(
                &context.serialization_context.script_constructors,
                self.assembly_name(),
            );
        }
        Ok(())
    }

    fn init(&mut self, _scene: Option<&str>, mut context: PluginContext) -> GameResult {
        self.route(&mut context, Router::open)
    }

    fn on_loaded(&mut self, mut context: PluginContext) -> GameResult {
        self.route(&mut context, Router::resume)
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        self.route(&mut context, |router, context| {
            router.wake(context);
            match event {
                Event::WindowEvent { event, .. } => router.on_window_event(context, event),
                Event::LoopExiting => router.close(context),
                // A page that is left may be frozen and not ended. It starts afresh if it comes back.
                Event::Suspended if browser().is_some() => router.close(context),
                _ => {}
            }
        })
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if (self.outside.as_ref()).is_some_and(|it| it.news.lock().is_reload_due) {
            (context.scenes.iter_mut()).for_each(|scene| sim::keep_awake(&mut scene.graph));
        }
        let touches = std::mem::take(&mut *self.touches.lock());
        self.route(context, |router, context| {
            for touch in touches {
                router.on_window_event(context, &WindowEvent::Touch(touch));
            }
            router.update(context);
        })
    }

    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        self.route(context, Router::post_update)
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        self.route(&mut context, Router::draw)
    }
}
