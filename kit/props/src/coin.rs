use sim::scripts::prelude::*;

/// Something to pick up. It needs a sensor collider as its child.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ad1c259f-5e1a-47dc-94f1-a05c2b1f49ce")]
#[visit(optional)]
pub struct Coin {
    /// How many coins it is worth.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub value: InheritableVariable<u32>,
    /// The effect prefab shown when it is taken.
    pub effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Coin {
    fn default() -> Self {
        Self {
            value: 1.into(),
            effect: None.into(),
        }
    }
}

impl Behaviour for Coin {
    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        let value = *self.value;
        tick.run.report(GameEvent::CoinTaken { value });
        tick.run.cue(&self.effect, tick.place(), Some(value));
        tick.graph[tick.node].set_enabled(false);
        Ok(())
    }
}

impl Declared for Coin {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Vanishes]
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Coin(*self.value))
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsSensor]
    }
}

impl_script!(Coin);
