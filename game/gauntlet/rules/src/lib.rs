//! Gauntlet: you die fast, but your coins stay banked and buy the next life more distance.

pub mod bench;
mod dash;
pub mod descent;
mod effect;
mod life;
mod medals;
mod near_miss;
mod perk;
mod progress;
mod runner;
mod shop;
mod stall;

pub use dash::{Dash, Knack, Knacks, Ping, Seconds};
pub use effect::Effect;
pub use life::{Life, Turn};
pub use medals::{Medal, MedalTimes, Medals};
pub use near_miss::{Closeness, NearMisses};
pub use perk::{MODIFIER, Perk};
pub use progress::{CarriedPerks, FinishedRun, GauntletChange, Progress};
pub use runner::{Aftermath, Happenings, Runner};
pub use shop::{Item, Offer, Prices, Refusal, Upgrades};
pub use stall::{Deal, NoDeal, Satchel, Stall, all_perks};
