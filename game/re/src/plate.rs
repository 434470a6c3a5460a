use sim::colliders;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;

/// A pressure plate. It is down while the hero or a corpse is in its sensor collider.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a23e49a6-bce4-4bc8-8e5d-ec102301e67b")]
#[visit(optional)]
pub struct Plate {
    /// The picture shown while it is up.
    pub up_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown while it is down.
    pub down_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when it goes down.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    was_down: Kept<bool>,
}

impl Plate {
    /// The physics lists a pair only if one of it is a dynamic body, which is just what has weight.
    pub fn is_down(graph: &Graph, plate: Handle<Node>) -> bool {
        colliders(graph, plate)
            .any(|sensor| sensor.active_intersects(&graph.physics2d).next().is_some())
    }
}

impl Behaviour for Plate {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let is_down = Self::is_down(tick.graph, tick.node);
        if !std::mem::replace(&mut *self.was_down, is_down) && is_down {
            tick.run.cue(&self.effect, tick.place(), None);
        }
        set_visible(tick.graph, *self.up_picture, !is_down);
        set_visible(tick.graph, *self.down_picture, is_down);
        Ok(())
    }
}

impl Declared for Plate {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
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
            Fact::Trigger("plate"),
            Fact::Opens("gate"),
        ]
    }
}

impl_script!(Plate);
