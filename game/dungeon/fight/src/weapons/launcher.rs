use super::bolt::Bolt;
use super::weapon::Weapon;
use dungeon_stage::Action;
use rules::input::Button;
use sim::scripts::prelude::*;

/// The ranged attack. It needs Dungeon Weapon beside it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10013")]
#[visit(optional)]
pub struct Launcher {
    /// The prefab that it shoots, with the Dungeon Bolt script.
    pub bolt: InheritableVariable<Option<ModelResource>>,
}

impl Behaviour for Launcher {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        match Weapon::trigger(tick, Button::Shoot, Action::Shoot)? {
            Some(used) => Bolt::shoot(tick.graph, &self.bolt, &used),
            None => Ok(()),
        }
    }
}

impl_script!(Launcher);
