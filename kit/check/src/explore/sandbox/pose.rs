//! All of one node that scripts and the physics change as a level is played.

use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::{graph::Graph, node::Node, rigidbody::RigidBodyType};
use sim::Whole;
use sim::space::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub parent: Handle<Node>,
    pub position: Vector3<f32>,
    pub rotation: UnitQuaternion<f32>,
    pub scale: Vector3<f32>,
    pub is_enabled: bool,
    is_visible: bool,
    lifetime: Option<f32>,
    pub physique: Physique,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Physique {
    None,
    Body {
        kind: RigidBodyType,
        velocity: Vec2,
        spin: f32,
        gravity_scale: f32,
    },
    Collider {
        shape: ColliderShape,
        is_sensor: bool,
        groups: [InteractionGroups; 2],
        friction: f32,
        restitution: f32,
    },
}

impl Pose {
    pub fn of(node: &Node) -> Self {
        let transform = node.local_transform();
        Self {
            parent: node.parent(),
            position: **transform.position(),
            rotation: **transform.rotation(),
            scale: **transform.scale(),
            is_enabled: node.is_enabled(),
            is_visible: node.visibility(),
            lifetime: node.lifetime(),
            physique: Physique::of(node),
        }
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self.physique, Physique::Body { kind, .. } if kind == RigidBodyType::Dynamic)
    }

    /// Whether the physics may move it.
    pub fn moves(&self) -> bool {
        matches!(self.physique, Physique::Body { kind, .. } if kind != RigidBodyType::Static)
    }

    /// About where it was so many seconds before.
    pub fn earlier(&self, seconds: f32) -> Self {
        let mut pose = self.clone();
        if let Physique::Body { velocity, spin, .. } = self.physique {
            pose.position -= (velocity * seconds).push(0.0);
            pose.rotation *= UnitQuaternion::from_axis_angle(&Vector3::z_axis(), -spin * seconds);
        }
        pose
    }

    /// It leaves alone what is already so, since each change costs the engine some work.
    pub fn give_to(&self, graph: &mut Graph, handle: Handle<Node>) {
        if !graph.is_valid_handle(handle)
            && (Whole::of(graph).node(handle)).is_some_and(|it| Self::of(it) != *self)
        {
            sim::wake(graph, handle);
        }
        let Ok(now) = graph.try_get_node(handle).map(Self::of) else {
            return;
        };
        if now == *self && !self.is_dynamic() {
            return;
        }
        // It must not fall asleep before the engine has seen the change.
        sim::wake(graph, handle);
        if now.parent != self.parent && graph.is_valid_handle(self.parent) {
            graph.link_nodes(handle, self.parent);
        }
        let node = &mut graph[handle];
        if (now.position, now.rotation, now.scale) != (self.position, self.rotation, self.scale) {
            (node.local_transform_mut())
                .set_position(self.position)
                .set_rotation(self.rotation)
                .set_scale(self.scale);
        }
        if now.is_enabled != self.is_enabled {
            node.set_enabled(self.is_enabled);
        }
        if now.is_visible != self.is_visible {
            node.set_visibility(self.is_visible);
        }
        node.set_lifetime(self.lifetime);
        // A new velocity also wakes a body, which may have lost what it slept on.
        if now.physique != self.physique || self.is_dynamic() {
            self.physique.give_to(node);
        }
    }
}

impl Physique {
    fn of(node: &Node) -> Self {
        if let Some(collider) = node.cast::<Collider>() {
            Self::Collider {
                shape: collider.shape_value(),
                is_sensor: collider.is_sensor(),
                groups: [collider.collision_groups(), collider.solver_groups()],
                friction: collider.friction(),
                restitution: collider.restitution(),
            }
        } else if let Some(body) = node.cast::<RigidBody>() {
            Self::Body {
                kind: body.body_type(),
                velocity: body.lin_vel(),
                spin: body.ang_vel(),
                gravity_scale: body.gravity_scale(),
            }
        } else {
            Self::None
        }
    }

    fn give_to(&self, node: &mut Node) {
        match *self {
            Self::Body {
                kind,
                velocity,
                spin,
                gravity_scale,
            } if let Some(body) = node.cast_mut::<RigidBody>() => {
                if body.body_type() != kind {
                    body.set_body_type(kind);
                }
                body.set_gravity_scale(gravity_scale);
                body.set_lin_vel(velocity);
                body.set_ang_vel(spin);
            }
            Self::Collider {
                ref shape,
                is_sensor,
                groups: [collision, solver],
                friction,
                restitution,
            } if let Some(collider) = node.cast_mut::<Collider>() => {
                if collider.shape() != shape {
                    collider.set_shape(shape.clone());
                }
                collider.set_is_sensor(is_sensor);
                collider.set_collision_groups(collision);
                collider.set_solver_groups(solver);
                collider.set_friction(friction);
                collider.set_restitution(restitution);
            }
            _ => {}
        }
    }
}
