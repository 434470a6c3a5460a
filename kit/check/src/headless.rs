//! The real engine, scenes and scripts, stepped by hand with no window or sound device.

use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
use fyrox::core::{pool::Handle, task::TaskPool};
use fyrox::engine::{Engine, EngineInitParams};
use fyrox::gui::constructor::new_widget_constructor_container;
use fyrox::plugin::error::GameError;
use fyrox::scene::{Scene, graph::Graph};
use host::Access;
use rules::input::Input;
use rules::replay::{Author, Replay, Tape};
use rules::run::{RunResult, Setup};
use shell::{Game, lineup::Lineup};
use sim::assets::Assets;
use sim::mode::Mode;
use sim::problem::FileProblem;
use sim::{Level, LevelSource, Run};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

const LOADING_PATIENCE: Duration = Duration::from_secs(20);

pub struct Headless {
    pub engine: Engine,
    pub lineup: Lineup,
}

impl Headless {
    /// The working directory must be the project's. A toolbox will do for the modes.
    pub fn new(modes: impl Into<Lineup>) -> anyhow::Result<Self> {
        Self::with(modes.into(), Access::ReadWrite)
    }

    /// It writes nothing to the project, so any number can run side by side.
    pub fn read_only(modes: impl Into<Lineup>) -> anyhow::Result<Self> {
        Self::with(modes.into(), Access::ReadOnly)
    }

    fn with(lineup: Lineup, access: Access) -> anyhow::Result<Self> {
        let task_pool = Arc::new(TaskPool::new());
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Default::default(),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .map_err(|error| anyhow::anyhow!("the engine did not start: {error}"))?;
        host::prepare_with(&engine, access);
        // No run depends on a picture or a sound.
        host::use_stand_ins(&engine, drop);
        engine.add_plugin(Game::without_window(lineup));
        engine.resource_manager.update_or_load_registry();
        Ok(Self { engine, lineup })
    }

    pub fn assets(&self) -> Assets {
        self.lineup.roster.assets(&self.engine)
    }

    pub fn load(&self, file: &Path) -> Result<Level, FileProblem> {
        Level::load(
            self.lineup.roster,
            &self.assets(),
            &LevelSource::File(file.into()),
        )
    }

    pub fn start(&mut self, level: &Level, setup: Setup) -> Result<Simulation<'_>, FileProblem> {
        self.await_resources(level)?;
        self.stage(level, level.start(setup)?)
    }

    /// The same for playing a replay's inputs again.
    pub fn start_like(
        &mut self,
        level: &Level,
        replay: &Replay,
        setup: Setup,
    ) -> Result<Simulation<'_>, FileProblem> {
        self.await_resources(level)?;
        self.stage(level, level.start_like(replay, setup)?)
    }

    fn stage(&mut self, level: &Level, scene: Scene) -> Result<Simulation<'_>, FileProblem> {
        let scene = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(scene);
        Ok(Simulation {
            engine: &mut self.engine,
            scene,
            mode: level.mode,
            file: level.file.clone(),
        })
    }

    /// While any resource at all is loading, the engine holds back a new scene's scripts but not
    /// its ticks, and the run would not replay.
    fn await_resources(&self, level: &Level) -> Result<(), FileProblem> {
        let (started, loading) = (
            Instant::now(),
            self.engine.resource_manager.state().get_wait_context(),
        );
        while !loading.is_all_loaded() {
            if started.elapsed() > LOADING_PATIENCE {
                return Err(FileProblem::new(
                    &level.file,
                    "a file that it needs never finishes loading",
                ));
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(())
    }
}

/// Does `count` numbered pieces of work on a level, with an engine on each core, and gives their
/// results in order. The first error stops them all.
pub fn on_every_core<T: Send>(
    modes: impl Into<Lineup>,
    level: &Path,
    count: u32,
    work: impl Fn(&mut Headless, &Level, u32) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let (lineup, next) = (modes.into(), AtomicU32::new(0));
    let take = || {
        next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |n| {
            (n < count).then(|| n + 1)
        })
        .ok()
    };
    let worker = || -> anyhow::Result<Vec<(u32, T)>> {
        let mut headless = Headless::read_only(lineup)?;
        let level = headless.load(level)?;
        let done = std::iter::from_fn(take).map(|index| {
            let done = work(&mut headless, &level, index);
            Ok((
                index,
                done.inspect_err(|_| next.store(count, Ordering::Relaxed))?,
            ))
        });
        done.collect()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut all = Vec::new();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores.min(count as usize))
            .map(|_| scope.spawn(worker))
            .collect();
        for worker in workers {
            all.extend(
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            );
        }
        anyhow::Ok(())
    })?;
    all.sort_by_key(|(index, _)| *index);
    Ok(all.into_iter().map(|(_, done)| done).collect())
}

/// One run.
pub struct Simulation<'a> {
    engine: &'a mut Engine,
    scene: Handle<Scene>,
    mode: &'static dyn Mode,
    file: PathBuf,
}

impl Simulation<'_> {
    pub fn graph(&self) -> &Graph {
        &self.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.engine.scenes[self.scene].graph
    }

    /// Names the level in an error from one of its scripts.
    pub fn blame(&self, error: GameError) -> FileProblem {
        FileProblem::new(&self.file, error.kind)
    }

    pub fn step(&mut self, input: Input) -> Result<(), FileProblem> {
        let mode = self.mode;
        sim::begin_tick(self.graph_mut(), input).map_err(|error| self.blame(error))?;
        sim::update(self.engine, self.scene);
        sim::end_tick(self.graph_mut(), mode).map_err(|error| self.blame(error))
    }

    pub fn mode(&self) -> &'static dyn Mode {
        self.mode
    }

    /// Plays until the run or the inputs end, and gives the inputs that were used.
    pub fn play(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<Tape, FileProblem> {
        let mut inputs = inputs.into_iter();
        self.steer(|_| inputs.next())
    }

    /// The same with inputs that are chosen by looking at the level.
    pub fn steer(
        &mut self,
        mut choose: impl FnMut(&Graph) -> Option<Input>,
    ) -> Result<Tape, FileProblem> {
        let mut tape = Tape::default();
        while !Run::of(self.graph()).is_ok_and(Run::is_over)
            && let Some(input) = choose(self.graph())
        {
            self.step(input)?;
            tape.push(input);
        }
        Ok(tape)
    }

    /// `level` is the one that it was started from.
    pub fn replay(
        &self,
        level: &Level,
        inputs: Tape,
        author: Author,
    ) -> Result<Replay, FileProblem> {
        (level.replay_of(self.graph(), inputs, author)).map_err(|error| self.blame(error))
    }

    pub fn result(&self) -> Result<RunResult, FileProblem> {
        sim::result(self.graph(), self.mode).map_err(|error| self.blame(error))
    }
}

impl Drop for Simulation<'_> {
    fn drop(&mut self) {
        self.engine.scenes.remove(self.scene);
    }
}
