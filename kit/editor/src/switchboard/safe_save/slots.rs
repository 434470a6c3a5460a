//! Keeping the editor's own nodes out of a file's slots.
//!
//! The editor puts its camera and gizmos into a scene's first free slots. A new thing would come
//! after those, and each one of them would be a vacant slot in the saved file.

use fyrox::core::{pool::Handle, reflect::GetField};
use fyrox::scene::graph::{Graph, NodePool};
use fyrox::scene::{node::Node, pivot::Pivot};

/// The editor's nodes take a few dozen of these. The rest lie between them and the file's.
const SPARE: u32 = 1024;

fn with_pool(graph: &mut Graph, mut work: impl FnMut(&mut NodePool)) {
    graph.get_field_mut::<NodePool>("pool", &mut |pool| pool.into_iter().for_each(&mut work));
}

/// Before a scene gets its tab: adds free slots, of which the last is taken first.
pub fn make_room(graph: &mut Graph) {
    with_pool(graph, |pool| {
        let last = Handle::new(pool.get_capacity() + SPARE, 1);
        if let Ok(last) = pool.spawn_at_handle(last, Node::new(Pivot::default())) {
            pool.free(last);
        }
    });
}

/// Once it has its tab: makes the first free slot the next to be taken.
pub fn fill_from_the_start(graph: &mut Graph) {
    with_pool(graph, |pool| {
        let count = pool.get_capacity() - pool.total_count();
        let (next, filler) = (
            pool.generate_free_handles(count as usize),
            Node::new(Pivot::default()),
        );
        let hold = |next: Handle<Node>| {
            let own = Handle::new(next.index(), next.generation() - 1);
            pool.spawn_at_handle(own, filler.clone()).ok()
        };
        let mut held = Vec::from_iter(next.into_iter().filter_map(hold));
        held.sort_by_key(|it| std::cmp::Reverse(it.index()));
        held.into_iter().for_each(|slot| drop(pool.free(slot)));
    });
}
