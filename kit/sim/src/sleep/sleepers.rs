//! Deciding what sleeps. That follows from where things are now, and from the last few ticks.

use super::bed::{self, Bed};
use super::things::{self, Thing, attention};
use crate::declared::{Attention, Stage, declared_mut, of_node};
use crate::scripts::{self, FollowCamera};
use crate::space::{CANVAS_PIXELS, Vec2, half_view, place_of};
use crate::{Bounds, touch};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2::{collider::Collider, rigidbody::RigidBody};
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use fyrox::scene::{node::Node, pivot::Pivot, rigidbody::RigidBodyType};
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rules::tick::TICK_SECONDS;

// A crowded run's rounding depends on these, so changing one changes the rules of its replays.
/// With fewer things that could, none sleeps.
const FEWEST_THINGS: usize = 48;
/// A level with more that have colliders is crowded.
const MOST_IN_PHYSICS: usize = 384;
/// So is one with more solid ones, and then those sleep too.
const MOST_SOLIDS: usize = 128;
/// Things are awake this far beyond the view and each dynamic body, in tiles.
pub(crate) const MARGIN: f32 = 2.0;
/// A thing stays awake this many ticks longer, in which the engine takes in any change to it.
const LINGERING_TICKS: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crowding {
    /// As the level's size calls for.
    AsNeeded,
    /// For the replay of a run that was not crowded.
    Never,
}

/// Tells one spell of a thing's sleep from its others. The thing cannot change during one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nap(u64);

struct Sleeper {
    thing: Thing,
    bed: Option<Bed>,
    /// By the clock, when it last fell asleep or woke, and when something last came near.
    since: u64,
    wanted_at: u64,
}

pub(crate) struct Sleepers {
    all: Vec<Sleeper>,
    tree: Bvh,
    /// For each slot that the pool had at the start: its thing, and its place in that thing's list.
    owners: Vec<Option<(u32, u32)>>,
    /// Those slots that hold no sleeping node, in order.
    open_slots: Vec<u32>,
    /// The things that are awake and may sleep.
    awake: Vec<u32>,
    /// The nodes that say how far around them they look.
    lookouts: Vec<Handle<Node>>,
    /// `None` if nobody looks at the run.
    camera: Option<Handle<Node>>,
    is_crowded: bool,
    /// Counts the engine's updates. Unlike the run's tick, it is never set back.
    clock: u64,
    /// The run's.
    ticks_done: u32,
    spare: Node,
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(bounds.min.into(), bounds.max.into())
}

impl Sleepers {
    /// For a level that is ready for tick 0, and that the physics has not seen. `None` if nothing in
    /// it will sleep.
    pub fn of(graph: &mut Graph, crowding: Crowding) -> Option<Self> {
        graph.update_hierarchical_data();
        let mut things = things::find(graph);
        let count = |is: fn(&Thing) -> bool| things.iter().filter(|it| is(it)).count();
        let has_many_solids = count(|it| it.is_solid) > MOST_SOLIDS;
        let is_crowded = crowding == Crowding::AsNeeded
            && (has_many_solids || count(|it| it.has_collider) > MOST_IN_PHYSICS);
        let solids_sleep = is_crowded && has_many_solids;
        things.retain(|it| (is_crowded || !it.has_beat) && (solids_sleep || !it.is_solid));
        if things.len() < FEWEST_THINGS {
            return None;
        }

        let mut owners = vec![None; graph.capacity() as usize];
        for (number, thing) in (0..).zip(&things) {
            for (nth, node) in (0..).zip(&thing.nodes) {
                owners[node.index() as usize] = Some((number, nth));
            }
            if is_crowded && thing.has_collider && !thing.is_solid {
                bed::keep_out_of_physics(thing, graph);
            }
        }
        let leaves: Vec<_> = things.iter().map(|thing| aabb(thing.bounds)).collect();
        let lookouts = graph
            .pair_iter()
            .filter(|(_, node)| sight_of(node).is_some());
        let sleeper = |thing| Sleeper {
            thing,
            bed: None,
            since: 0,
            wanted_at: 0,
        };
        Some(Self {
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves),
            owners,
            open_slots: (0..graph.capacity()).collect(),
            awake: (0..things.len() as u32).collect(),
            all: things.into_iter().map(sleeper).collect(),
            lookouts: lookouts.map(|(handle, _)| handle).collect(),
            camera: (scripts::all::<FollowCamera>(graph).next()).map(|(camera, _)| camera),
            is_crowded,
            clock: 0,
            ticks_done: 0,
            spare: Node::new(Pivot::default()),
        })
    }

    pub fn is_crowded(&self) -> bool {
        self.is_crowded
    }

    /// Lets what is merely in view sleep, unless the physics could tell.
    pub fn stop_watching(&mut self) {
        let can_tell = |it: &Sleeper| it.thing.is_solid || it.thing.has_beat;
        if !self.all.iter().any(can_tell) {
            self.camera = None;
        }
    }

    /// The same even if it could, for a run that need not be exact.
    pub fn close_eyes(&mut self) {
        self.camera = None;
    }

    /// Before a tick, of which the run has done so many.
    pub fn begin_tick(&mut self, graph: &mut Graph, focus: Vec2, ticks_done: u32) {
        self.ticks_done = ticks_done;
        self.wake_surroundings(graph, focus);
        if self.clock.is_multiple_of(LINGERING_TICKS) {
            self.send_to_bed(graph);
        }
        // A cast finds only what has been through a step. This one takes no time.
        let mut in_sight =
            (self.sights(graph)).flat_map(|sight| Vec::from_iter(self.within(sight)));
        let is_new = |it: &Sleeper| it.thing.is_solid && it.since == self.clock;
        if self.clock > 0 && in_sight.any(|number| is_new(&self.all[number as usize])) {
            drop(in_sight);
            let switches = GraphUpdateSwitches {
                physics_dt: false,
                node_overrides: Some(Default::default()),
                ..Default::default()
            };
            graph.update(CANVAS_PIXELS, TICK_SECONDS, switches);
        }
    }

    /// Once the engine has had its update.
    pub fn note_update(&mut self) {
        self.clock += 1;
        self.ticks_done = self.ticks_done.saturating_add(1);
    }

    pub fn wake_view(&mut self, graph: &mut Graph) {
        let camera = self.camera.and_then(|it| graph.try_get_node(it).ok());
        let view = camera.map(|camera| Bounds {
            min: place_of(camera) - half_view(),
            max: place_of(camera) + half_view(),
        });
        if let Some(view) = view {
            self.wake_within(graph, view.grown(MARGIN));
        }
    }

    fn wake_surroundings(&mut self, graph: &mut Graph, focus: Vec2) {
        let bodies = slots(graph, Some(self)).filter_map(|(handle, node)| {
            let body = (self.owner(handle).is_none()).then(|| node.cast::<RigidBody>())??;
            (body.body_type() == RigidBodyType::Dynamic).then(|| room_for(graph, body))
        });
        let near = (bodies.chain([Bounds::around(focus, 0.0)]))
            .map(|bounds| bounds.grown(MARGIN))
            .chain(self.sights(graph));
        for bounds in Vec::from_iter(near) {
            self.wake_within(graph, bounds);
        }
    }

    fn sights(&self, graph: &Graph) -> impl Iterator<Item = Bounds> {
        let nodes = (self.lookouts.iter()).filter_map(|&it| graph.try_get_node(it).ok());
        nodes.filter_map(|node| Some(Bounds::around(place_of(node), sight_of(node)? + MARGIN)))
    }

    fn within(&self, bounds: Bounds) -> impl Iterator<Item = u32> {
        use rapier2d::parry::bounding_volume::BoundingVolume;
        let bounds = aabb(bounds);
        self.tree
            .leaves(move |node| node.aabb().intersects(&bounds))
    }

    pub fn wake_within(&mut self, graph: &mut Graph, bounds: Bounds) {
        for number in Vec::from_iter(self.within(bounds)) {
            self.wake(graph, number);
        }
    }

    pub fn wake_node(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if let Some((number, _)) = self.owner(node) {
            self.wake(graph, number);
        }
    }

    pub fn wake_all(&mut self, graph: &mut Graph) {
        (0..self.all.len() as u32).for_each(|number| self.wake(graph, number));
    }

    fn wake(&mut self, graph: &mut Graph, number: u32) {
        let sleeper = &mut self.all[number as usize];
        sleeper.wanted_at = self.clock;
        let Some(bed) = sleeper.bed.take() else {
            return;
        };
        bed.rise(graph, &self.spare);
        let missed = self.clock - std::mem::replace(&mut sleeper.since, self.clock);
        for &node in &sleeper.thing.nodes {
            let at = self.open_slots.partition_point(|&it| it < node.index());
            self.open_slots.insert(at, node.index());
            catch_up(graph, node, missed, self.ticks_done);
        }
        graph.update_hierarchical_data_for_descendants(sleeper.thing.root());
        self.awake.push(number);
    }

    fn send_to_bed(&mut self, graph: &mut Graph) {
        let (all, clock) = (&mut self.all, self.clock);
        let is_tired = |it: &mut u32| all[*it as usize].wanted_at + LINGERING_TICKS <= clock;
        let tired = Vec::from_iter(self.awake.extract_if(.., is_tired));
        for &number in &tired {
            let sleeper = &mut all[number as usize];
            if sleeper.thing.is_as_found(graph) {
                if self.is_crowded {
                    bed::withdraw_colliders(&sleeper.thing, graph);
                }
                sleeper.bed = Some(Bed::of(&sleeper.thing, graph, &mut self.spare));
                sleeper.since = clock;
            }
        }
        if !tired.is_empty() {
            let is_asleep = |(number, _): (u32, u32)| all[number as usize].bed.is_some();
            (self.open_slots).retain(|&slot| !self.owners[slot as usize].is_some_and(is_asleep));
        }
    }

    /// The slots of the pool that hold no sleeping node, and the first that the pool has gained.
    fn open_slots(&self) -> (&[u32], u32) {
        (&self.open_slots, self.owners.len() as u32)
    }

    pub(super) fn owner(&self, node: Handle<Node>) -> Option<(u32, u32)> {
        let (number, nth) = (*self.owners.get(node.index() as usize)?)?;
        (self.all[number as usize].thing.nodes[nth as usize] == node).then_some((number, nth))
    }

    pub(super) fn nap(&self, node: Handle<Node>) -> Option<Nap> {
        let sleeper = &self.all[self.owner(node)?.0 as usize];
        sleeper.bed.is_some().then_some(Nap(sleeper.since))
    }

    pub(super) fn sleeping(&self, node: Handle<Node>) -> Option<&Node> {
        let (number, nth) = self.owner(node)?;
        Some(self.all[number as usize].bed.as_ref()?.node(nth as usize))
    }

    pub(super) fn sleeping_within(&self, bounds: Bounds) -> impl Iterator<Item = &Node> {
        self.within(bounds).flat_map(|number| {
            let Sleeper { thing, bed, .. } = &self.all[number as usize];
            (bed.iter()).flat_map(|bed| (0..thing.nodes.len()).map(|nth| bed.node(nth)))
        })
    }
}

/// The nodes that are awake, without a look at the slots of those that are not.
pub(super) fn slots<'a>(
    graph: &'a Graph,
    sleepers: Option<&'a Sleepers>,
) -> impl Iterator<Item = (Handle<Node>, &'a Node)> {
    let (open, gained) = sleepers.map_or((&[][..], 0), Sleepers::open_slots);
    let all = open.iter().copied().chain(gained..graph.capacity());
    all.filter_map(|slot| {
        let handle = graph.handle_from_index(slot);
        Some((handle, graph.try_get_node(handle).ok()?))
    })
}

fn sight_of(node: &Node) -> Option<f32> {
    let sights = node.scripts().filter_map(|script| match attention(script) {
        Attention::Around(tiles) => Some(tiles),
        _ => None,
    });
    sights.reduce(f32::max)
}

/// Around all that its colliders may get to in a tick, at its present speed.
fn room_for(graph: &Graph, body: &RigidBody) -> Bounds {
    let reach = |collider: &Collider| {
        let offset = collider.local_transform().position().xy().norm();
        offset + touch::extent(collider)
    };
    let reach = touch::colliders(graph, body.handle()).map(reach);
    let room = reach.fold(0.0, f32::max) + body.lin_vel().norm() * TICK_SECONDS;
    Bounds::around(body.global_position().xy(), room)
}

fn catch_up(graph: &mut Graph, node: Handle<Node>, missed: u64, ticks_done: u32) {
    for script in graph[node].scripts_mut().filter_map(declared_mut) {
        script.catch_up(missed.try_into().unwrap_or(u32::MAX));
    }
    // The hero may look before the script has run.
    if let Some(beat) = of_node(&graph[node], |it| it.beat())
        && let Ok(area) = graph.try_get_node_mut(beat.hit_area)
    {
        area.set_enabled(beat.stage_after(ticks_done.saturating_sub(1)) == Stage::Armed);
    }
}
