//! The nodes and scripts of a level that play can change, as they are at its start.

use super::pose::Pose;
use fyrox::core::{TypeUuidProvider, parking_lot::Mutex, pool::Handle};
use fyrox::fxhash::{self, FxHashMap};
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2::{collider::Collider, rigidbody::RigidBody};
use fyrox::scene::{Scene, graph::Graph, node::Node, pivot::Pivot};
use fyrox::script::Script;
use sim::Whole;
use sim::declared::{Attention, Role, declared, powers_of};
use sim::kept::transcribe;
use sim::scripts::{FollowCamera, Music, Parallax, Sprite, Walls};

/// A node and the place of a script in its list.
pub type ScriptAt = (Handle<Node>, usize);

/// What tells one sort of spawned node from another, such as the collider of a corpse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sort(u64);

impl Sort {
    pub fn of(node: &Node) -> Self {
        let prefab = node.resource().map(|it| it.resource_uuid());
        let origin = (prefab, node.original_handle_in_resource());
        Self(fxhash::hash64(&(origin, node.name(), node.id())))
    }
}

/// One of each node that may have to be put back. A node that is dropped tells its graph so, and
/// therefore copies must live in a graph of their own.
struct Moulds {
    scene: Scene,
    of_sort: FxHashMap<Sort, Handle<Node>>,
}

pub struct Cast {
    /// All but pictures.
    pub nodes: Vec<(Handle<Node>, Pose)>,
    /// All that can have a state which bears on play.
    pub scripts: Vec<ScriptAt>,
    /// The node in each slot of the graph, if any.
    slots: Vec<Handle<Node>>,
    moulds: Mutex<Moulds>,
}

impl Cast {
    /// `scene` has just been started.
    pub fn of(mut scene: Scene) -> Self {
        let graph = &mut scene.graph;
        let mut slots = vec![Handle::NONE; graph.capacity() as usize];
        let (mut nodes, mut scripts) = (Vec::new(), Vec::new());
        for (handle, node) in graph.pair_iter_mut() {
            slots[handle.index() as usize] = handle;
            if !is_picture(node) {
                nodes.push((handle, Pose::of(node)));
            }
            let all = 0..node.script_count();
            let has_state = |&at: &usize| node.script_mut(at).is_some_and(can_have_state);
            scripts.extend(all.filter(has_state).map(|at| (handle, at)));
        }
        let of_sort = FxHashMap::default();
        Self {
            nodes,
            scripts,
            slots,
            moulds: Mutex::new(Moulds { scene, of_sort }),
        }
    }

    /// The nodes that a run has gained.
    pub fn spawned<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Node> {
        (Whole::of(graph).awake())
            .filter(|(handle, _)| self.slots.get(handle.index() as usize) != Some(handle))
            .map(|(_, node)| node)
    }

    /// Makes sure that [`Self::make`] can make more like it.
    pub fn take_mould(&self, graph: &Graph, node: &Node) -> Sort {
        let (sort, moulds) = (Sort::of(node), &mut *self.moulds.lock());
        (moulds.of_sort.entry(sort)).or_insert_with(|| {
            (moulds.scene.graph).add_node(graph.copy_single_node(node.handle()))
        });
        sort
    }

    pub fn make(&self, sort: Sort) -> Option<Node> {
        let moulds = self.moulds.lock();
        let mould = *moulds.of_sort.get(&sort)?;
        Some(moulds.scene.graph.copy_single_node(mould))
    }

    /// Gives a graph back one of the level's own nodes, and the pictures under it.
    pub fn put_back(&self, graph: &mut Graph, handle: Handle<Node>) {
        let moulds = self.moulds.lock();
        let start = &moulds.scene.graph;
        let pictures = (start[handle].children().iter()).filter(|&&it| is_picture(&start[it]));
        for &node in [&handle].into_iter().chain(pictures) {
            let in_its_slot = graph.handle_from_index(node.index());
            if !graph.is_valid_handle(in_its_slot) {
                graph.add_node_at_handle(start.copy_single_node(node), node);
                if node != handle {
                    graph.link_nodes(node, handle);
                }
            }
        }
    }
}

pub fn is_for_looks(script: &Script) -> bool {
    let looks = [
        Sprite::type_uuid(),
        Parallax::type_uuid(),
        FollowCamera::type_uuid(),
        Music::type_uuid(),
        Walls::type_uuid(),
    ];
    looks.contains(&script.id())
}

fn is_picture(node: &Node) -> bool {
    let is_plain = node.cast::<RigidBody>().is_none()
        && node.cast::<Collider>().is_none()
        && node.cast::<Pivot>().is_none();
    is_plain && node.children().is_empty() && node.scripts().all(is_for_looks)
}

/// A level may have thousands of coins, spikes and platforms, and those have none.
fn can_have_state(script: &mut Script) -> bool {
    let is_idle = declared(script).is_some_and(|it| it.attention() == Attention::Idle);
    let role = declared(script).and_then(|it| it.role());
    let is_simple = (is_idle || matches!(role, Some(Role::Coin(_) | Role::Hazard(_) | Role::Hint)))
        && powers_of(script).is_some()
        && !keeps_something(script);
    !is_simple && !is_for_looks(script)
}

pub fn keeps_something(script: &mut Script) -> bool {
    let mut text = String::new();
    transcribe(script, &mut text);
    !text.is_empty()
}
