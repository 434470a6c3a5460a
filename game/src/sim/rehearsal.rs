//! Trying a level out, away from the run that is being played.

use super::{Level, begin_tick, end_tick};
use crate::assets::{FileProblem, guarded};
use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::task::TaskPool;
use fyrox::engine::{ApplicationLoopController, Engine, EngineInitParams};
use rules::tick::TICK_SECONDS;
use std::cell::Cell;
use std::sync::Arc;

/// Plays a level's first tick in an engine of its own. Only then does a script say that it cannot
/// work, as a gate with no plates does.
pub fn rehearse(level: &Level) -> Result<(), FileProblem> {
    let scene = level.start(Default::default())?;
    guarded(&level.file, || {
        let task_pool = Arc::new(TaskPool::new());
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Default::default(),
            widget_constructors: Default::default(),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .map_err(|error| error.to_string())?;
        // They and their manager would keep each other alive for ever, threads and all.
        *engine.resource_manager.state().loaders.lock() = Default::default();
        let scene = engine.scenes.add(scene);
        engine.register_scripted_scene(scene);
        begin_tick(&mut engine.scenes[scene].graph, Default::default())
            .and_then(|()| {
                let running = &Cell::new(true);
                let controller = ApplicationLoopController::Headless { running };
                engine.update(TICK_SECONDS, controller, &mut 0.0, Default::default());
                end_tick(&mut engine.scenes[scene].graph, level.mode)
            })
            .map_err(|error| error.kind.to_string())
    })
}
