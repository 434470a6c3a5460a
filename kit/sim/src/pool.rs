//! The engine's pool of nodes, which a graph shows only to reflection.

use fyrox::core::reflect::GetField;
use fyrox::scene::graph::{Graph, NodePool};

pub(crate) fn swap(graph: &mut Graph, other: &mut NodePool) {
    graph.get_field_mut::<NodePool>("pool", &mut |pool| {
        std::mem::swap(pool.expect("a graph keeps its nodes in `pool`"), other);
    });
}

/// Lends the nodes and the rest of their graph at the same time. The physics hears nothing of a
/// node that is taken out of the pool, or put back.
pub(crate) fn with<T>(graph: &mut Graph, work: impl FnOnce(&mut NodePool, &mut Graph) -> T) -> T {
    let mut pool = NodePool::new();
    swap(graph, &mut pool);
    let outcome = crate::panics::defer(|| work(&mut pool, graph));
    swap(graph, &mut pool);
    outcome.resume()
}
