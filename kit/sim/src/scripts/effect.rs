use super::prelude::*;

/// The root of an effect prefab. When the effect is cued, its sounds play. Give the root a
/// Lifetime, or it stays for the whole run.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8bb25620-0b50-409c-8703-49804097fb92")]
#[visit(optional)]
pub struct Effect {
    /// How far the picture shakes, in tiles.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.0625)]
    pub shake: InheritableVariable<f32>,
    /// How long the shake takes to die down, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub shake_seconds: InheritableVariable<f32>,
    /// How much the pitch varies from one time to the next, as a share of it.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub pitch_spread: InheritableVariable<f32>,
    /// Further than this from the hero, in tiles, the effect is left out. Zero means no limit.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub range: InheritableVariable<f32>,
}

impl Declared for Effect {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }
}

impl ScriptTrait for Effect {}
