use super::prelude::*;
use crate::sim::{Carry, Run, colliders};
use crate::space::{mirror, move_to};
use fyrox::scene::dim2::rigidbody::RigidBody;
use rules::tick::ticks_in;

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
        }
    }
}

impl Patrol {
    /// Whether a node is solid, so that the physics must move it and what rests on it.
    pub fn carries(graph: &Graph, node: Handle<Node>) -> bool {
        colliders(graph, node).any(|collider| !collider.is_sensor())
    }

    /// How far from its start it is once tick number `tick` has run, in world coordinates.
    pub fn offset_after(&self, tick: u32) -> Vec2 {
        let moving = u64::from(ticks_in(*self.seconds).max(1));
        let leg = moving + u64::from(ticks_in(*self.wait_seconds));
        let head_start = (self.phase.rem_euclid(1.0) * (2 * leg) as f32).round() as u64;
        let now = (u64::from(tick) + head_start) % (2 * leg);
        let done = (now % leg).min(moving) as f32 / moving as f32;
        let along = if now < leg { done } else { 1.0 - done };
        let along = if *self.eased {
            along * along * (3.0 - 2.0 * along)
        } else {
            along
        };
        mirror(*self.travel) * along
    }

    /// How far tick number `tick` moves it, in world coordinates.
    pub fn step_on(&self, tick: u32) -> Vec2 {
        self.offset_after(tick) - self.offset_after(tick.saturating_sub(1))
    }

    /// Puts each one on its new way at once. A platform that jumped there would fling the hero.
    pub(crate) fn carry_on(graph: &mut Graph, run: &Run, carry: &Carry) -> GameResult {
        let nodes: Vec<_> = super::all::<Self>(graph).map(|(node, _)| node).collect();
        for node in nodes {
            if let Some(start) = carry.place_in_file(node) {
                let patrol = super::of_mut::<Self>(graph, node)?;
                *patrol.start = Some(start);
                let place = start + patrol.offset_after(run.tick().saturating_sub(1));
                move_to(graph, node, place);
            }
        }
        Ok(())
    }
}

impl Behaviour for Patrol {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        // Its first move, to wherever its Phase puts it, is a jump.
        let is_under_way = self.start.is_some();
        let start = *self.start.get_or_insert(tick.place());
        let place = start + self.offset_after(tick.run.tick());
        let carries = Self::carries(tick.graph, tick.node);
        match tick.graph[tick.node].cast_mut::<RigidBody>() {
            Some(platform) if carries => platform.set_next_kinematic_translation(place),
            _ => {
                move_to(tick.graph, tick.node, place);
                if is_under_way {
                    tick.note_step(self.step_on(tick.run.tick()));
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
}

impl_script!(Patrol);
