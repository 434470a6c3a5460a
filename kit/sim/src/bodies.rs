//! What a script can do to the hero and to loose bodies, such as corpses, in any mode.

use super::{Area, Bounds, Run, Tick, Whole, colliders, hit_areas, only_solids};
use crate::declared::{Role, has_role};
use crate::handling::{Bodies, Body, Handling};
use crate::space::{TILE_PIXELS, Vec2, move_to, place_of};
use crate::touch::reach;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::QueryFilterFlags;
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::{graph::Graph, node::Node, rigidbody::RigidBodyType};

/// A body that is teleported is put on top of those that are there, up to this many pixels higher.
const HIGHEST_PILE: u8 = 64;

impl Bodies {
    /// Sets velocities once the physics has stepped, so that the order of scripts does not matter.
    /// A hero steers, so its own script takes up its drift.
    pub(crate) fn set_going(&self, graph: &mut Graph) {
        for &(node, handling) in &self.this_tick {
            let drift = match graph.try_get_node(node).is_ok_and(is_hero) {
                true => [None; 2],
                false => handling.drift(),
            };
            if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node)
                && body.body_type() == RigidBodyType::Dynamic
            {
                let own = body.lin_vel();
                let carried = Vec2::new(drift[0].unwrap_or(own.x), drift[1].unwrap_or(own.y));
                body.set_lin_vel(handling.launch.unwrap_or(carried));
            }
        }
    }

    /// Nothing that was done to the hero outlasts its life.
    pub(crate) fn end_tick(&mut self, graph: &Graph, hero_is_back: bool) {
        self.last_tick = std::mem::take(&mut self.this_tick);
        if hero_is_back {
            (self.last_tick).retain(|&(node, _)| !graph.try_get_node(node).is_ok_and(is_hero));
        }
        (self.found, self.hero_is_back) = (None, hero_is_back);
    }

    fn find(&self, graph: &Graph) -> Vec<Body> {
        let found = Whole::of(graph).restless().filter_map(|(handle, node)| {
            let body = node.cast::<RigidBody>()?;
            if body.body_type() == RigidBodyType::Static || !node.is_globally_enabled() {
                return None;
            }
            let is_loose =
                body.body_type() == RigidBodyType::Dynamic && !body.is_translation_locked();
            let is_hero = is_hero(node);
            Some(Body {
                area: (is_loose || is_hero).then(|| hit_areas(graph, handle).next())??,
                node: handle,
                place: place_of(node),
                velocity: body.lin_vel(),
                is_hero,
                has_arrived: self.last_handling(handle).is_teleported,
            })
        });
        found.collect()
    }
}

fn is_hero(node: &Node) -> bool {
    has_role(node, |role| role == Role::Hero)
}

impl Run {
    /// What scripts did to a body on the tick before. A hero's script reads this to go along with it.
    pub fn handling_of(&self, body: Handle<Node>) -> Handling {
        self.bodies.last_handling(body)
    }

    /// Whether a script has launched, carried or teleported a body on this very tick.
    pub fn is_handled(&self, body: Handle<Node>) -> bool {
        self.bodies.this_tick.iter().any(|(node, _)| *node == body)
    }

    /// Whether the hero was put back on the tick before, after a death or by Restart.
    pub fn hero_is_back(&self) -> bool {
        self.bodies.hero_is_back
    }
}

impl Tick<'_> {
    fn find_bodies(&mut self) {
        if self.run.bodies.found.is_none() {
            self.run.bodies.found = Some(self.run.bodies.find(self.graph));
        }
    }

    fn found_bodies(&self) -> impl Iterator<Item = &Body> {
        let all = self.run.bodies.found.iter().flatten();
        all.filter(|body| body.node != self.node && self.graph.is_valid_handle(body.node))
    }

    /// Those of the hero and the loose bodies that pass a test.
    pub fn bodies_where(&mut self, is_wanted: impl Fn(&Body) -> bool) -> Vec<Body> {
        self.find_bodies();
        let wanted = self.found_bodies().filter(|body| is_wanted(body));
        wanted.cloned().collect()
    }

    /// The hero, as `touched` may want it.
    pub fn hero(&mut self) -> Option<Body> {
        self.bodies_where(|body| body.is_hero).into_iter().next()
    }

    /// The hero and the loose bodies that overlap one of this node's sensor colliders.
    pub fn bodies_inside(&mut self) -> Vec<Body> {
        self.find_bodies();
        let is_inside = |body: &&Body| {
            colliders(self.graph, self.node).any(|sensor| {
                let apart = sensor.global_position().xy() - body.area.centre;
                let within = body.area.reach + reach(sensor.shape()).unwrap_or(0.0);
                sensor.is_sensor()
                    && sensor.is_globally_enabled()
                    && apart.norm_squared() <= within * within
                    && Area::of(&self.graph[sensor.handle()])
                        .is_some_and(|area| body.area.would_touch(body.area.centre, &area))
            })
        };
        self.found_bodies().filter(is_inside).cloned().collect()
    }

    /// Throws a body, in tiles per second. No jump cuts the throw short.
    pub fn launch(&mut self, body: &Body, velocity: Vec2) {
        if velocity.norm().is_finite() {
            self.run.bodies.handling_mut(body.node).launch = Some(velocity);
        }
    }

    /// Takes a body along for one tick, in tiles per second, as a belt or a stream does. The hero
    /// still steers. An axis on which `velocity` is zero is left alone, and several calls are averaged.
    pub fn carry(&mut self, body: &Body, velocity: Vec2) {
        let carried = &mut self.run.bodies.handling_mut(body.node).carried;
        for ((sum, count), speed) in carried.iter_mut().zip([velocity.x, velocity.y]) {
            if speed != 0.0 && speed.is_finite() {
                (*sum, *count) = (*sum + speed, *count + 1.0);
            }
        }
    }

    /// Puts a body at a place, or on top of the bodies there. It keeps its velocity, and touches
    /// nothing in between.
    pub fn teleport(&mut self, body: &Body, place: Vec2) {
        if !place.norm().is_finite() {
            return;
        }
        self.find_bodies();
        // The physics takes its next step there.
        let room = body.area.reach + body.velocity.norm() * rules::tick::TICK_SECONDS;
        crate::wake_within(
            self.graph,
            Bounds::around(place, room + crate::sleep::MARGIN),
        );
        let place = self.room_above(body, place);
        move_to(self.graph, body.node, place);
        if let Ok(moved) = self.graph.try_get_mut_of_type::<RigidBody>(body.node) {
            moved.wake_up();
        }
        self.run.bodies.handling_mut(body.node).is_teleported = true;
        if body.is_hero {
            self.run.bodies.hero_is_teleported = true;
            self.run.set_focus(place);
        }
    }

    /// Where a ceiling comes first, the physics is left to push the bodies apart.
    fn room_above(&self, body: &Body, place: Vec2) -> Vec2 {
        let centre = place + (body.area.centre - body.place);
        let is_free = |rise: &Vec2| {
            let mut others = self.found_bodies().filter(|it| it.node != body.node);
            others.all(|other| !body.area.would_touch(centre + rise, &other.area))
        };
        let is_under_ceiling = |rise: &Vec2| {
            let mut fixed = only_solids();
            fixed.flags |= QueryFilterFlags::from_bits_retain(
                rapier2d::pipeline::QueryFilterFlags::EXCLUDE_DYNAMIC.bits(),
            );
            let (shape, pose) = (body.area.shape(), body.area.pose_at(centre));
            let physics = &self.graph.physics2d;
            *rise == Vec2::zeros()
                || (physics.cast_shape(self.graph, shape, &pose, rise, 1.0, false, fixed)).is_none()
        };
        let mut rises =
            (0..=HIGHEST_PILE).map(|pixels| Vec2::y() * f32::from(pixels) / TILE_PIXELS);
        place + (rises.find(is_free).filter(is_under_ceiling)).unwrap_or_default()
    }
}
