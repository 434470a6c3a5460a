//! The window's plugin with no window, under a test's hand.

use fyrox::core::log::{Log, LogMessage};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::executor::Executor;
use fyrox::event::Event;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult};
use shell::Game;
use sim::Run;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, channel};

/// Far more than any test needs.
const MOST_SECONDS: f32 = 60.0;

type Hand = Box<dyn FnMut(&mut Game, &mut PluginContext) -> ControlFlow<()>>;

#[derive(Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Frames(Game, Hand);

impl std::fmt::Debug for Frames {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Visit for Frames {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

pub fn lend<'a>(context: &'a mut PluginContext) -> PluginContext<'a, 'a> {
    PluginContext {
        scenes: context.scenes,
        user_interfaces: context.user_interfaces,
        graphics_context: context.graphics_context,
        lag: context.lag,
        task_pool: context.task_pool,
        ..*context
    }
}

impl Plugin for Frames {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.0.register(context)
    }

    fn init(&mut self, scene: Option<&str>, mut context: PluginContext) -> GameResult {
        _ = self.1(&mut self.0, &mut context);
        self.0.init(scene, context)
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        assert!(context.elapsed_time < MOST_SECONDS, "the test never ends");
        // With no window, the engine leaves these calls out.
        self.0.post_update(context)?;
        self.0.before_rendering(lend(context))?;
        if self.1(&mut self.0, context).is_continue() {
            return self.0.update(context);
        }
        *context.lag = 0.0;
        context.loop_controller.exit();
        self.0.on_os_event(&Event::LoopExiting, lend(context))
    }
}

fn executor() -> Executor {
    let mut executor = Executor::new(None);
    executor.set_resource_hot_reloading_enabled(false);
    executor.set_throttle_threshold(f32::INFINITY);
    host::prepare_with(&executor, host::Access::ReadOnly);
    executor
}

/// `hand` comes before the game opens and after each frame, until it ends the program as Cmd+Q does on macOS.
pub fn play(
    game: Game,
    hand: impl FnMut(&mut Game, &mut PluginContext) -> ControlFlow<()> + 'static,
) {
    let mut executor = executor();
    executor.add_plugin(Frames(game, Box::new(hand)));
    executor.run();
}

pub fn end_if(is_done: bool) -> ControlFlow<()> {
    match is_done {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    }
}

/// Of the run on stage.
pub fn tick(context: &PluginContext) -> Option<u32> {
    let runs = context.scenes.iter().flat_map(|it| Run::of(&it.graph));
    runs.map(Run::tick).max()
}

/// It has other tests' lines too.
pub fn log() -> Receiver<LogMessage> {
    let (sender, lines) = channel();
    Log::add_listener(sender);
    lines
}
