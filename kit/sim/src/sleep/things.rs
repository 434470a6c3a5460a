//! Which parts of a level may sleep.

use crate::declared::{Attention, Power, declared};
use crate::space::{Vec2, place_of};
use crate::{Area, Bounds, Terrain};
use fyrox::core::{math::Matrix4Ext, pool::Handle, reflect::Reflect};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::dim2::{collider::Collider, rectangle::Rectangle, rigidbody::RigidBody};
use fyrox::scene::{camera::Camera, graph::Graph, node::Node, pivot::Pivot};
use fyrox::scene::{rigidbody::RigidBodyType, sound::Sound, tilemap::TileMap};
use fyrox::script::Script;

/// A node and all under it.
pub(super) struct Thing {
    /// Each comes before its children.
    pub nodes: Vec<Handle<Node>>,
    pub place: Vec2,
    /// Around its colliders and pictures.
    pub bounds: Bounds,
    pub has_collider: bool,
    pub is_solid: bool,
    /// Whether it switches a collider on and off.
    pub has_beat: bool,
}

pub(super) fn attention(script: &Script) -> Attention {
    declared(script).map_or(Attention::Everything, |it| it.attention())
}

/// There are none if something in the level, or that it can spawn, may look at any node.
pub(super) fn find(graph: &Graph) -> Vec<Thing> {
    if !keeps_to_itself(graph) {
        return Vec::new();
    }
    let links = links(graph);
    let named: FxHashSet<_> = links.iter().map(|&(_, to)| to).collect();
    let (mut things, mut open) = (Vec::new(), graph[graph.get_root()].children().to_vec());
    while let Some(handle) = open.pop() {
        let node = &graph[handle];
        let is_folder = (node.cast::<Pivot>().is_some() || node.name() == Terrain::BODY)
            && node.resource().is_none()
            && node.script_count() == 0;
        if !is_folder {
            things.extend(Thing::under(graph, handle));
        } else if is_still(node) && !named.contains(&handle) {
            open.extend(node.children());
        }
    }

    let owners: FxHashMap<_, _> = (things.iter())
        .flat_map(|thing| thing.nodes.iter().map(|&node| (node, thing.root())))
        .collect();
    let ends = links.iter().map(|(a, b)| [owners.get(a), owners.get(b)]);
    let linked: FxHashSet<_> = ends.filter(|[a, b]| a != b).flatten().flatten().collect();
    things.retain(|thing| !linked.contains(&thing.root()));
    things
}

fn keeps_to_itself(graph: &Graph) -> bool {
    let (mut prefabs, mut searched) = (Vec::new(), 0);
    let mut holds = nodes_keep_to_themselves(graph, &mut prefabs);
    while holds && let Some(prefab) = prefabs.get(searched).cloned() {
        holds = (prefab.data_ref().as_loaded_ref())
            .is_some_and(|it| nodes_keep_to_themselves(&it.get_scene().graph, &mut prefabs));
        searched += 1;
    }
    holds
}

/// Adds the prefabs that they can spawn. Other kinds of node, such as joints and animations, act on
/// nodes that they name.
fn nodes_keep_to_themselves(graph: &Graph, prefabs: &mut Vec<ModelResource>) -> bool {
    let scripts = || graph.linear_iter().flat_map(|node| node.scripts());
    for power in scripts().filter_map(declared).flat_map(|it| it.powers()) {
        if let Power::Spawns(prefab) = power
            && !prefabs.contains(&prefab)
        {
            prefabs.push(prefab);
        }
    }
    let is_known = |node: &Node| {
        is_plain(node)
            || node.cast::<TileMap>().is_some()
            || node.cast::<Camera>().is_some()
            || node.cast::<Sound>().is_some()
    };
    graph.linear_iter().all(is_known) && scripts().all(|it| attention(it) != Attention::Everything)
}

/// From each node to those that its scripts' fields name.
fn links(graph: &Graph) -> Vec<(Handle<Node>, Handle<Node>)> {
    let mut links = Vec::new();
    for (from, node) in graph.pair_iter() {
        let mut note = |value: &dyn std::any::Any| {
            let list = value.downcast_ref::<Vec<Handle<Node>>>();
            let named = (list.into_iter().flatten()).chain(value.downcast_ref::<Handle<Node>>());
            links.extend(named.filter(|to| to.is_some()).map(|&to| (from, to)));
        };
        for script in node.scripts() {
            script.fields_ref(&mut |fields| {
                for field in fields {
                    field.value.field_value_as_reflect().as_any(&mut note);
                }
            });
        }
    }
    links
}

fn is_plain(node: &Node) -> bool {
    node.cast::<Rectangle>().is_some()
        || node.cast::<Collider>().is_some()
        || node.cast::<RigidBody>().is_some()
        || node.cast::<Pivot>().is_some()
}

/// A tag means that something looks for the node.
fn is_still(node: &Node) -> bool {
    is_plain(node)
        && node.lifetime().is_none()
        && node.tag().is_empty()
        && (node.cast::<RigidBody>()).is_none_or(|it| it.body_type() == RigidBodyType::Static)
        && node.scripts().all(|it| attention(it) == Attention::Idle)
}

impl Thing {
    fn under(graph: &Graph, root: Handle<Node>) -> Option<Self> {
        let place = place_of(&graph[root]);
        let mut thing = Self {
            nodes: vec![root],
            place,
            bounds: Bounds::around(place, 0.0),
            has_collider: false,
            is_solid: false,
            has_beat: false,
        };
        let mut next = 0;
        while let Some(&handle) = thing.nodes.get(next) {
            let node = Some(&graph[handle]).filter(|node| is_still(node))?;
            thing.nodes.extend(node.children());
            thing.has_beat |= crate::declared::of_node(node, |it| it.beat()).is_some();
            if let Some(collider) = node.cast::<Collider>() {
                // The physics ignores scale, so it would have a scaled solid elsewhere.
                let basis = graph[node.parent()].global_transform().basis();
                let is_scaled = basis.column_iter().any(|it| (it.norm() - 1.0).abs() > 1e-3);
                if is_scaled && !collider.is_sensor() {
                    return None;
                }
                thing.take_in(Area::of(node)?.corners());
                // The physics does not hold one that is switched off.
                let counts = node.is_enabled() || thing.has_beat;
                thing.has_collider |= counts;
                thing.is_solid |= counts && !collider.is_sensor();
            } else if node.cast::<Rectangle>().is_some() {
                let picture = node.world_bounding_box();
                thing.take_in([picture.min.xy(), picture.max.xy()]);
            }
            next += 1;
        }
        let size = thing.bounds.max - thing.bounds.min;
        size.sum().is_finite().then_some(thing)
    }

    fn take_in(&mut self, [low, high]: [Vec2; 2]) {
        self.bounds.min = self.bounds.min.inf(&low);
        self.bounds.max = self.bounds.max.sup(&high);
    }

    pub fn root(&self) -> Handle<Node> {
        self.nodes[0]
    }

    /// Whether nothing has moved it, or added or removed a node of it.
    pub fn is_as_found(&self, graph: &Graph) -> bool {
        let counts =
            (self.nodes.iter()).map(|&it| Some(graph.try_get_node(it).ok()?.children().len()));
        counts.sum::<Option<usize>>() == Some(self.nodes.len() - 1)
            && place_of(&graph[self.root()]) == self.place
    }
}
