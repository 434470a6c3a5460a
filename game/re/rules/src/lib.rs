//! /re/: every death leaves a body, and the fewer lives you spend, the better you score.

mod effort;
mod explored;
mod journey;
mod outline;
mod progress;
mod respawn;

pub use effort::Effort;
pub use explored::{Explored, Finished, Visit};
pub use journey::{Journey, Keys, Lantern, LanternId, find_among};
pub use outline::{Outline, Row, Treasure, alone};
pub use progress::{Best, Medal, Par, ReChange, ReProgress, score};
pub use respawn::{Chances, Moment};
