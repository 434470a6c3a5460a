use sim::scripts::prelude::*;

/// What one difficulty does to fights. Each number multiplies another, so 1 changes nothing.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10005")]
#[visit(optional)]
pub struct Temper {
    /// How many enemies come, in all and at once.
    #[reflect(min_value = 0.25, max_value = 3.0, step = 0.05)]
    pub numbers: InheritableVariable<f32>,
    /// How much it takes to fell an enemy or a boss.
    #[reflect(min_value = 0.25, max_value = 3.0, step = 0.05)]
    pub health: InheritableVariable<f32>,
    /// How long attacks are announced.
    #[reflect(min_value = 0.5, max_value = 3.0, step = 0.05)]
    pub wind_up: InheritableVariable<f32>,
    /// How long enemies wait between attacks.
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
    pub rest: InheritableVariable<f32>,
    /// How often hearts drop.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub hearts: InheritableVariable<f32>,
}

impl Default for Temper {
    fn default() -> Self {
        Self {
            numbers: 1.0.into(),
            health: 1.0.into(),
            wind_up: 1.0.into(),
            rest: 1.0.into(),
            hearts: 1.0.into(),
        }
    }
}

impl ScriptTrait for Temper {}
