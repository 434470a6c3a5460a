//! What stays when a run ends: Gauntlet's part of the save.

use super::{Deal, Item, Medals, NoDeal, Offer, Prices, Refusal, Satchel, Upgrades};
use rules::course::Distance;
use rules::level::LevelKey;
use rules::loadout::{Loadout, LoadoutPart};
use rules::perk::{Owned, PerkId};
use rules::run::Aid;
use rules::save::{SavePart, add_field};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinishedRun {
    pub level: LevelKey,
    pub coins: u64,
    pub distance: Distance,
    pub aid: Aid,
}

/// The perks that a run starts with, in the player's order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CarriedPerks(pub Vec<Owned>);

impl LoadoutPart for CarriedPerks {
    const KEY: &'static str = "gauntlet_perks";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GauntletChange {
    /// With the perks whose counts outlast it.
    Run(FinishedRun, Vec<Owned>),
    /// A clear with the base loadout.
    MedalRun(FinishedRun, Medals),
    /// From a run of the Descent.
    Coins(u64),
    WithoutGear(bool),
    Purchase(Item, Prices),
    Deal(Deal),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
// So that a damaged key can be looked for when one is read.
#[serde(remote = "Self")]
pub struct Progress {
    pub bank: u64,
    pub upgrades: Upgrades,
    pub runs: u64,
    pub bests: BTreeMap<LevelKey, Distance>,
    pub assisted_bests: BTreeMap<LevelKey, Distance>,
    pub medals: BTreeMap<LevelKey, Medals>,
    pub assisted_medals: BTreeMap<LevelKey, Medals>,
    /// Whether runs leave the upgrades and the perks behind, and so can win medals.
    pub without_gear: bool,
    #[serde(default, skip_serializing_if = "Satchel::is_empty")]
    pub perks: Satchel,
}

impl Serialize for Progress {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Progress {
    /// `perks` is absent until one is bought, so a damaged key must not pass for that.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = serde_json::Map::deserialize(deserializer)?;
        let is_satchel = |it: &Value| it.get("found").is_some() && it.get("owned").is_some();
        if !fields.contains_key("perks") && fields.values().any(is_satchel) {
            return Err(D::Error::missing_field("perks"));
        }
        Self::deserialize(Value::Object(fields)).map_err(D::Error::custom)
    }
}

impl SavePart for Progress {
    const KEY: &'static str = "gauntlet";
    const VERSION: u64 = 4;
    const REQUIRED_SINCE: Option<u64> = Some(1);

    type Change = GauntletChange;

    fn apply(&mut self, change: &GauntletChange) {
        match change {
            GauntletChange::Run(run, perks) => {
                self.bank_run(run);
                self.remember(perks);
            }
            GauntletChange::MedalRun(run, won) => {
                self.bank_run(run);
                let medals = run.aid.pick(&mut self.medals, &mut self.assisted_medals);
                let held = medals.entry(run.level.clone()).or_insert(*won);
                *held = held.best_with(*won);
            }
            GauntletChange::Coins(coins) => self.bank = self.bank.saturating_add(*coins),
            GauntletChange::WithoutGear(is_without) => self.without_gear = *is_without,
            // Refused only if another copy of the game spent the coins first; then it costs nothing.
            GauntletChange::Purchase(item, prices) => _ = self.buy(*item, *prices),
            GauntletChange::Deal(deal) => _ = self.deal(deal),
        }
    }

    /// Version 3 keeps assisted runs' records apart, and version 4 has medals.
    fn migrate(version: u64, part: &mut Value) -> Option<()> {
        if version < 3 {
            add_field(part, "assisted_bests", json!({}))?;
        }
        add_field(part, "medals", json!({}))?;
        add_field(part, "assisted_medals", json!({}))?;
        add_field(part, "without_gear", json!(false))
    }

    fn levels(&self) -> Vec<LevelKey> {
        self.bests.keys().cloned().collect()
    }

    fn has_found(&self, perk: &PerkId) -> bool {
        self.perks.found.contains(perk)
    }
}

impl Progress {
    /// What the next run starts with.
    pub fn loadout(&self) -> Loadout {
        match self.without_gear {
            true => Loadout::default(),
            false => Loadout::of(&self.upgrades).with(&CarriedPerks(self.perks.owned.clone())),
        }
    }

    pub fn has_gear(&self) -> bool {
        self.upgrades != Upgrades::default() || !self.perks.owned.is_empty()
    }

    pub fn medals_of(&self, level: &LevelKey, aid: Aid) -> Option<Medals> {
        (aid.pick(&self.medals, &self.assisted_medals).get(level)).copied()
    }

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
    fn remember(&mut self, perks: &[Owned]) {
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
        // Whoever buys something means to use it.
        self.without_gear = false;
        match item {
            Item::Heart => self.upgrades.hearts += 1,
            Item::Boost => self.upgrades.boosts += 1,
        }
        Ok(())
    }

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
                self.without_gear = false;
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

    #[test]
    fn a_damaged_key_does_not_pass_for_having_no_perks() {
        let mut progress = with_best(Distance::GOAL, 8);
        let read = |text: &str| serde_json::from_str::<Progress>(text).ok();
        assert_eq!(read(&json!(progress).to_string()), Some(progress.clone()));
        buy(&mut progress, "a").unwrap();
        let text = json!(progress).to_string();
        assert_eq!(read(&text), Some(progress));
        assert_eq!(read(&text.replace("perks", "perkz")), None);
    }
}
