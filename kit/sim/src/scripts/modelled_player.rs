use super::prelude::*;

/// The limits of the player with which the tools measure a level's difficulty. No run reads them.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b6b876b-0a5b-4063-acbe-ab0e3693cdea")]
#[visit(optional)]
pub struct ModelledPlayer {
    /// How long it takes to see that it is off its way and to steer back, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub reaction_seconds: InheritableVariable<f32>,
    /// How early or late it presses or lets go of a key, as a standard deviation in seconds.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub jitter_seconds: InheritableVariable<f32>,
    /// How far it misjudges when to set off past things that move, as a standard deviation in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub timing_seconds: InheritableVariable<f32>,
    /// How far it misjudges where it is, as a standard deviation in tiles.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub aim_tiles: InheritableVariable<f32>,
    /// How many other ways it tries through a place that goes wrong, before it settles on the safest.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub practice: InheritableVariable<u32>,
    /// It gives a section up after this many failed tries.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    pub patience: InheritableVariable<u32>,
}

impl Default for ModelledPlayer {
    fn default() -> Self {
        Self {
            reaction_seconds: 0.25.into(),
            jitter_seconds: 0.04.into(),
            timing_seconds: 0.12.into(),
            aim_tiles: 0.1.into(),
            practice: 40.into(),
            patience: 50.into(),
        }
    }
}

impl Declared for ModelledPlayer {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }
}

impl ScriptTrait for ModelledPlayer {}
