//! The simulation that a window, a bot, a test and a replay all share.
//!
//! [`Level::start`] gives a scene. Each tick is then [`begin_tick`], one update of the engine, and
//! [`end_tick`].

pub mod animation;
pub mod assets;
pub mod declared;
pub mod embedded;
pub mod fields;
pub mod instance_scripts;
pub mod kept;
pub mod mode;
pub mod panics;
pub mod perks;
pub mod picture;
pub mod portrait;
pub mod problem;
pub mod recorded;
pub mod roster;
pub mod scripts;
pub mod space;

mod behaviour;
mod bodies;
mod bookmark;
mod carry;
mod dash;
mod edition;
mod handling;
mod level;
mod lookup;
mod origin;
pub mod parts;
mod pool;
mod recording;
mod rehearsal;
mod room;
mod run;
mod sleep;
mod terrain;
mod tick;
mod touch;
mod trace;
mod update;
mod walk;

pub use behaviour::{Behaviour, Tick, Touched, dispatch};
pub use bookmark::Bookmark;
pub use carry::Carry;
pub use dash::{Dashes, Steps, dash_looks};
pub use edition::Digests;
pub use handling::{Body, Handling};
pub use level::{Level, LevelSource, wake_physics};
pub use parts::{Cast, Parts, scenes_in};
pub use recording::splits;
pub use rehearsal::{Rehearsal, rehearse};
pub use room::room_near;
pub use run::{Bounds, Cue, Leap, Run};
pub use sleep::{Nap, Whole, keep_awake, wake, wake_all, wake_within};
pub use terrain::Terrain;
pub use tick::{abandon, begin_tick, end_tick, result};
pub use touch::{Area, colliders, hit_areas, is_solid, only_solids, sensors};
pub use trace::trace;
pub use update::update;
pub use walk::{Walker, Way};
