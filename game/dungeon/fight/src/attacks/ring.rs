use super::plan::{Aim, MOST, Pattern, Plan};
use dungeon_stage::compass::turned;
use dungeon_stage::lacking;
use sim::scripts::prelude::*;

/// Shots in every direction at once.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10025")]
#[visit(optional)]
pub struct Ring {
    /// The prefab of one shot, with the Dungeon Threat script.
    pub threat: InheritableVariable<Option<ModelResource>>,
    /// How near a hero must be, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.25)]
    pub range: InheritableVariable<f32>,
    /// How many there are.
    #[reflect(min_value = 3.0, max_value = 32.0)]
    pub count: InheritableVariable<u32>,
    /// How fast they fly, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// How far they fly, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.5)]
    pub length: InheritableVariable<f32>,
}

impl Default for Ring {
    fn default() -> Self {
        Self {
            threat: None.into(),
            range: 6.0.into(),
            count: 8.into(),
            speed: 4.0.into(),
            length: 8.0.into(),
        }
    }
}

impl Pattern for Ring {
    fn threat(&self) -> Option<&Option<ModelResource>> {
        Some(&self.threat)
    }

    fn plan(&self, aim: &Aim) -> Option<Plan> {
        let count = (*self.count).clamp(1, MOST);
        // Every other ring goes through the gaps of the one before.
        let shift = (aim.turn % 2) as f32 / 2.0;
        let shots = (0..count).map(|shot| {
            let way = turned(aim.direction, (shot as f32 + shift) / count as f32);
            aim.shot(&self.threat, way, *self.speed, *self.length)
        });
        aim.sees_within(*self.range).then(|| Plan::of(shots))
    }
}

impl ScriptTrait for Ring {}

impl Declared for Ring {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: threat)
    }
}
