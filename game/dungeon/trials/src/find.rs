use serde::{Deserialize, Serialize};
use sim::Run;
use sim::scripts::prelude::*;
use sim::scripts::{set_faint, set_visible};

/// Its part in a key's challenge. A touch takes only one that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guise {
    #[default]
    Plain,
    /// The key, which the challenge moves and gives.
    Prize,
    /// The key, faint until its guards have fallen.
    Guarded,
    /// A chest that may hide the key.
    Cover { is_open: bool },
}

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
    #[reflect(hidden)]
    pub guise: Kept<Guise>,
}

impl Find {
    pub fn is_taken(&self) -> bool {
        *self.is_taken
    }

    pub fn take(&mut self, run: &mut Run, place: Vec2) {
        if !std::mem::replace(&mut *self.is_taken, true) {
            run.cue(&self.effect, place, None);
        }
    }

    /// For a room that is entered again.
    pub fn mark_taken(&mut self) {
        *self.is_taken = true;
    }
}

impl Behaviour for Find {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let is_empty = *self.is_taken || *self.guise == Guise::Cover { is_open: true };
        set_visible(tick.graph, *self.picture, !is_empty);
        set_visible(tick.graph, *self.taken_picture, is_empty);
        set_faint(tick.graph, *self.picture, *self.guise == Guise::Guarded);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if *self.guise == Guise::Plain {
            let place = tick.place();
            self.take(tick.run, place);
        }
        Ok(())
    }
}

impl_script!(Find);
