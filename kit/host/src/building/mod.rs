//! Running cargo for a program that follows its sources.

mod builds;
mod cargo;
mod progress;
mod sources;
mod workspace;

pub(crate) use builds::Built;
pub use builds::{Builds, LIBRARY_VARIABLE, Purpose, TUNING_PROFILE};
pub use cargo::{Build, Readiness, forget_cargo};
pub use progress::Progress;
pub use workspace::{TunedProgram, Workspace};
