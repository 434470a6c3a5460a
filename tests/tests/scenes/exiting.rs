//! The window's plugin, when the system ends the program without asking to close the window.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::executor::Executor;
use fyrox::event::Event;
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use proving_ground::playground::*;
use rules::launch::{Launch, Opening};
use rules::replay::Replay;
use shell::Game;
use sim::Run;

/// Passes the engine's updates on to the game, and then does what Cmd+Q does on macOS.
#[derive(Debug, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct CommandQ(Game);

impl Visit for CommandQ {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

fn lend<'a>(context: &'a mut PluginContext) -> PluginContext<'a, 'a> {
    PluginContext {
        scenes: context.scenes,
        user_interfaces: context.user_interfaces,
        graphics_context: context.graphics_context,
        lag: context.lag,
        task_pool: context.task_pool,
        ..*context
    }
}

impl Plugin for CommandQ {
    fn init(&mut self, scene: Option<&str>, context: PluginContext) -> GameResult {
        self.0.init(scene, context)
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        // With no window, the engine leaves this call out.
        self.0.post_update(context)?;
        let runs = context.scenes.iter().flat_map(|it| Run::of(&it.graph));
        let ticks = runs.map(Run::tick).max();
        if ticks < Some(5) && context.elapsed_time < 60.0 {
            return self.0.update(context);
        }
        context.loop_controller.exit();
        self.0.on_os_event(&Event::LoopExiting, lend(context))
    }
}

#[test]
fn a_run_is_banked_when_the_event_loop_ends_with_no_warning() {
    let (_project, home) = (engine(), tempfile::tempdir().unwrap());
    let launch = Launch {
        opening: Opening::Level(LEVELS[0].into()),
        home: home.path().into(),
        ..Launch::default()
    };
    let mut executor = Executor::new(None);
    executor.set_resource_hot_reloading_enabled(false);
    host::prepare_with(&executor, host::Access::ReadOnly);
    executor.add_plugin(Game::without_window(game::LINEUP));
    let game = Game::new(
        game::LINEUP,
        launch,
        <_>::default(),
        <_>::default(),
        <_>::default(),
    );
    executor.add_plugin(CommandQ(game));
    executor.run();
    let replay = Replay::read(&home.path().join("replays/last.replay")).unwrap();
    assert_eq!(replay.inputs.inputs().count(), 5);
}
