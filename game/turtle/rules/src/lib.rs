//! Turtle Run: swim ever faster down three lanes, and spend a tenth of the score on shells.

mod figures;
mod progress;
mod shell;
mod spawns;
mod swim;

pub use figures::{figure, times};
pub use progress::{FinishedRun, Offer, TurtleChange, TurtleLoadout, TurtleProgress, payout};
pub use shell::{Shell, ShellId};
pub use spawns::{Spawn, SpawnRule, Spawns, Thing};
pub use swim::{Pace, Swim, Turn};
