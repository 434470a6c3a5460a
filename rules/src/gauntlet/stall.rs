//! Buying, selling and ordering perks between runs.

use super::Progress;
use crate::course::Distance;
use crate::perk::{Catalogue, Kind, Owned, PerkId, Rarity};
use crate::seed::Seed;
use rand::seq::SliceRandom;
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
    let own = catalogue
        .iter()
        .filter(|(_, entry)| entry.kind == Kind::Gauntlet);
    own.map(|(id, _)| id.clone()).collect()
}

impl Progress {
    pub fn has_cleared_a_level(&self) -> bool {
        let mut bests = self.bests.values().chain(self.assisted_bests.values());
        bests.any(|&best| best >= Distance::GOAL)
    }

    pub fn can_deal(&self, deal: &Deal) -> Result<(), NoDeal> {
        match deal {
            Deal::Buy { .. } if !self.has_cleared_a_level() => Err(NoDeal::Closed),
            Deal::Buy { id, .. } if self.perks.slot_of(id).is_some() => Err(NoDeal::AlreadyOwned),
            Deal::Buy { slots, .. } if self.perks.owned.len() >= *slots => Err(NoDeal::NoFreeSlot),
            Deal::Buy { price, .. } if self.bank < u64::from(*price) => {
                Err(NoDeal::Short(u64::from(*price) - self.bank))
            }
            Deal::Buy { .. } => Ok(()),
            Deal::Sell { id, .. } | Deal::Move { id, .. } => {
                self.perks.slot_of(id).map(drop).ok_or(NoDeal::NotOwned)
            }
        }
    }

    /// A refusal changes nothing.
    pub fn deal(&mut self, deal: &Deal) -> Result<(), NoDeal> {
        self.can_deal(deal)?;
        let satchel = &mut self.perks;
        match deal {
            Deal::Buy { id, price, .. } => {
                self.bank -= u64::from(*price);
                satchel.owned.push(id.clone().into());
                satchel.found.insert(id.clone());
            }
            Deal::Sell { id, refund } => {
                self.bank = self.bank.saturating_add((*refund).into());
                satchel.owned.retain(|perk| perk.id != *id);
            }
            Deal::Move { id, to } => {
                let perk = (satchel.owned).remove(satchel.slot_of(id).ok_or(NoDeal::NotOwned)?);
                satchel.owned.insert(satchel.owned.len().min(*to), perk);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::LevelKey;

    fn buy(progress: &mut Progress, id: &str) -> Result<(), NoDeal> {
        progress.deal(&Deal::Buy {
            id: id.into(),
            price: 8,
            slots: 2,
        })
    }

    fn with_best(best: Distance, bank: u64) -> Progress {
        Progress {
            bank,
            bests: [(LevelKey::of_path("a.rgs".as_ref()), best)].into(),
            ..Progress::default()
        }
    }

    #[test]
    fn a_perk_needs_a_cleared_level_a_free_slot_and_its_price() {
        let mut nearly = with_best(Distance::short_of_goal(1.0), 99);
        assert_eq!(buy(&mut nearly, "a"), Err(NoDeal::Closed));
        assert_eq!(
            buy(&mut with_best(Distance::GOAL, 5), "a"),
            Err(NoDeal::Short(3))
        );
        let mut progress = with_best(Distance::GOAL, 30);
        assert_eq!(
            ["a", "a", "b", "c"].map(|id| buy(&mut progress, id)),
            [
                Ok(()),
                Err(NoDeal::AlreadyOwned),
                Ok(()),
                Err(NoDeal::NoFreeSlot)
            ]
        );
        assert_eq!(progress.bank, 14);
    }

    #[test]
    fn a_sold_perk_pays_once_and_stays_found() {
        let mut progress = with_best(Distance::GOAL, 8);
        buy(&mut progress, "a").unwrap();
        let sale = Deal::Sell {
            id: "a".into(),
            refund: 4,
        };
        assert_eq!(
            [(); 2].map(|()| progress.deal(&sale)),
            [Ok(()), Err(NoDeal::NotOwned)]
        );
        assert_eq!((progress.bank, progress.perks.owned.len()), (4, 0));
        assert!(progress.perks.found.contains(&"a".into()));
    }

    #[test]
    fn a_perk_moves_no_further_than_the_last_place() {
        let mut progress = with_best(Distance::GOAL, 16);
        for id in ["a", "b"] {
            buy(&mut progress, id).unwrap();
        }
        progress
            .deal(&Deal::Move {
                id: "a".into(),
                to: 9,
            })
            .unwrap();
        assert_eq!(progress.perks.slot_of(&"a".into()), Some(1));
    }
}
