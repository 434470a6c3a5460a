use sim::declared::Harm;
use sim::scripts::prelude::*;

/// Hurts on touch. It needs a sensor collider as its child. Add Patrol to move it, or Pulse to
/// switch it on and off.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "24d9c390-9008-4926-a544-83af69e09e52")]
#[visit(optional)]
pub struct Hazard {
    /// How many hearts a hit takes.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub damage: InheritableVariable<u32>,
    /// Kill outright and leave no body, and destroy corpses too, as a saw does.
    pub destroys_bodies: InheritableVariable<bool>,
}

impl Default for Hazard {
    fn default() -> Self {
        Self {
            damage: 1.into(),
            destroys_bodies: false.into(),
        }
    }
}

impl Behaviour for Hazard {
    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        let hit = GameEvent::Hit {
            damage: *self.damage,
        };
        tick.run.report(if *self.destroys_bodies {
            GameEvent::Destroyed
        } else {
            hit
        });
        Ok(())
    }
}

impl Declared for Hazard {
    fn powers(&self) -> Vec<Power> {
        let kills = *self.damage > 0 || *self.destroys_bodies;
        Vec::from_iter(kills.then_some(Power::Kills))
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Hazard(Harm {
            damage: *self.damage,
            destroys_bodies: *self.destroys_bodies,
        }))
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsSensor]
    }
}

impl_script!(Hazard);
