use super::plan::{Aim, MOST, Pattern, Plan};
use dungeon_stage::compass::turned;
use dungeon_stage::lacking;
use sim::scripts::prelude::*;

/// Calls other enemies, who fall when a boss does and cannot call more. Give it another attack too.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10027")]
#[visit(optional)]
pub struct Summon {
    /// The prefab of the enemy that comes.
    pub enemy: InheritableVariable<Option<ModelResource>>,
    /// How many come for one hero on normal. Those who are left count towards it.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub count: InheritableVariable<u32>,
    /// How far from it they appear, in tiles.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.5)]
    pub distance: InheritableVariable<f32>,
}

impl Default for Summon {
    fn default() -> Self {
        Self {
            enemy: None.into(),
            count: 2.into(),
            distance: 3.0.into(),
        }
    }
}

impl Pattern for Summon {
    fn plan(&self, aim: &Aim) -> Option<Plan> {
        let wanted = (*self.count as f32 * aim.numbers).round() as u32;
        let count = wanted.clamp(1, MOST).saturating_sub(aim.others);
        let place = |one: u32| {
            let way = turned(aim.direction, 0.25 + one as f32 / count as f32);
            (self.enemy.clone_inner(), aim.from + way * *self.distance)
        };
        Some(Plan {
            summons: (0..count).map(place).collect(),
            ..Plan::default()
        })
    }
}

impl ScriptTrait for Summon {}

impl Declared for Summon {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: enemy)
    }
}
