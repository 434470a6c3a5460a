use super::plan::{Aim, Pattern, Plan};
use dungeon_stage::lacking;
use sim::scripts::prelude::*;

/// A blow at the ground just ahead.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10021")]
#[visit(optional)]
pub struct Swipe {
    /// The prefab of the blow, with the Dungeon Threat script.
    pub threat: InheritableVariable<Option<ModelResource>>,
    /// How near a hero must be, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.25)]
    pub range: InheritableVariable<f32>,
    /// How far ahead the middle of the blow is, in tiles.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 0.1)]
    pub reach: InheritableVariable<f32>,
}

impl Default for Swipe {
    fn default() -> Self {
        Self {
            threat: None.into(),
            range: 1.6.into(),
            reach: 0.9.into(),
        }
    }
}

impl Pattern for Swipe {
    fn threat(&self) -> Option<&Option<ModelResource>> {
        Some(&self.threat)
    }

    fn plan(&self, aim: &Aim) -> Option<Plan> {
        let place = aim.from + aim.direction * *self.reach;
        aim.sees_within(*self.range)
            .then(|| Plan::of([aim.strike(&self.threat, place)]))
    }
}

impl ScriptTrait for Swipe {}

impl Declared for Swipe {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: threat)
    }
}
