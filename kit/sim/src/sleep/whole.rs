//! Reading a level whether its things are asleep or not.

use super::sleepers::{Nap, Sleepers, slots};
use crate::Bounds;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};

/// A graph with its sleeping nodes. Every list is in the order of the pool.
#[derive(Clone, Copy)]
pub struct Whole<'a> {
    graph: &'a Graph,
    sleepers: Option<&'a Sleepers>,
}

impl<'a> Whole<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let sleepers = super::sleepers(graph);
        Self { graph, sleepers }
    }

    /// A sleeping thing knows its parent, but is not among that parent's children.
    pub fn node(self, handle: Handle<Node>) -> Option<&'a Node> {
        (self.graph.try_get_node(handle).ok()).or_else(|| self.sleepers?.sleeping(handle))
    }

    pub fn pairs(self) -> impl Iterator<Item = (Handle<Node>, &'a Node)> {
        let handles = (0..self.graph.capacity()).map(|slot| self.graph.handle_from_index(slot));
        handles.filter_map(move |handle| Some((handle, self.node(handle)?)))
    }

    /// Those that are in the graph now.
    pub fn awake(self) -> impl Iterator<Item = (Handle<Node>, &'a Node)> {
        slots(self.graph, self.sleepers)
    }

    /// Those that never sleep, among them all that move.
    pub fn restless(self) -> impl Iterator<Item = (Handle<Node>, &'a Node)> {
        self.awake().filter(move |&(node, _)| !self.may_sleep(node))
    }

    /// Those that are awake, and those of the sleeping things that reach into `bounds`.
    pub fn awake_or_within(self, bounds: Bounds) -> Vec<(Handle<Node>, &'a Node)> {
        let asleep = (self.sleepers.into_iter()).flat_map(|it| it.sleeping_within(bounds));
        let mut all = Vec::from_iter(self.awake().chain(asleep.map(|it| (it.handle(), it))));
        all.sort_by_key(|(handle, _)| handle.index());
        all
    }

    /// Whether a node belongs to a thing that sleeps when it is far away.
    pub fn may_sleep(self, node: Handle<Node>) -> bool {
        self.sleepers.is_some_and(|it| it.owner(node).is_some())
    }

    /// `None` unless it is asleep.
    pub fn nap(self, node: Handle<Node>) -> Option<Nap> {
        self.sleepers?.nap(node)
    }

    pub fn has_sleepers(self) -> bool {
        self.sleepers.is_some()
    }

    /// A node and those above it.
    pub fn lineage(self, node: Handle<Node>) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(self.node(node), move |node| self.node(node.parent()))
    }

    pub fn children(self, node: Handle<Node>) -> impl Iterator<Item = &'a Node> {
        let children = self.node(node).map_or(&[][..], |node| node.children());
        children.iter().filter_map(move |&child| self.node(child))
    }
}
