use fyrox::scene::dim2::rigidbody::RigidBody;
use sim::declared::{Pace, Route};
use sim::is_solid;
use sim::scripts::prelude::*;
use sim::space::{mirror, move_to};

/// Moves its node there and back, for ever. The node stands at the start of the way.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f394a695-d02c-4015-a4cf-64d1837f32cd")]
#[visit(optional)]
pub struct Patrol {
    /// Where it goes, in tiles rightwards (X) and upwards (Y).
    #[reflect(min_value = -100.0, max_value = 100.0, step = 1.0)]
    pub travel: InheritableVariable<Vec2>,
    /// How long one way takes, in seconds.
    #[reflect(min_value = 0.1, max_value = 60.0, step = 0.1)]
    pub seconds: InheritableVariable<f32>,
    /// How long it waits at each end, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub wait_seconds: InheritableVariable<f32>,
    /// How much of a round trip is done when the level starts, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub phase: InheritableVariable<f32>,
    /// Slow down at the ends, like a pendulum.
    pub eased: InheritableVariable<bool>,
    #[reflect(hidden)]
    start: Kept<Option<Vec2>>,
    #[reflect(hidden)]
    pace: Kept<Pace>,
}

impl Default for Patrol {
    fn default() -> Self {
        Self {
            travel: Vec2::new(0.0, 3.0).into(),
            seconds: 1.0.into(),
            wait_seconds: 0.0.into(),
            phase: 0.0.into(),
            eased: false.into(),
            start: Kept(None),
            pace: Kept::default(),
        }
    }
}

impl Patrol {
    fn way(&self) -> Route {
        Route {
            way: mirror(*self.travel),
            seconds: *self.seconds,
            wait_seconds: *self.wait_seconds,
            phase: *self.phase,
            eased: *self.eased,
            pace: *self.pace,
        }
    }
}

impl Behaviour for Patrol {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        // Its first move, to wherever its Phase puts it, is a jump.
        let is_under_way = self.start.is_some();
        let start = *self.start.get_or_insert(tick.place());
        let place = start + self.way().offset_after(tick.run.tick());
        let carries = is_solid(tick.graph, tick.node);
        match tick.graph[tick.node].cast_mut::<RigidBody>() {
            Some(platform) if carries => platform.set_next_kinematic_translation(place),
            _ => {
                move_to(tick.graph, tick.node, place);
                if is_under_way {
                    tick.note_step(self.way().step_on(tick.run.tick()));
                }
            }
        }
        Ok(())
    }
}

impl Declared for Patrol {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Slides(mirror(*self.travel))]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Travels(field!(self.travel), *self.travel)]
    }

    fn route(&self) -> Option<Route> {
        Some(self.way())
    }

    fn set_pace(&mut self, pace: Pace) {
        *self.pace = pace;
    }

    fn move_route(&mut self, start: Vec2) {
        *self.start = Some(start);
    }
}

impl_script!(Patrol);
