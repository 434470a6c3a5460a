use dungeon_rules::course::{Pace, Tuning};
use dungeon_rules::{Shuttle, Spot};
use dungeon_stage::height;
use sim::scripts;
use sim::scripts::Sprite;
use sim::scripts::prelude::*;
use sim::space::{mirror, move_to};

/// Rolls back and forth across the way. Add Hazard to make it hurt.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30008")]
#[visit(optional)]
pub struct Boulder {
    /// Its speed, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 6.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// How long it rests at each end, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub wait_seconds: InheritableVariable<f32>,
    /// The picture whose animation stops while it rests.
    pub picture: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    shuttle: Kept<Shuttle>,
}

impl Default for Boulder {
    fn default() -> Self {
        let Pace { speed, wait } = Tuning::default().boulder;
        Self {
            speed: speed.into(),
            wait_seconds: wait.into(),
            picture: Default::default(),
            shuttle: Kept::default(),
        }
    }
}

impl Boulder {
    pub(super) fn pace(&self) -> Pace {
        Pace {
            speed: *self.speed,
            wait: *self.wait_seconds,
        }
    }

    pub(super) fn set_shuttle(&mut self, shuttle: Shuttle) {
        *self.shuttle = shuttle;
    }

    /// Where it is once tick number `tick` has run.
    pub fn place_after(&self, tick: u32) -> Vec2 {
        let Spot { x, y, .. } = self.shuttle.spot_at(tick);
        mirror(Vec2::new(x, y))
    }
}

impl Behaviour for Boulder {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let place = self.place_after(tick.run.tick());
        let rolls = place != tick.place();
        if rolls {
            move_to(tick.graph, tick.node, place);
            height::sort_in_depth(tick.graph, tick.node, place);
        }
        if let Ok(sprite) = scripts::of_mut::<Sprite>(tick.graph, *self.picture) {
            sprite.set_pace(rolls.into());
        }
        Ok(())
    }
}

impl_script!(Boulder);
