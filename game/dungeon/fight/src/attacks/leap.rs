use super::plan::{Aim, Pattern, Plan, Strike, Travel};
use dungeon_stage::{Gait, lacking};
use sim::scripts::prelude::*;

/// A leap onto the tile where a hero stands, over any pit.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10024")]
#[visit(optional)]
pub struct Leap {
    /// The prefab of the landing, with the Dungeon Threat script.
    pub threat: InheritableVariable<Option<ModelResource>>,
    /// Another threat that goes out from there, if any.
    pub shockwave: InheritableVariable<Option<ModelResource>>,
    /// How near a hero must be, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.25)]
    pub range: InheritableVariable<f32>,
    /// How long it is in the air, in seconds.
    #[reflect(min_value = 0.2, max_value = 2.0, step = 0.05)]
    pub air_seconds: InheritableVariable<f32>,
    /// How high it goes, in tiles.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 0.25)]
    pub height: InheritableVariable<f32>,
}

impl Default for Leap {
    fn default() -> Self {
        Self {
            threat: None.into(),
            shockwave: None.into(),
            range: 5.0.into(),
            air_seconds: 0.55.into(),
            height: 1.5.into(),
        }
    }
}

impl Pattern for Leap {
    fn threat(&self) -> Option<&Option<ModelResource>> {
        Some(&self.threat)
    }

    fn plan(&self, aim: &Aim) -> Option<Plan> {
        if !aim.sees_within(*self.range) {
            return None;
        }
        let to = aim.arena.nearest(aim.target.place, Gait::Walk)?;
        let seconds = self.air_seconds.max(0.1);
        let shockwave = self.shockwave.is_some().then_some(&self.shockwave);
        let strikes = [&self.threat]
            .into_iter()
            .chain(shockwave)
            .map(|threat| Strike {
                delay: seconds,
                ..aim.strike(threat, to)
            });
        Some(Plan {
            travel: Some(Travel {
                to,
                seconds,
                arc: *self.height,
            }),
            ..Plan::of(strikes)
        })
    }
}

impl ScriptTrait for Leap {}

impl Declared for Leap {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: threat)
    }
}
