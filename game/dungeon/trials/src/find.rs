use sim::scripts::prelude::*;
use sim::scripts::set_visible;

/// A side room's key or treasure. It needs a sensor collider as its child.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a4be0c7-61d3-4f28-b5a9-3e7c10d2f002")]
#[visit(optional)]
pub struct Find {
    /// The picture shown until it is taken.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The picture shown from then on, if any.
    pub taken_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when it is taken.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    is_taken: Kept<bool>,
}

impl Find {
    pub fn is_taken(&self) -> bool {
        *self.is_taken
    }

    /// For a room that is entered again.
    pub fn mark_taken(&mut self) {
        *self.is_taken = true;
    }
}

impl Behaviour for Find {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        set_visible(tick.graph, *self.picture, !*self.is_taken);
        set_visible(tick.graph, *self.taken_picture, *self.is_taken);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if !std::mem::replace(&mut *self.is_taken, true) {
            tick.run.cue(&self.effect, tick.place(), None);
        }
        Ok(())
    }
}

impl_script!(Find);
