//! Names that tell instances of one prefab apart.

use crate::content::Content;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use std::collections::{HashMap, HashSet};

/// `Saw 12` gives `Saw` and 12. The first of a kind has no number.
pub(crate) fn split(name: &str) -> (&str, u32) {
    name.rsplit_once(' ')
        .and_then(|(kind, number)| Some((kind, number.parse().ok()?)))
        .unwrap_or((name, 1))
}

/// Gives each new node the next number of its kind, unless it is the first.
pub fn number(graph: &mut Graph, root: Handle<Node>, new: &[Handle<Node>]) {
    let is_new: HashSet<_> = new.iter().collect();
    let mut highest: HashMap<String, u32> = HashMap::new();
    for node in (Content { graph, root }).nodes() {
        if !is_new.contains(&node.handle()) {
            let (kind, number) = split(node.name());
            let highest = highest.entry(kind.into()).or_default();
            *highest = number.max(*highest);
        }
    }
    for &node in new {
        let Ok(node) = graph.try_get_node_mut(node) else {
            continue;
        };
        let kind = split(node.name()).0.to_owned();
        let number = highest.entry(kind.clone()).or_default();
        *number = number.saturating_add(1);
        if *number > 1 {
            node.set_name(format!("{kind} {number}"));
        }
    }
}
