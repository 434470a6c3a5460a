//! What a body rests on and bumps into, from the physics' contacts.

use fyrox::scene::dim2::rigidbody::RigidBody;
use sim::colliders;
use sim::scripts::prelude::*;

/// The engine also lists points that are merely about to touch. In tiles.
const TOUCHING: f32 = 0.02;

pub struct Contact<'a> {
    pub other: &'a RigidBody,
    /// Points from the other body towards this one.
    pub normal: Vec2,
    /// How far below this body's centre they touch, in tiles.
    pub depth: f32,
}

pub fn contacts(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = Contact<'_>> {
    let manifolds = colliders(graph, body)
        .flat_map(|collider| collider.active_contacts(&graph.physics2d))
        .flat_map(|pair| pair.manifolds);
    manifolds
        .filter(|manifold| manifold.points.iter().any(|point| point.dist < TOUCHING))
        .filter_map(move |manifold| {
            let is_first = manifold.rigid_body1.to_base::<Node>() == body;
            let (other, normal) = if is_first {
                (manifold.rigid_body2, -manifold.normal)
            } else {
                (manifold.rigid_body1, manifold.normal)
            };
            let own_points = manifold.points.iter().map(|point| {
                if is_first {
                    point.local_p1
                } else {
                    point.local_p2
                }
            });
            let up = Vec2::new(graph[body].side_vector().y, graph[body].up_vector().y);
            Some(Contact {
                depth: own_points.map(|point| -point.dot(&up)).reduce(f32::max)?,
                other: graph.try_get(other).ok()?,
                normal,
            })
        })
}

pub fn body_mut(graph: &mut Graph, node: Handle<Node>) -> Result<&mut RigidBody, GameError> {
    graph
        .try_get_mut_of_type(node)
        .map_err(|_| GameError::str("this script must be on a 2D rigid body"))
}
