//! Where a modelled player with human errors dies, and how long each section takes it.
//!
//! A clear of the level is cut into stretches of a second or two. The player practises each one, and
//! then tries it many times in the real scene, with its errors. Whole games are put together from
//! those tries, so the player needs to know nothing of what the level's scripts do.

mod balance;
mod charts;
mod errors;
mod games;
mod measure;
mod practice;
pub(crate) mod report;
mod route;
pub(crate) mod sense;
mod trial;

pub use balance::OnlyDifficulty;
pub use games::Crowd;
pub use measure::NoRoute;
pub use report::{Cause, Deaths, Difficulty, Section};
pub use sense::Build;
