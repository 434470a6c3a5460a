//! Copying things and tile maps from one scene into another.

use crate::level::view::TileGrid;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::{pool::Handle, reflect::Reflect};
use fyrox::graph::{NodeHandleMap, SceneGraph};
use fyrox::scene::tilemap::{TileMap, TileMapData, TileMapDataResource};
use fyrox::scene::{graph::Graph, node::Node};
use sim::space::{Vec2, move_to, place_of};
use std::any::TypeId;

fn links_of(node: &Node) -> Vec<Handle<Node>> {
    let mut links = Vec::new();
    let mut note = |value: &dyn Reflect| {
        value.as_handle(&mut |link| {
            let link = link.filter(|it| it.reflect_is_some());
            links.extend(link.map(|it| Handle::new(it.reflect_index(), it.reflect_generation())))
        })
    };
    node.as_reflect(&mut |it| it.apply_recursively(&mut note, &[TypeId::of::<UntypedResource>()]));
    links
}

/// Copies things with the links between them, each `by` further on and under the parent that goes
/// with it. `outside` gives the new end of any other link.
pub fn copy_things(
    from: &Graph,
    things: &[(Handle<Node>, Handle<Node>)],
    to: &mut Graph,
    by: Vec2,
    mut outside: impl FnMut(Handle<Node>, &mut Graph) -> Handle<Node>,
) -> Vec<Handle<Node>> {
    let (mut copies, mut nodes, mut roots) = (NodeHandleMap::default(), Vec::new(), Vec::new());
    for &(thing, parent) in things {
        let mut open = vec![(thing, parent)];
        while let Some((original, parent)) = open.pop() {
            let copy = to.add_node(from.copy_single_node(original));
            to.link_nodes(copy, parent);
            copies.insert(original, copy);
            nodes.push(copy);
            roots.extend((original == thing).then_some(copy));
            open.extend(from[original].children().iter().rev().map(|&it| (it, copy)));
        }
    }
    for node in nodes {
        for link in links_of(&to[node]) {
            if !copies.inner().contains_key(&link) {
                copies.insert(link, outside(link, to));
            }
        }
        copies.remap_handles(&mut to[node], &[TypeId::of::<UntypedResource>()]);
        crate::materials::part_from_original(&mut to[node]);
    }
    to.update_hierarchical_data();
    for (&(thing, _), &copy) in things.iter().zip(&roots) {
        move_to(to, copy, place_of(&from[thing]) + by);
    }
    to.update_hierarchical_data();
    roots
}

/// A tile map like `map`, with these tiles, on `grid`.
pub fn copy_map(map: Node, tiles: TileMapData, to: &mut Graph, grid: TileGrid) -> Handle<Node> {
    let copy = to.add_node(map);
    if let Some(map) = to[copy].cast_mut::<TileMap>() {
        map.set_tiles(TileMapDataResource::new_embedded(tiles));
    }
    to.update_hierarchical_data_for_descendants(copy);
    move_to(to, copy, grid.origin());
    to.update_hierarchical_data_for_descendants(copy);
    copy
}
