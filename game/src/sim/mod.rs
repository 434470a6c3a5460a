//! The simulation that a window, a bot, a test and a replay all share.
//!
//! [`Level::start`] gives a scene. Each tick is then [`begin_tick`], one update of the engine, and
//! [`end_tick`].

mod behaviour;
mod level;
mod run;
mod terrain;
mod tick;
mod touch;

pub use behaviour::{Behaviour, Tick, Touched, dispatch};
pub use level::{Level, LevelSource};
pub use run::{Bounds, Cue, Run};
pub use terrain::Terrain;
pub use tick::{abandon, begin_tick, end_tick, result};
pub use touch::{Area, colliders, hit_areas, only_solids};
