//! Passing over the many nodes of a large level that sleep just as they began.

use super::cast::Cast;
use super::pose::Pose;
use fyrox::scene::graph::Graph;
use sim::{Nap, Whole};
use std::cell::Cell;

/// For each node of a cast, the nap in which one run last had it in its first pose.
pub struct Calm(Vec<Cell<Option<Nap>>>);

impl Calm {
    pub fn new(cast: &Cast) -> Self {
        Self(vec![Cell::new(None); cast.nodes.len()])
    }

    /// The places in the cast of all the others, in order.
    pub fn others(&self, graph: &Graph, cast: &Cast) -> Vec<usize> {
        let whole = Whole::of(graph);
        let is_calm = |nth: usize| {
            let ((node, start), known) = (&cast.nodes[nth], &self.0[nth]);
            let nap = whole.nap(*node);
            if nap.is_some() && nap != known.get() {
                let is_as_it_began = whole.node(*node).is_some_and(|it| Pose::of(it) == *start);
                known.set(nap.filter(|_| is_as_it_began));
            }
            nap.is_some() && nap == known.get()
        };
        Vec::from_iter((0..cast.nodes.len()).filter(|&nth| !is_calm(nth)))
    }
}
