use dungeon_rules::course::{Pace, Tuning};
use sim::scripts::prelude::*;

/// How a platform or a lift goes. Its Footing script does the moving.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30006")]
#[visit(optional)]
pub struct Mover {
    /// Its speed between the stops, in tiles per second.
    #[reflect(min_value = 0.5, max_value = 6.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// How long it waits at each stop, in seconds. It waits longer if the hero needs that to get on.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub wait_seconds: InheritableVariable<f32>,
}

impl Default for Mover {
    fn default() -> Self {
        let Pace { speed, wait } = Tuning::default().platform;
        Self {
            speed: speed.into(),
            wait_seconds: wait.into(),
        }
    }
}

impl Mover {
    pub(super) fn pace(&self) -> Pace {
        Pace {
            speed: *self.speed,
            wait: *self.wait_seconds,
        }
    }
}

impl ScriptTrait for Mover {}

impl Declared for Mover {
    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }
}
