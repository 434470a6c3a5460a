use super::plan::{Aim, Flight, Pattern, Plan, Strike, Travel};
use dungeon_stage::{FOOT, lacking};
use sim::scripts::prelude::*;

/// A rush in a straight line, through a hero and on. It stops short of walls and pits.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10023")]
#[visit(optional)]
pub struct Charge {
    /// The prefab of its rushing body, with the Dungeon Threat script.
    pub threat: InheritableVariable<Option<ModelResource>>,
    /// How near a hero must be, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.25)]
    pub range: InheritableVariable<f32>,
    /// How fast it rushes, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// How far it goes on past the hero, in tiles.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub overshoot: InheritableVariable<f32>,
}

impl Default for Charge {
    fn default() -> Self {
        Self {
            threat: None.into(),
            range: 7.0.into(),
            speed: 11.0.into(),
            overshoot: 3.0.into(),
        }
    }
}

impl Pattern for Charge {
    fn threat(&self) -> Option<&Option<ModelResource>> {
        Some(&self.threat)
    }

    fn plan(&self, aim: &Aim) -> Option<Plan> {
        let most = aim.distance() + self.overshoot.max(0.0);
        let flight = Flight {
            speed: self.speed.max(1.0),
            length: aim
                .arena
                .free_run(aim.from, aim.direction, most, FOOT, aim.gait),
        };
        // A hero with its back to a wall is a little further than the rush can go.
        let gets_there = flight.length + 2.0 * FOOT >= aim.distance();
        (gets_there && aim.sees_within(*self.range)).then(|| Plan {
            travel: Some(Travel {
                to: aim.from + aim.direction * flight.length,
                seconds: flight.seconds(),
                arc: 0.0,
            }),
            ..Plan::of([Strike {
                flight: Some(flight),
                is_carried: true,
                ..aim.strike(&self.threat, aim.from)
            }])
        })
    }
}

impl ScriptTrait for Charge {}

impl Declared for Charge {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: threat)
    }
}
