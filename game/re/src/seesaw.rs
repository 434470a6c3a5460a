use crate::support::body_mut;
use sim::scripts::prelude::*;

/// Draws its plank back to level. The plank is a dynamic body with Translation Locked.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1b450935-a0e0-418b-8f04-0a2537b27c92")]
#[visit(optional)]
pub struct Seesaw {
    /// The pull towards level, as a torque for each radian of tilt.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 5.0)]
    pub spring: InheritableVariable<f32>,
}

impl Default for Seesaw {
    fn default() -> Self {
        Self {
            spring: 25.0.into(),
        }
    }
}

impl Behaviour for Seesaw {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let plank = body_mut(tick.graph, tick.node)?;
        let tilt = plank.side_vector().y;
        plank.apply_torque(-tilt * *self.spring);
        Ok(())
    }
}

impl Declared for Seesaw {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Roams]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsBody]
    }
}

impl_script!(Seesaw);
