//! Changing a scene in a way that can be taken back exactly, down to the order of its nodes.

use crate::extension::PieceEditor;
use crate::level::fields::{Pairing, Slot, Wiring};
use crate::level::view::with_tiles;
use crate::modes::Modes;
use crate::switchboard::Overrides;
use check::content::{Content, script_with_id};
use check::{palette::Palette, tiling::Tiling};
use fyrox::core::{algebra::Vector2, math::Rect, pool::Handle, reflect::Reflect};
use fyrox::fxhash::FxHashSet;
use fyrox::graph::{SceneGraph, SceneGraphNode};
use fyrox::scene::graph::{Graph, SubGraph};
use fyrox::scene::tilemap::TileDefinitionHandle;
use fyrox::scene::{dim2::rectangle::Rectangle, node::Node, transform::Transform};
use sim::space::{Vec2, move_to, place_of};

/// Which scene is being changed, and what its mode says of it.
#[derive(Clone, Copy)]
pub struct Scope {
    pub root: Handle<Node>,
    /// `Some` if it is a level, or a piece of one.
    pub palette: Option<&'static Palette>,
    pub piece: Option<&'static dyn PieceEditor>,
    pub(super) tiling: Tiling,
}

impl Scope {
    pub fn of(content: Content, modes: Modes) -> Self {
        let root = &content.graph[content.root];
        let mut tilings = modes.toolbox.modes.iter().filter_map(|it| it.tiling());
        let own = tilings.find(|it| script_with_id(root, (it.root_script)()).is_some());
        Self {
            root: content.root,
            palette: modes.toolbox.palette_of(content),
            piece: modes.piece_of(content),
            tiling: own.unwrap_or(Tiling::USUAL),
        }
    }
}

/// Each holds what its node does not have at the moment.
pub(super) enum Swap {
    Pose(Box<Transform>),
    Name(String),
    Field(Slot, Option<Box<dyn Reflect>>),
    Flip(bool),
    Frame(Rect<f32>),
    Children(Vec<Handle<Node>>),
    Tiles(Vec<(Vector2<i32>, Option<TileDefinitionHandle>)>),
    /// While it is away: the node, and its place among its siblings.
    Presence(Option<Box<(SubGraph, usize)>>),
}

impl Swap {
    fn with(&mut self, graph: &mut Graph, node: Handle<Node>) {
        use std::mem::swap;
        match self {
            Self::Pose(pose) => {
                swap(graph[node].local_transform_mut(), &mut **pose);
                graph.update_hierarchical_data_for_descendants(node);
            }
            Self::Name(name) => {
                let old = graph[node].name_owned();
                graph[node].set_name(std::mem::replace(name, old));
            }
            Self::Field(slot, value) => {
                if let Some((script, new)) = graph[node].script_mut(slot.script).zip(value.take()) {
                    script.set_field(slot.field.name(), new, &mut |old| *value = old.ok());
                }
            }
            Self::Flip(is_flipped) => {
                if let Some(picture) = graph[node].cast_mut::<Rectangle>() {
                    *is_flipped = picture.set_flip_x(*is_flipped);
                }
            }
            Self::Frame(frame) => {
                if let Some(picture) = graph[node].cast_mut::<Rectangle>() {
                    *frame = picture.set_uv_rect(*frame);
                }
            }
            Self::Children(order) => graph[node].children_mut().swap_with_slice(order),
            Self::Tiles(tiles) => {
                with_tiles(graph, node, |data| {
                    (tiles.iter_mut()).for_each(|(at, tile)| *tile = data.replace(*at, *tile))
                });
            }
            Self::Presence(away) => match away.take() {
                Some(away) => {
                    let (nodes, index) = *away;
                    let parent = nodes.parent;
                    graph.put_sub_graph_back(nodes);
                    graph[parent].set_child_position(node, index);
                }
                None => {
                    let index = graph[graph[node].parent()].child_position(node);
                    let nodes = graph.take_reserve_sub_graph(node);
                    *away = Some(Box::new((nodes, index.unwrap_or_default())));
                }
            },
        }
    }
}

/// What a [`Draft`] has done.
#[derive(Default)]
pub struct Swaps {
    swaps: Vec<(Handle<Node>, Swap)>,
    /// From before each node was first changed.
    overrides: Vec<Overrides>,
}

impl Swaps {
    pub fn undo(&mut self, graph: &mut Graph) {
        for (node, swap) in self.swaps.iter_mut().rev() {
            swap.with(graph, *node);
        }
        self.overrides.iter().for_each(|it| it.restore(graph));
    }

    pub fn redo(&mut self, graph: &mut Graph) {
        for (node, swap) in &mut self.swaps {
            swap.with(graph, *node);
        }
    }

    /// Frees the nodes that are away.
    pub fn forget(&mut self, graph: &mut Graph) {
        for (_, swap) in self.swaps.drain(..) {
            if let Swap::Presence(Some(away)) = swap {
                graph.forget_sub_graph(away.0);
            }
        }
    }
}

/// Its changes show at once.
pub struct Draft<'a> {
    pub(super) graph: &'a mut Graph,
    pub(super) scope: Scope,
    done: Swaps,
    noted: FxHashSet<Handle<Node>>,
}

impl<'a> Draft<'a> {
    pub fn new(graph: &'a mut Graph, scope: Scope) -> Self {
        graph.update_hierarchical_data();
        Self {
            graph,
            scope,
            done: Swaps::default(),
            noted: FxHashSet::default(),
        }
    }

    pub fn finish(self) -> Swaps {
        self.done
    }

    pub fn content(&self) -> Content<'_> {
        Content {
            graph: self.graph,
            root: self.scope.root,
        }
    }

    pub(super) fn change(&mut self, node: Handle<Node>, mut swap: Swap) {
        // Undoing any other kind brings its marks back by itself.
        let overrides = matches!(swap, Swap::Field(..) | Swap::Flip(_) | Swap::Frame(_));
        if overrides && self.noted.insert(node) {
            (self.done.overrides).push(Overrides::of(self.graph, &[node]));
        }
        swap.with(self.graph, node);
        self.done.swaps.push((node, swap));
    }

    pub(super) fn set(&mut self, slot: Slot, value: impl Reflect) {
        self.change(slot.node, Swap::Field(slot, Some(Box::new(value))));
    }

    pub(super) fn put(&mut self, node: Handle<Node>, place: Vec2) {
        if place != place_of(&self.graph[node]) {
            self.change(
                node,
                Swap::Pose(Box::new(self.graph[node].local_transform().clone())),
            );
            move_to(self.graph, node, place);
            self.graph.update_hierarchical_data_for_descendants(node);
        }
    }

    /// Answers for a node that has just been added.
    pub(super) fn adopt(&mut self, node: Handle<Node>) {
        self.done.swaps.push((node, Swap::Presence(None)));
    }

    /// Takes the links to them away too. None of `things` may be inside another.
    pub fn remove(&mut self, things: &[Handle<Node>]) {
        let inside = |&thing| self.graph.traverse_handle_iter(thing);
        let gone: FxHashSet<_> = things.iter().flat_map(inside).collect();
        for &thing in things {
            self.change(thing, Swap::Presence(None));
        }
        self.unlink(&[self.scope.root], |end| gone.contains(&end));
    }

    pub(super) fn unlink(
        &mut self,
        within: &[Handle<Node>],
        is_gone: impl Fn(Handle<Node>) -> bool,
    ) {
        let nodes = || (within.iter()).flat_map(|&it| self.graph.traverse_iter(it).map(|it| it.1));
        let pairings = Vec::from_iter(nodes().filter_map(Pairing::of));
        for mut it in Vec::from_iter(nodes().flat_map(Wiring::of)) {
            if it.triggers.extract_if(.., |it| is_gone(*it)).count() > 0 {
                self.set(it.slot, it.triggers);
            }
        }
        for it in pairings {
            if it.partner.is_some() && is_gone(it.partner) {
                self.set(it.slot, Handle::<Node>::NONE);
            }
        }
    }
}
