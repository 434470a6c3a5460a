//! What banked coins buy.

use rules::loadout::LoadoutPart;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Item {
    Heart,
    Boost,
}

/// How many of each item the player has bought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrades {
    pub hearts: u32,
    pub boosts: u32,
}

impl LoadoutPart for Upgrades {
    const KEY: &'static str = "gauntlet";
}

/// The designer's numbers, from the level's rules node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prices {
    pub heart: u32,
    pub boost: u32,
    pub most_boosts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    AtTheCap,
    /// This many more coins are needed.
    Short(u64),
}

/// An item as the shop shows it to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub price: u32,
    pub owned: u32,
    pub refusal: Option<Refusal>,
}

impl Prices {
    pub fn offer(self, item: Item, bank: u64, upgrades: Upgrades) -> Offer {
        let (price, owned, cap) = match item {
            Item::Heart => (self.heart, upgrades.hearts, u32::MAX),
            Item::Boost => (self.boost, upgrades.boosts, self.most_boosts),
        };
        let refusal = if owned >= cap {
            Some(Refusal::AtTheCap)
        } else {
            (bank < price.into()).then(|| Refusal::Short(u64::from(price) - bank))
        };
        Offer {
            price,
            owned,
            refusal,
        }
    }
}
