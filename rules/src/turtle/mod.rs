//! Turtle Run: swim ever faster down three lanes, and spend a tenth of the score on shells.

mod progress;
mod shell;
mod spawns;
mod swim;

pub use progress::{Change, FinishedRun, Loadout, Offer, Progress, payout};
pub use shell::{Shell, ShellId};
pub use spawns::{Spawn, SpawnRule, Spawns, Thing};
pub use swim::{Pace, Swim, Turn};
