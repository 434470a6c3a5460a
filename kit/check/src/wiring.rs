//! Linking the things of a sketch, which has no way to draw a link. They are taken from left to right.

use crate::content::set_declared;
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use pathfinding::prelude::bfs_reach;
use rules::grid::Cell;
use sim::declared::{Fact, Field, facts_of};
use sim::space::{place_of, tile_at};
use std::collections::{BTreeMap, HashMap};

/// A field of one of a node's scripts, with the node's tile.
#[derive(Clone, Copy)]
struct Socket {
    node: Handle<Node>,
    script: usize,
    field: Field,
    tile: Cell,
}

/// Pairs each two of a kind, and gives each door the next trigger of its kind.
pub(crate) fn link(graph: &mut Graph, placed: &[Handle<Node>]) -> Result<(), String> {
    let tile_of = |node| tile_at(place_of(&graph[node]));
    let mut placed = Vec::from_iter(placed.iter().map(|&node| (tile_of(node), node)));
    placed.sort_by_key(|(tile, _)| (tile.x, tile.y));
    let mut pairs = BTreeMap::<_, Vec<Socket>>::new();
    let mut wired = BTreeMap::<_, (Vec<Handle<Node>>, Vec<Socket>)>::new();
    for (tile, node) in placed {
        for (script, fact) in facts_of(&graph[node]) {
            let socket = |field| Socket {
                node,
                script,
                field,
                tile,
            };
            match fact {
                Fact::Paired { name, field, .. } => {
                    pairs.entry(name).or_default().push(socket(field))
                }
                Fact::Trigger(name) => wired.entry(name).or_default().0.push(node),
                Fact::Triggered { trigger, field, .. } => {
                    wired.entry(trigger).or_default().1.push(socket(field));
                }
                _ => {}
            }
        }
    }
    for pair in pairs.values().flat_map(|all| all.chunks_exact(2)) {
        for (own, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            set_declared(&mut graph[own.node], own.script, own.field, other.node)?;
        }
    }
    for (triggers, sockets) in wired.values().filter(|(it, _)| !it.is_empty()) {
        let doors = doors(sockets);
        for (nth, door) in doors.iter().enumerate() {
            // The last door takes the triggers that are left over, and the last trigger the doors.
            let first = nth.min(triggers.len() - 1);
            let end = if nth + 1 == doors.len() {
                triggers.len()
            } else {
                first + 1
            };
            for it in door {
                let own = triggers[first..end].to_vec();
                set_declared(&mut graph[it.node], it.script, it.field, own)?;
            }
        }
    }
    Ok(())
}

/// Those that are side by side make one door.
fn doors(sockets: &[Socket]) -> Vec<Vec<Socket>> {
    let mut left: HashMap<_, _> = sockets.iter().map(|&it| (it.tile, it)).collect();
    let doors = sockets.iter().filter_map(|first| {
        left.get(&first.tile)?;
        let tiles = Vec::from_iter(bfs_reach(first.tile, |tile| {
            let beside = Cell::SIDES.map(|(x, y)| tile.step(x, y));
            beside.into_iter().filter(|it| left.contains_key(it))
        }));
        Some(tiles.iter().filter_map(|tile| left.remove(tile)).collect())
    });
    doors.collect()
}
