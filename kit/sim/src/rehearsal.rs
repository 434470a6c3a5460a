//! Playing a level in an engine of its own, away from the run that is on show.

use super::{Level, begin_tick, end_tick, result, sleep, update};
use crate::mode::Mode;
use crate::problem::{FileProblem, guarded};
use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::{pool::Handle, task::TaskPool};
use fyrox::engine::{Engine, EngineInitParams};
use fyrox::scene::{Scene, graph::Graph};
use rules::input::Input;
use rules::run::{RunResult, Setup};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Rehearsal {
    engine: Engine,
    scene: Handle<Scene>,
    mode: &'static dyn Mode,
    file: PathBuf,
}

impl Rehearsal {
    pub fn start(level: &Level, setup: Setup) -> Result<Self, FileProblem> {
        Self::of(level.start(setup)?, level.mode, &level.file)
    }

    /// For a scene from [`Level::start`], which unlike its level can go to another thread.
    pub fn of(mut scene: Scene, mode: &'static dyn Mode, file: &Path) -> Result<Self, FileProblem> {
        sleep::with(&mut scene.graph, |sleepers, _| sleepers.stop_watching());
        let task_pool = Arc::new(TaskPool::new());
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Default::default(),
            widget_constructors: Default::default(),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .map_err(|error| FileProblem::new(file, error))?;
        // They and their manager would keep each other alive for ever, threads and all.
        *engine.resource_manager.state().loaders.lock() = Default::default();
        let scene = engine.scenes.add(scene);
        engine.register_scripted_scene(scene);
        Ok(Self {
            engine,
            scene,
            mode,
            file: file.into(),
        })
    }

    pub fn graph(&self) -> &Graph {
        &self.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.engine.scenes[self.scene].graph
    }

    pub fn mode(&self) -> &'static dyn Mode {
        self.mode
    }

    /// Lets all that is far from the bodies sleep, though the physics may then round differently.
    pub fn give_up_exactness(&mut self) {
        sleep::with(self.graph_mut(), |sleepers, _| sleepers.close_eyes());
    }

    pub fn tick(&mut self, input: Input) -> Result<(), FileProblem> {
        let (engine, scene) = (&mut self.engine, self.scene);
        guarded(&self.file, || {
            begin_tick(&mut engine.scenes[scene].graph, input)
                .and_then(|()| {
                    update(engine, scene);
                    end_tick(&mut engine.scenes[scene].graph, self.mode)
                })
                .map_err(|error| error.kind.to_string())
        })
    }

    /// So far.
    pub fn result(&self) -> Option<RunResult> {
        result(&self.engine.scenes[self.scene].graph, self.mode).ok()
    }
}

/// Plays a level's first tick. Only then does a script say that it cannot work, as a gate with no
/// plates does.
pub fn rehearse(level: &Level) -> Result<(), FileProblem> {
    Rehearsal::start(level, Setup::default())?.tick(Input::default())
}
