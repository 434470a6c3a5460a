use super::prelude::*;
use fyrox::scene::sound::SoundBufferResource;

/// The music of the scene that this node is in. It plays on through a retry.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a6de9396-d31e-4bd2-bda8-dc2d01fa82aa")]
#[visit(optional)]
pub struct Music {
    /// The loop to play.
    pub track: InheritableVariable<Option<SoundBufferResource>>,
    /// Its loudness, where 1 is as recorded.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub volume: InheritableVariable<f32>,
    /// Its loudness once the run is over.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub volume_in_menus: InheritableVariable<f32>,
}

impl Default for Music {
    fn default() -> Self {
        Self {
            track: None.into(),
            volume: 1.0.into(),
            volume_in_menus: 0.35.into(),
        }
    }
}

impl Declared for Music {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }
}

impl ScriptTrait for Music {}
