use sim::declared::Flame;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;
use sim::space::tile_at;

/// A place to come back to. It counts the first time that it is touched, and stays lit. It needs a
/// sensor collider as its child.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bc825a3d-45cd-4b4e-a7c5-69f1891f4bfd")]
#[visit(optional)]
pub struct Checkpoint {
    /// A line of advice about the section that starts here.
    pub hint: InheritableVariable<String>,
    /// The fewest deaths that the section which starts here takes. The clear check can set it.
    pub par: InheritableVariable<Option<u32>>,
    /// The picture shown until it is reached.
    pub unlit_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown from then on.
    pub lit_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when it is reached.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    flame: Kept<Flame>,
}

impl Behaviour for Checkpoint {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let is_lit = *self.flame == Flame::Lit;
        set_visible(tick.graph, *self.unlit_picture, !is_lit);
        set_visible(tick.graph, *self.lit_picture, is_lit);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if *self.flame == Flame::Unlit {
            *self.flame = Flame::Lit;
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

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Checkpoint(*self.flame))
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::NeedsSensor,
            Fact::Advice((*self.hint).clone()),
            Fact::SectionPar(field!(self.par), *self.par),
        ]
    }

    fn flame_mut(&mut self) -> Option<&mut Flame> {
        Some(&mut self.flame)
    }
}

impl_script!(Checkpoint);
