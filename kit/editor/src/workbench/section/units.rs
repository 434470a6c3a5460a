//! What a level is made of, as far as a section goes: its tile maps, and the things that have a place.

use check::content::{Content, has};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2::{collider::Collider, rectangle::Rectangle};
use fyrox::scene::{node::Node, pivot::Pivot, tilemap::TileMap};
use sim::declared::{Fact, facts_of, role_of};
use sim::scripts::Parallax;
use sim::space::{Vec2, place_of};

/// Both are in the order of the node tree, and take in what is disabled or hidden.
#[derive(Default)]
pub struct Units {
    pub maps: Vec<Handle<Node>>,
    /// None is inside another.
    pub things: Vec<Handle<Node>>,
}

/// It only holds other nodes.
pub fn is_folder(node: &Node) -> bool {
    let is_nursery = || facts_of(node).iter().any(|(_, it)| *it == Fact::Nursery);
    let is_bare = node.cast::<Pivot>().is_some() && node.script_count() == 0;
    // An empty one that was put somewhere marks that place.
    let is_marker = node.children().is_empty() && place_of(node) != Vec2::zeros();
    (is_bare && node.resource().is_none() && !is_marker) || is_nursery()
}

/// The camera, backdrops and settings belong to the whole level.
fn has_place(content: Content, thing: &Node) -> bool {
    let any = |is_so: fn(&Node) -> bool| {
        (content.graph.traverse_iter(thing.handle())).any(|(_, node)| is_so(node))
    };
    let has_extent =
        |it: &Node| it.cast::<Rectangle>().is_some() || it.cast::<Collider>().is_some();
    role_of(thing).is_some()
        || !any(|it| it.is_camera() || has::<Parallax>(it))
            && (any(has_extent) || thing.script_count() == 0 || place_of(thing) != Vec2::zeros())
}

impl Units {
    pub fn of(content: Content) -> Self {
        Self::walk(content, is_folder, |node| has_place(content, node))
    }

    /// A clip has no empty folders and no settings, so whatever lies at its origin is a thing too.
    /// The folder that is `left_out` holds none.
    pub fn of_clip(clip: Content, left_out: &str) -> Self {
        let is_left_out = |node: &Node| node.name() == left_out && is_folder(node);
        let holds = |it: &Node| is_folder(it) && !it.children().is_empty() && !is_left_out(it);
        Self::walk(clip, holds, |node| !is_left_out(node))
    }

    fn walk(
        content: Content,
        holds: impl Fn(&Node) -> bool,
        is_thing: impl Fn(&Node) -> bool,
    ) -> Self {
        let mut units = Self::default();
        let mut open = Vec::from_iter(content.graph[content.root].children().iter().rev());
        while let Some(&handle) = open.pop() {
            let node = &content.graph[handle];
            let is_map = node.cast::<TileMap>().is_some() && node.resource().is_none();
            if is_map && !has::<Parallax>(node) {
                units.maps.push(handle);
            }
            if is_map || holds(node) {
                open.extend(node.children().iter().rev());
            } else if is_thing(node) {
                units.things.push(handle);
            }
        }
        units
    }
}
