use super::prelude::*;
use super::set_visible;
use crate::space::tile_at;
use serde::{Deserialize, Serialize};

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
    flame: Kept<Flame>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Flame {
    #[default]
    Unlit,
    Lit,
    /// For the rest of the run.
    Out,
}

impl Checkpoint {
    pub fn is_reached(&self) -> bool {
        *self.flame != Flame::Unlit
    }

    /// For a run that is resumed.
    pub fn mark_reached(&mut self) {
        *self.flame = Flame::Lit;
    }

    pub fn is_out(&self) -> bool {
        *self.flame == Flame::Out
    }

    /// For one that the hero cannot come back to alive. It is not lit again.
    pub fn put_out(&mut self) {
        *self.flame = Flame::Out;
    }
}

impl Behaviour for Checkpoint {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let is_lit = *self.flame == Flame::Lit;
        set_visible(tick.graph, *self.unlit_picture, !is_lit);
        set_visible(tick.graph, *self.lit_picture, is_lit);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if !self.is_reached() {
            self.mark_reached();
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
