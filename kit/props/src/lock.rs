use sim::declared::{Custody, of_node, set_custody};
use sim::scripts::prelude::*;
use sim::scripts::set_visible;

/// A solid that opens for good when the hero, or a loose body, is in its sensor collider and all of
/// its keys have been taken. Every other lock with those keys opens too, so several make one door.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "91b5d0a3-27ec-4f68-8b49-c6e1f47a3d20")]
#[visit(optional)]
pub struct Lock {
    /// The keys that it needs.
    pub keys: InheritableVariable<Vec<Handle<Node>>>,
    /// The collider that is in the way while it is shut.
    pub solid: InheritableVariable<Handle<Node>>,
    /// The picture shown while it is shut.
    pub shut_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown from then on.
    pub open_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when it opens.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    is_open: Kept<bool>,
}

impl Lock {
    /// That of the key which is least far along. `None` if it has no keys, or something else for one.
    fn custody_of_keys(&self, graph: &Graph) -> Option<Custody> {
        let custody = |&key| of_node(graph.try_get_node(key).ok()?, |it| it.custody());
        self.keys.iter().map(custody).min().flatten()
    }
}

impl Behaviour for Lock {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if !*self.is_open {
            *self.is_open = match self.custody_of_keys(tick.graph) {
                Some(Custody::Used) => true,
                Some(Custody::Held) => !tick.bodies_inside().is_empty(),
                Some(Custody::Lying) | None => false,
            };
            if *self.is_open {
                (self.keys.iter()).for_each(|&key| set_custody(tick.graph, key, Custody::Used));
                // A run that is resumed finds it open already.
                if tick.run.tick() > 0 {
                    tick.run.cue(&self.effect, tick.place(), None);
                }
            }
        }
        if let Ok(solid) = tick.graph.try_get_node_mut(*self.solid)
            && solid.is_enabled() == *self.is_open
        {
            solid.set_enabled(!*self.is_open);
        }
        set_visible(tick.graph, *self.shut_picture, !*self.is_open);
        set_visible(tick.graph, *self.open_picture, *self.is_open);
        Ok(())
    }
}

impl Declared for Lock {
    fn powers(&self) -> Vec<Power> {
        Vec::from_iter((!self.keys.is_empty()).then(|| Power::Switches(*self.solid)))
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::NeedsSensor,
            Fact::SwitchesCollider(field!(self.solid), *self.solid),
            Fact::OnTheWay("lock"),
            Fact::Triggered {
                name: "lock",
                trigger: "key",
                field: field!(self.keys),
                triggers: (*self.keys).clone(),
            },
        ]
    }
}

impl_script!(Lock);
