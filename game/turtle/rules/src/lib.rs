//! Turtle Run: swim ever faster down three lanes, and spend a tenth of the score on shells.

mod chart;
mod dealer;
mod figures;
mod goals;
mod lookout;
mod progress;
mod shell;
mod spawns;
mod swim;
mod waters;

pub use chart::{Chart, Patch, Swimmer};
pub use dealer::{Deal, Dealer};
pub use figures::{figure, times};
pub use goals::{Deed, Deeds, Feats, Goal, GoalBook, GoalId, Quest};
pub use lookout::Lookout;
pub use progress::{FinishedRun, Offer, TurtleChange, TurtleLoadout, TurtleProgress, payout};
pub use shell::{Shell, ShellId};
pub use spawns::{Spawn, SpawnRule, Spawns, Thing};
pub use swim::{Pace, Swim, Turn};
pub use waters::{Design, Flaw, LONGEST_PATTERN, Waters};
