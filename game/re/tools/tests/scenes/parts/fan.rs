use super::prelude::*;
use sim::space::mirror;

/// Blows the hero and corpses along while they are in its sensor collider.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4e9b7c31-52d8-4a06-b3f4-8c1d60e5a792")]
#[visit(optional)]
pub struct Fan {
    /// In tiles per second, rightwards (X) and upwards (Y).
    pub wind: InheritableVariable<Vec2>,
}

impl Behaviour for Fan {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        for body in tick.bodies_inside() {
            tick.carry(&body, mirror(*self.wind));
        }
        Ok(())
    }
}

impl_script!(Fan);
