use sim::scripts::prelude::*;

/// When the attack script on the same node is used, and how long it takes. Without this, an attack
/// has these fields' first values.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10003")]
#[visit(optional)]
pub struct Attack {
    /// How long it is announced, in seconds. The fight kit sets the least that it can come to.
    #[reflect(min_value = 0.3, max_value = 3.0, step = 0.05)]
    pub wind_up_seconds: InheritableVariable<f32>,
    /// How long the enemy stands open afterwards, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub recover_seconds: InheritableVariable<f32>,
    /// How many times in a row it is made, each with a wind-up of its own.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub times: InheritableVariable<u32>,
    /// The pause between two of those, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub repeat_seconds: InheritableVariable<f32>,
    /// The first of a boss's phases in which it is used.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub first_phase: InheritableVariable<u32>,
    /// The last of a boss's phases in which it is used.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub last_phase: InheritableVariable<u32>,
    /// The effect prefab shown as the wind-up ends.
    pub effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            wind_up_seconds: 0.7.into(),
            recover_seconds: 0.5.into(),
            times: 1.into(),
            repeat_seconds: 0.15.into(),
            first_phase: 1.into(),
            last_phase: 8.into(),
            effect: None.into(),
        }
    }
}

impl Attack {
    pub(crate) fn of(node: &Node) -> Self {
        node.try_get_script::<Self>().cloned().unwrap_or_default()
    }

    pub fn is_used_in(&self, phase: u32) -> bool {
        (*self.first_phase..=*self.last_phase).contains(&phase)
    }
}

impl ScriptTrait for Attack {}
