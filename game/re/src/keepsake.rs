use fyrox::core::color::Color;
use sim::scripts::prelude::*;

/// A treasure off the way, which the hero takes by touching its sensor collider. The player then
/// keeps it for good. It is worth no score.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d1f5b52-6c0e-4f3a-9b84-2e6a0c93d7f1")]
#[visit(optional)]
pub struct Keepsake {
    /// The checkpoint at which its section starts, or the hero for the first section. The page of
    /// sections shows it there.
    pub section: InheritableVariable<Handle<Node>>,
    /// Its Rectangle.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The colour of that picture for a player who has it already.
    pub found_color: InheritableVariable<Color>,
    /// The effect prefab shown when it is taken.
    pub effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Keepsake {
    fn default() -> Self {
        Self {
            section: Default::default(),
            picture: Default::default(),
            found_color: Color::from_rgba(255, 255, 255, 90).into(),
            effect: None.into(),
        }
    }
}

impl Behaviour for Keepsake {
    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        tick.run.cue(&self.effect, tick.place(), None);
        tick.graph[tick.node].set_enabled(false);
        Ok(())
    }
}

impl Declared for Keepsake {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Vanishes]
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Coin(0))
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsSensor, Fact::Treasure("keepsake")]
    }
}

impl_script!(Keepsake);
