use sim::scripts::prelude::*;

/// Clears the level on touch. It needs a sensor collider as its child.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a537ddee-fcf5-41dd-bfcf-fa1454e1803a")]
#[visit(optional)]
pub struct Goal {}

impl Behaviour for Goal {
    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        tick.run.report(GameEvent::GoalReached);
        Ok(())
    }
}

impl Declared for Goal {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Clears]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Goal)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsSensor]
    }
}

impl_script!(Goal);
