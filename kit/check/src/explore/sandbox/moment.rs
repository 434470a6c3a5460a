//! A run as it stood after one tick, and taking a run back there.
//!
//! The engine keeps the physics' own state to itself, so a run that is taken back goes on nearly as
//! it did, and not bit for bit. Whatever is found in that way must be played again from the start.

use super::calm::Calm;
use super::cast::{Cast, ScriptAt, Sort, is_for_looks};
use super::pose::Pose;
use fyrox::core::{parking_lot::Mutex, pool::Handle, reflect::Reflect};
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use rules::tick::TICK_SECONDS;
use sim::space::{CANVAS_PIXELS, Vec2};
use sim::{Bookmark, Bounds, Run, Whole};

/// What a body may stand on is within this many tiles of it.
const FOOTING: f32 = 2.0;

/// With `None` it is gone.
type Posed<'a> = (Handle<Node>, Option<&'a Pose>);

struct Spawned {
    node: Handle<Node>,
    sort: Sort,
    pose: Pose,
}

pub struct Moment {
    bookmark: Bookmark,
    gravity: Vec2,
    /// Those that differ from their start, by their place in the cast. With `None` it is gone.
    changed: Vec<(usize, Option<Pose>)>,
    /// Each parent's children in their order.
    spawned: Vec<Spawned>,
    scripts: Mutex<Vec<(ScriptAt, Box<dyn ScriptTrait>)>>,
}

impl Moment {
    pub(super) fn of(graph: &Graph, cast: &Cast, calm: &Calm) -> Result<Self, GameError> {
        let whole = Whole::of(graph);
        let changed = calm.others(graph, cast).into_iter().filter_map(|nth| {
            let (node, start) = &cast.nodes[nth];
            let pose = whole.node(*node).map(Pose::of);
            (pose.as_ref() != Some(start)).then_some((nth, pose))
        });
        let mut spawned: Vec<_> = cast.spawned(graph).collect();
        spawned.sort_by_cached_key(|node| {
            (graph[node.parent()].children().iter()).position(|&it| it == node.handle())
        });
        let of_spawned = spawned.iter().flat_map(|node| {
            let counts = |&at: &usize| node.script(at).is_some_and(|it| !is_for_looks(it));
            ((0..node.script_count()).filter(counts)).map(|at| (node.handle(), at))
        });
        let scripts = (cast.scripts.iter().copied().chain(of_spawned)).filter_map(|(node, at)| {
            let script = graph.try_get_node(node).ok()?.script(at)?;
            Some(((node, at), (**script).clone_box()))
        });
        Ok(Self {
            bookmark: Run::of(graph)?.bookmark(),
            gravity: *graph.physics2d.gravity,
            changed: changed.collect(),
            scripts: Mutex::new(scripts.collect()),
            spawned: Vec::from_iter(spawned.iter().map(|node| Spawned {
                node: node.handle(),
                sort: cast.take_mould(graph, node),
                pose: Pose::of(node),
            })),
        })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        /// For a script's box, and for what it holds on the heap.
        const EXTRA: usize = 96;
        let scripts = self.scripts.lock();
        let scripts = scripts.iter().map(|(_, it)| size_of_val(&**it) + EXTRA);
        size_of::<Self>()
            + (self.changed.capacity() + self.spawned.len()) * size_of::<Spawned>()
            + scripts.sum::<usize>()
    }

    pub(super) fn restore(&self, graph: &mut Graph, cast: &Cast, calm: &Calm) -> GameResult {
        Run::of_mut(graph)?.go_to(&self.bookmark);
        *graph.physics2d.gravity = self.gravity;
        let own = self.own_poses(cast, calm.others(graph, cast));
        let has_new_nodes = self.restore_nodes(graph, cast, &own);
        for ((node, at), state) in self.scripts.lock().iter() {
            if let Some(script) =
                (graph.try_get_node_mut(*node).ok()).and_then(|it| it.script_mut(*at))
            {
                // It refuses a script of another type, which then stays as it is.
                let _ = Reflect::set(script, state.clone_box());
            }
        }

        // Scripts see the contacts from before the latest step, and the next step starts from its
        // forces. Taking that step again brings back both.
        let mut moving = Vec::new();
        let spawned = self.spawned.iter().map(|it| (it.node, Some(&it.pose)));
        for (node, pose) in own.into_iter().chain(spawned) {
            match pose {
                Some(pose) if pose.is_dynamic() => {
                    sim::wake_within(graph, Bounds::around(pose.position.xy(), FOOTING));
                    pose.earlier(TICK_SECONDS).give_to(graph, node);
                }
                Some(pose) => pose.give_to(graph, node),
                None => {}
            }
            moving.extend(pose.filter(|it| it.moves()).map(|pose| (node, pose)));
        }
        let only_sync = GraphUpdateSwitches {
            physics: false,
            physics2d: false,
            node_overrides: Some(Default::default()),
            delete_dead_nodes: false,
            ..Default::default()
        };
        if has_new_nodes {
            // A collider joins the physics only after its body has.
            graph.update(CANVAS_PIXELS, 0.0, only_sync.clone());
        }
        let step = GraphUpdateSwitches {
            physics2d: true,
            node_overrides: Some(moving.iter().map(|&(node, _)| node).collect()),
            ..only_sync.clone()
        };
        graph.update(CANVAS_PIXELS, TICK_SECONDS, step);
        // The engine hands the physics only a place that differs from the one that it last saw.
        for &(node, pose) in &moving {
            graph.update_hierarchical_data_for_descendants(node);
            pose.give_to(graph, node);
        }
        graph.update(CANVAS_PIXELS, 0.0, only_sync);
        Ok(())
    }

    /// Of those at some places in the cast, and of all that had changed.
    fn own_poses<'a>(&'a self, cast: &'a Cast, mut places: Vec<usize>) -> Vec<Posed<'a>> {
        places.extend(self.changed.iter().map(|&(nth, _)| nth));
        places.sort();
        places.dedup();
        let mut changed = self.changed.iter().peekable();
        Vec::from_iter(places.into_iter().map(|nth| {
            let ((node, start), change) = (&cast.nodes[nth], changed.next_if(|it| it.0 == nth));
            (*node, change.map_or(Some(start), |(_, pose)| pose.as_ref()))
        }))
    }

    /// Removes and adds nodes, and gives whether it added any.
    fn restore_nodes(&self, graph: &mut Graph, cast: &Cast, own: &[Posed]) -> bool {
        let belongs = |node: &Node| {
            (self.spawned.iter()).any(|it| it.node == node.handle() && it.sort == Sort::of(node))
        };
        let strays = cast.spawned(graph).filter(|node| !belongs(node));
        let gone = own.iter().filter(|(_, pose)| pose.is_none());
        let unwanted: Vec<_> = (strays.map(|it| it.handle()).chain(gone.map(|it| it.0))).collect();
        for node in unwanted {
            sim::wake(graph, node);
            if graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }

        let mut has_added = false;
        for &(node, pose) in own {
            if pose.is_some() && Whole::of(graph).node(node).is_none() {
                cast.put_back(graph, node);
                has_added = true;
            }
        }
        for Spawned { node, sort, .. } in &self.spawned {
            let is_vacant = !graph.is_valid_handle(graph.handle_from_index(node.index()));
            if is_vacant && let Some(made) = cast.make(*sort) {
                graph.add_node_at_handle(made, *node);
                has_added = true;
            }
        }
        for Spawned { node, pose, .. } in &self.spawned {
            if has_added && graph.is_valid_handle(*node) && graph.is_valid_handle(pose.parent) {
                graph.link_nodes(*node, pose.parent);
            }
        }
        has_added
    }
}
