use super::prelude::*;
use super::set_visible;
use crate::space::tile_at;

/// A place to come back to. It counts the first time that it is touched, and stays lit. It needs a
/// sensor collider as its child.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bc825a3d-45cd-4b4e-a7c5-69f1891f4bfd")]
#[visit(optional)]
pub struct Checkpoint {
    /// A line of advice about the section that starts here.
    pub hint: InheritableVariable<String>,
    /// The picture shown until it is reached.
    pub unlit_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown from then on.
    pub lit_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when it is reached.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    reached: Kept<bool>,
}

impl Checkpoint {
    pub fn is_reached(&self) -> bool {
        *self.reached
    }

    /// For a run that is resumed.
    pub fn mark_reached(&mut self) {
        *self.reached = true;
    }
}

impl Behaviour for Checkpoint {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        set_visible(tick.graph, *self.unlit_picture, !*self.reached);
        set_visible(tick.graph, *self.lit_picture, *self.reached);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if !std::mem::replace(&mut *self.reached, true) {
            tick.run.report(GameEvent::CheckpointReached {
                tile: tile_at(tick.place()),
            });
            tick.run.cue(&self.effect, tick.place(), None);
        }
        Ok(())
    }
}

impl Declared for Checkpoint {
    fn powers(&self) -> Vec<Power> {
        vec![Power::SetsStart]
    }
}

impl_script!(Checkpoint);
