//! What stays when a run ends: Gauntlet's part of the save.

use super::{Item, Offer, Prices, Refusal, Satchel, Upgrades};
use crate::course::Distance;
use crate::level::LevelKey;
use crate::perk::Owned;
use crate::run::Aid;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinishedRun {
    pub level: LevelKey,
    pub coins: u64,
    pub distance: Distance,
    pub aid: Aid,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub bank: u64,
    pub upgrades: Upgrades,
    pub runs: u64,
    pub bests: BTreeMap<LevelKey, Distance>,
    pub assisted_bests: BTreeMap<LevelKey, Distance>,
    #[serde(default, skip_serializing_if = "Satchel::is_empty")]
    pub perks: Satchel,
}

impl Progress {
    /// `None` until the level has been tried.
    pub fn record(&self, level: &LevelKey, aid: Aid) -> Option<Distance> {
        (aid.pick(&self.bests, &self.assisted_bests).get(level)).copied()
    }

    pub fn best(&self, level: &LevelKey, aid: Aid) -> Distance {
        self.record(level, aid).unwrap_or_default()
    }

    pub fn bank_run(&mut self, run: &FinishedRun) {
        self.bank = self.bank.saturating_add(run.coins);
        self.runs = self.runs.saturating_add(1);
        let bests = run.aid.pick(&mut self.bests, &mut self.assisted_bests);
        let best = bests.entry(run.level.clone()).or_default();
        *best = run.distance.max(*best);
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
                aid: Aid::Unaided,
            });
        }
        assert_eq!(
            (
                progress.bank,
                progress.runs,
                progress.best(&level, Aid::Unaided).percent()
            ),
            (u64::MAX, 2, 50)
        );
    }
}
