//! A run of the real scene and scripts that can be taken back to an earlier tick.

mod calm;
mod cast;
mod moment;
mod pose;

pub(super) use cast::{Cast, ScriptAt, Sort, is_for_looks, keeps_something};
pub use moment::Moment;
pub(super) use pose::{Physique, Pose};

use calm::Calm;
use fyrox::plugin::error::GameError;
use fyrox::scene::{Scene, graph::Graph};
use rules::input::Input;
use rules::run::Setup;
use sim::mode::Mode;
use sim::problem::{FileProblem, guarded};
use sim::{Level, Rehearsal};
use std::path::PathBuf;
use std::sync::Arc;

/// Scripts set themselves up on their first ticks, so no moment before these is worth going back to.
pub const SETTLING_TICKS: u32 = 2;

/// What a [`Sandbox`] is made of. Unlike one, it can go to another thread.
pub struct Makings {
    pub scene: Scene,
    pub mode: &'static dyn Mode,
    pub file: PathBuf,
    pub cast: Arc<Cast>,
}

impl Makings {
    pub fn of(level: &Level, setup: &Setup, cast: &Arc<Cast>) -> Result<Self, FileProblem> {
        Ok(Self {
            scene: level.start(setup.clone())?,
            mode: level.mode,
            file: level.file.clone(),
            cast: cast.clone(),
        })
    }

    pub fn build(self) -> Result<Sandbox, FileProblem> {
        Ok(Sandbox {
            rehearsal: Rehearsal::of(self.scene, self.mode, &self.file)?,
            file: self.file,
            calm: Calm::new(&self.cast),
            cast: self.cast,
        })
    }
}

/// Until it is first taken back, it is a real run.
pub struct Sandbox {
    rehearsal: Rehearsal,
    file: PathBuf,
    cast: Arc<Cast>,
    calm: Calm,
}

impl Sandbox {
    /// At tick 0. The level's files must have been loaded, as they are once it has been played.
    pub fn new(level: &Level, setup: &Setup) -> Result<Self, FileProblem> {
        let cast = Arc::new(Cast::of(level.start(setup.clone())?));
        Makings::of(level, setup, &cast)?.build()
    }

    pub fn graph(&self) -> &Graph {
        self.rehearsal.graph()
    }

    pub fn mode(&self) -> &'static dyn Mode {
        self.rehearsal.mode()
    }

    pub fn tick(&mut self, input: Input) -> Result<(), FileProblem> {
        self.rehearsal.tick(input)
    }

    pub fn save(&self) -> Result<Moment, FileProblem> {
        Moment::of(self.graph(), &self.cast, &self.calm).map_err(|error| self.blame(error))
    }

    pub fn restore(&mut self, moment: &Moment) -> Result<(), FileProblem> {
        self.rehearsal.give_up_exactness();
        let graph = self.rehearsal.graph_mut();
        guarded(&self.file, || {
            (moment.restore(graph, &self.cast, &self.calm)).map_err(|error| error.kind.to_string())
        })
    }

    /// Names the level in an error from one of its scripts.
    pub fn blame(&self, error: GameError) -> FileProblem {
        FileProblem::new(&self.file, error.kind)
    }

    pub(super) fn cast(&self) -> &Arc<Cast> {
        &self.cast
    }

    pub(super) fn graph_mut(&mut self) -> &mut Graph {
        self.rehearsal.graph_mut()
    }
}
