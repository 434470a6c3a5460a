//! /re/: every death leaves a body, and the fewer lives you spend, the better you score.

mod journey;
mod progress;
mod respawn;

pub use journey::{Journey, Keys, Lantern, LanternId, find_among};
pub use progress::{Best, Medal, Par, ReChange, ReProgress, score};
pub use respawn::{Chances, Moment};
