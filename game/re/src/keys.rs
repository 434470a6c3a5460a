//! The keys of a journey. One that lies behind a lantern may be out of reach from there.

use crate::lanterns::of_node;
use re_rules::{Journey, Keys, find_among};
use sim::declared::{Custody, all_with, set_custody};
use sim::scripts::prelude::*;

/// Those that have been taken so far.
pub(super) fn taken(graph: &Graph) -> Keys {
    let those = |wanted| {
        let keys = all_with(graph, move |it| it.custody().filter(|&it| it == wanted));
        keys.map(|(key, _)| of_node(&graph[key])).collect()
    };
    Keys {
        held: those(Custody::Held),
        used: those(Custody::Used),
    }
}

/// Gives a saved journey its keys back, as far as the level still has them.
pub(super) fn resume(graph: &mut Graph, saved: &Journey) {
    let Keys { held, used } = &saved.keys;
    let nodes = Vec::from_iter(all_with(graph, |it| it.custody()).map(|(key, _)| key));
    let here = Vec::from_iter(nodes.iter().map(|&key| of_node(&graph[key])));
    for (nth, found) in find_among(&[&held[..], used].concat(), &here)
        .into_iter()
        .enumerate()
    {
        let custody = if nth < held.len() {
            Custody::Held
        } else {
            Custody::Used
        };
        if let Some(found) = found {
            set_custody(graph, nodes[found], custody);
        }
    }
}
