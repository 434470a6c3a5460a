//! Taking a thing's nodes out of the graph and the physics, and putting them back.

use super::things::Thing;
use crate::pool;
use fyrox::core::pool::{Handle, Ticket};
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2::{collider::Collider, rigidbody::RigidBody};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::{Node, SyncContext};
use std::mem::{ManuallyDrop, replace};

/// A sleeping thing's nodes, in the order of its list. Their places in the pool are reserved.
pub(super) struct Bed(Vec<(ManuallyDrop<Ticket<Node>>, Node)>);

impl Bed {
    /// Unlinking a node would take it out of the physics, and make it forget its parent. So `spare`,
    /// which has no parent or children, stands in for it.
    pub fn of(thing: &Thing, graph: &mut Graph, spare: &mut Node) -> Self {
        let (root, parent) = (thing.root(), graph[thing.root()].parent());
        std::mem::swap(&mut graph[root], spare);
        // That lists it twice under its parent, so it takes two stand-ins to strike it off.
        graph.link_nodes(root, parent);
        let second = graph[root].clone();
        graph.isolate_node(root);
        graph[root] = second;
        graph.isolate_node(root);
        std::mem::swap(&mut graph[root], spare);

        pool::with(graph, |pool, _| {
            let taken = thing.nodes.iter().map(|&node| pool.take_reserve(node));
            // A ticket panics if it is dropped, as those of a run that has ended are.
            Self((taken.map(|(ticket, node)| (ManuallyDrop::new(ticket), node))).collect())
        })
    }

    pub fn node(&self, nth: usize) -> &Node {
        &self.0[nth].1
    }

    pub fn rise(self, graph: &mut Graph, spare: &Node) {
        let (root, parent) = (self.node(0).handle(), self.node(0).parent());
        pool::with(graph, |pool, _| {
            for (ticket, node) in self.0 {
                pool.put_back(ManuallyDrop::into_inner(ticket), node);
            }
        });
        if graph.is_valid_handle(parent) {
            let real = replace(&mut graph[root], spare.clone());
            graph.link_nodes(root, parent);
            graph[root] = real;
        }
    }
}

/// The engine hands them to the physics again once they are awake.
pub(super) fn withdraw_colliders(thing: &Thing, graph: &mut Graph) {
    pool::with(graph, |pool, graph| {
        for &node in &thing.nodes {
            if pool[node].cast::<Collider>().is_some() {
                pool[node].on_unlink(graph);
            }
        }
    });
}

/// Hands a thing to the physics and takes only its bodies back, which removes their colliders too.
/// The engine then believes that the physics has those, and leaves them out for good.
pub(super) fn keep_out_of_physics(thing: &Thing, graph: &mut Graph) {
    pool::with(graph, |pool, graph| {
        let mut context = SyncContext {
            nodes: pool,
            physics: &mut graph.physics,
            physics2d: &mut graph.physics2d,
            sound_context: &mut graph.sound_context,
            switches: None,
        };
        for &node in &thing.nodes {
            context.nodes[node].sync_native(node, &mut context);
        }
        let is_body = |node: &Handle<Node>| pool[*node].cast::<RigidBody>().is_some();
        for body in Vec::from_iter(thing.nodes.iter().copied().filter(is_body)) {
            pool[body].on_removed_from_graph(graph);
        }
    });
}
