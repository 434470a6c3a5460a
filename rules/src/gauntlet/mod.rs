//! Gauntlet: you die fast, but your coins stay banked and buy the next life more distance.

mod life;
mod progress;
mod shop;

pub use life::{Life, Turn};
pub use progress::{FinishedRun, Progress};
pub use shop::{Item, Offer, Prices, Refusal, Upgrades};
