//! Buying, selling and ordering perks between runs.

use crate::perk::MODIFIER;
use rand::seq::SliceRandom;
use rules::perk::{Catalogue, Owned, PerkId, Rarity};
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The perks' part of the save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Satchel {
    /// In the player's order.
    pub owned: Vec<Owned>,
    /// All that were ever bought.
    pub found: BTreeSet<PerkId>,
}

impl Satchel {
    pub fn is_empty(&self) -> bool {
        self.owned.is_empty() && self.found.is_empty()
    }

    pub fn slot_of(&self, id: &PerkId) -> Option<usize> {
        self.owned.iter().position(|perk| perk.id == *id)
    }
}

/// The designer's numbers, from the level's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stall {
    pub common_price: u32,
    pub uncommon_price: u32,
    pub rare_price: u32,
    pub refund_percent: u32,
    pub slots: usize,
    pub offers: usize,
}

/// Perks go by their ids, so that a deal still holds if another copy of the game has changed the
/// save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    Buy {
        id: PerkId,
        price: u32,
        slots: usize,
    },
    Sell {
        id: PerkId,
        refund: u32,
    },
    Move {
        id: PerkId,
        to: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoDeal {
    /// No level has been cleared yet.
    Closed,
    AlreadyOwned,
    NotOwned,
    NoFreeSlot,
    /// This many more coins are needed.
    Short(u64),
}

impl Stall {
    /// A perk whose asset has gone counts as a common one.
    pub fn price(self, catalogue: &Catalogue, id: &PerkId) -> u32 {
        match catalogue.get(id).map(|entry| entry.asset.rarity) {
            None | Some(Rarity::Common) => self.common_price,
            Some(Rarity::Uncommon) => self.uncommon_price,
            Some(Rarity::Rare) => self.rare_price,
        }
    }

    /// Rounds down, and is never more than the price.
    pub fn refund(self, catalogue: &Catalogue, id: &PerkId) -> u32 {
        let share = u64::from(self.refund_percent.min(100));
        (u64::from(self.price(catalogue, id)) * share / 100) as u32
    }

    pub fn buying(self, catalogue: &Catalogue, id: &PerkId) -> Deal {
        Deal::Buy {
            id: id.clone(),
            price: self.price(catalogue, id),
            slots: self.slots,
        }
    }

    pub fn selling(self, catalogue: &Catalogue, id: &PerkId) -> Deal {
        Deal::Sell {
            id: id.clone(),
            refund: self.refund(catalogue, id),
        }
    }

    /// What is for sale after run number `run`, leaving out the perks that were `carried` on it. It
    /// stays the same whatever is bought or sold.
    pub fn wares(
        self,
        catalogue: &Catalogue,
        seed: Seed,
        run: u64,
        carried: &[Owned],
    ) -> Vec<PerkId> {
        let mut wares = all_perks(catalogue);
        wares.shuffle(&mut seed.stream(&format!("stall {run}")));
        wares.retain(|id| carried.iter().all(|perk| perk.id != *id));
        wares.truncate(self.offers);
        wares
    }
}

/// Gauntlet's, in the order of their ids.
pub fn all_perks(catalogue: &Catalogue) -> Vec<PerkId> {
    let own = catalogue.iter().filter(|(_, entry)| entry.kind == MODIFIER);
    own.map(|(id, _)| id.clone()).collect()
}
