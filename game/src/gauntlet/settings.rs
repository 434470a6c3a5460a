use crate::scripts::prelude::*;
use rules::gauntlet::Prices;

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
    /// The effect prefab that the lab draws at each look.
    pub look_effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for GauntletSettings {
    fn default() -> Self {
        Self {
            heart_price: 5.into(),
            boost_price: 3.into(),
            most_boosts: 20.into(),
            banner_seconds: 4.0.into(),
            shop_delay_seconds: 0.7.into(),
            lab_shop_delay_seconds: 3.0.into(),
            flag: None.into(),
            new_best_effect: None.into(),
            look_effect: None.into(),
        }
    }
}

impl GauntletSettings {
    pub fn prices(&self) -> Prices {
        Prices {
            heart: *self.heart_price,
            boost: *self.boost_price,
            most_boosts: *self.most_boosts,
        }
    }
}

impl ScriptTrait for GauntletSettings {}
