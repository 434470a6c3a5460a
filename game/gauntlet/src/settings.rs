use gauntlet_rules::{Prices, Stall};
use sim::scripts::prelude::*;

/// The shop's prices and the markers. Every level has one, from the settings prefab.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bcda1ab8-8f71-4e3c-ac61-84ff2249c886")]
#[visit(optional)]
pub struct GauntletSettings {
    /// The price of one more heart, in coins.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub heart_price: InheritableVariable<u32>,
    /// The price of one speed boost, in coins.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub boost_price: InheritableVariable<u32>,
    /// How many boosts a player can own.
    #[reflect(min_value = 0.0, max_value = 200.0)]
    pub most_boosts: InheritableVariable<u32>,
    /// The price of a common perk, in coins.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub common_perk_price: InheritableVariable<u32>,
    /// The price of an uncommon perk, in coins.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub uncommon_perk_price: InheritableVariable<u32>,
    /// The price of a rare perk, in coins.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub rare_perk_price: InheritableVariable<u32>,
    /// How much of a perk's price selling it gives back, in percent.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub perk_refund_percent: InheritableVariable<u32>,
    /// How many perks a player can own. The screens have room for five.
    #[reflect(min_value = 1.0, max_value = 5.0)]
    pub perk_slots: InheritableVariable<u32>,
    /// How many perks are for sale after each run. The screen has room for three.
    #[reflect(min_value = 1.0, max_value = 3.0)]
    pub perk_offers: InheritableVariable<u32>,
    /// How long the HUD shows that a perk has fired, in seconds.
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1)]
    pub ping_seconds: InheritableVariable<f32>,
    /// How long a level's title and hint stay up, in seconds.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub banner_seconds: InheritableVariable<f32>,
    /// The time between the end of a run and the shop, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub shop_delay_seconds: InheritableVariable<f32>,
    /// The same for a lab run, whose looks are worth a longer study.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub lab_shop_delay_seconds: InheritableVariable<f32>,
    /// The prefab that stands at the best distance so far.
    pub flag: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when the hero passes the flag.
    pub new_best_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at the hero when a perk fires.
    pub perk_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when a shield or a perk stops a hit.
    pub block_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at each hazard that a perk destroys.
    pub smash_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab that the lab draws at each look.
    pub look_effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for GauntletSettings {
    fn default() -> Self {
        Self {
            heart_price: 5.into(),
            boost_price: 3.into(),
            most_boosts: 20.into(),
            common_perk_price: 6.into(),
            uncommon_perk_price: 10.into(),
            rare_perk_price: 16.into(),
            perk_refund_percent: 50.into(),
            perk_slots: 4.into(),
            perk_offers: 3.into(),
            ping_seconds: 0.9.into(),
            banner_seconds: 4.0.into(),
            shop_delay_seconds: 0.7.into(),
            lab_shop_delay_seconds: 3.0.into(),
            flag: None.into(),
            new_best_effect: None.into(),
            perk_effect: None.into(),
            block_effect: None.into(),
            smash_effect: None.into(),
            look_effect: None.into(),
        }
    }
}

impl GauntletSettings {
    pub fn stall(&self) -> Stall {
        Stall {
            common_price: *self.common_perk_price,
            uncommon_price: *self.uncommon_perk_price,
            rare_price: *self.rare_perk_price,
            refund_percent: *self.perk_refund_percent,
            slots: *self.perk_slots as usize,
            offers: *self.perk_offers as usize,
        }
    }

    pub fn prices(&self) -> Prices {
        Prices {
            heart: *self.heart_price,
            boost: *self.boost_price,
            most_boosts: *self.most_boosts,
        }
    }
}

impl Declared for GauntletSettings {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }
}

impl ScriptTrait for GauntletSettings {}
