//! Boons, which a party chooses after a room, and the twist of the day. Both are perks.

pub mod bench;
mod knacks;
mod offer;
mod party;
mod perk;

pub use knacks::Knacks;
pub use offer::{CARDS, Offer, Waits};
pub use party::{Deed, Party};
pub use perk::{Arm, BOON, Cut, Harm, Perk, Source, TWIST, Trigger, fire};
