use super::plan::{Aim, MOST, Pattern, Plan};
use dungeon_stage::compass::turned;
use dungeon_stage::lacking;
use sim::scripts::prelude::*;

/// A shot at where a hero stands, or a fan of them.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10022")]
#[visit(optional)]
pub struct Shot {
    /// The prefab of one shot, with the Dungeon Threat script.
    pub threat: InheritableVariable<Option<ModelResource>>,
    /// How near a hero must be, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.25)]
    pub range: InheritableVariable<f32>,
    /// How fast it flies, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// How many there are side by side.
    #[reflect(min_value = 1.0, max_value = 9.0)]
    pub count: InheritableVariable<u32>,
    /// The angle between two of them, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub degrees_apart: InheritableVariable<f32>,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            threat: None.into(),
            range: 10.0.into(),
            speed: 9.0.into(),
            count: 1.into(),
            degrees_apart: 15.0.into(),
        }
    }
}

impl Pattern for Shot {
    fn threat(&self) -> Option<&Option<ModelResource>> {
        Some(&self.threat)
    }

    fn plan(&self, aim: &Aim) -> Option<Plan> {
        let count = (*self.count).clamp(1, MOST);
        let shots = (0..count).map(|shot| {
            let aside = shot as f32 - (count - 1) as f32 / 2.0;
            let way = turned(aim.direction, aside * *self.degrees_apart / 360.0);
            aim.shot(&self.threat, way, *self.speed, f32::MAX)
        });
        aim.sees_within(*self.range).then(|| Plan::of(shots))
    }
}

impl ScriptTrait for Shot {}

impl Declared for Shot {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: threat)
    }
}
