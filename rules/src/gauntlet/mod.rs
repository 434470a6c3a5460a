//! Gauntlet: you die fast, but your coins stay banked and buy the next life more distance.

#[cfg(test)]
pub mod bench;
mod dash;
mod life;
mod near_miss;
mod progress;
mod runner;
mod shop;
mod stall;

pub use dash::{Dash, Knack, Knacks, Ping, Seconds};
pub use life::{Life, Turn};
pub use near_miss::{Closeness, NearMisses};
pub use progress::{FinishedRun, Progress};
pub use runner::{Aftermath, Happenings, Runner};
pub use shop::{Item, Offer, Prices, Refusal, Upgrades};
pub use stall::{Deal, NoDeal, Satchel, Stall, all_perks};
