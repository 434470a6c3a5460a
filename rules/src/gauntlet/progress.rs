//! What stays when a run ends: Gauntlet's part of the save.

use super::{Item, Offer, Prices, Refusal, Satchel, Upgrades};
use crate::course::Distance;
use crate::level::LevelKey;
use crate::perk::Owned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedRun {
    pub level: LevelKey,
    pub coins: u64,
    pub distance: Distance,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub bank: u64,
    pub upgrades: Upgrades,
    pub runs: u64,
    pub bests: BTreeMap<LevelKey, Distance>,
    #[serde(default)]
    pub perks: Satchel,
}

impl Progress {
    pub fn best(&self, level: &LevelKey) -> Distance {
        self.bests.get(level).copied().unwrap_or_default()
    }

    pub fn bank_run(&mut self, run: &FinishedRun) {
        self.bank = self.bank.saturating_add(run.coins);
        self.runs = self.runs.saturating_add(1);
        self.bests
            .insert(run.level.clone(), self.best(&run.level).max(run.distance));
    }

    /// Keeps what these perks remember for the next run, if they are still owned.
    pub fn remember(&mut self, perks: &[Owned]) {
        for perk in perks {
            if let Some(slot) = self.perks.slot_of(&perk.id) {
                self.perks.owned[slot].me = perk.me;
            }
        }
    }

    pub fn offer(&self, item: Item, prices: Prices) -> Offer {
        prices.offer(item, self.bank, self.upgrades)
    }

    pub fn buy(&mut self, item: Item, prices: Prices) -> Result<(), Refusal> {
        let offer = self.offer(item, prices);
        if let Some(refusal) = offer.refusal {
            return Err(refusal);
        }
        self.bank -= u64::from(offer.price);
        match item {
            Item::Heart => self.upgrades.hearts += 1,
            Item::Boost => self.upgrades.boosts += 1,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRICES: Prices = Prices {
        heart: 5,
        boost: 3,
        most_boosts: 20,
    };

    #[test]
    fn a_purchase_takes_its_price_and_a_refusal_takes_nothing() {
        let mut progress = Progress {
            bank: 9,
            ..Progress::default()
        };
        assert_eq!(progress.buy(Item::Heart, PRICES), Ok(()));
        assert_eq!(progress.buy(Item::Heart, PRICES), Err(Refusal::Short(1)));
        assert_eq!(progress.buy(Item::Boost, PRICES), Ok(()));
        assert_eq!(
            (progress.bank, progress.upgrades),
            (
                1,
                Upgrades {
                    hearts: 1,
                    boosts: 1
                }
            )
        );
    }

    #[test]
    fn boosts_stop_at_the_cap() {
        let mut progress = Progress {
            bank: 100,
            ..Progress::default()
        };
        while progress.buy(Item::Boost, PRICES).is_ok() {}
        assert_eq!((progress.bank, progress.upgrades.boosts), (40, 20));
        assert_eq!(
            progress.offer(Item::Boost, PRICES).refusal,
            Some(Refusal::AtTheCap)
        );
    }

    #[test]
    fn a_worse_run_banks_its_coins_and_keeps_the_best() {
        let level = LevelKey::of_path("a.rgs".as_ref());
        let mut progress = Progress {
            bank: u64::MAX - 5,
            ..Progress::default()
        };
        for fraction in [0.5, 0.25] {
            progress.bank_run(&FinishedRun {
                level: level.clone(),
                coins: 3,
                distance: Distance::short_of_goal(fraction),
            });
        }
        assert_eq!(
            (
                progress.bank,
                progress.runs,
                progress.best(&level).percent()
            ),
            (u64::MAX, 2, 50)
        );
    }
}
