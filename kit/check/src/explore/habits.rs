//! What a level does by itself, learnt by watching it. That is left out of situations, or every
//! tick would be a new one.

use super::gestures::{Controls, Improviser};
use super::landmarks::Landmarks;
use super::sandbox::{Physique, Pose, SETTLING_TICKS, Sandbox, ScriptAt, Sort};
use super::sandbox::{is_for_looks, keeps_something};
use super::words::{Fact, Field, listen};
use crate::bot::Patience;
use fyrox::core::pool::Handle;
use fyrox::fxhash::{FxHashMap, FxHashSet, hash64};
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::rigidbody::RigidBody, graph::Graph, node::Node};
use rules::grid::Cell;
use rules::input::Input;
use rules::seed::Seed;
use sim::declared::{Role, above, declared, powers_of, with_role};
use sim::problem::FileProblem;
use sim::space::{Vec2, place_of, tile_at};
use sim::{Run, Terrain, Whole};

/// It leaves the hero alone for this many ticks, and then plays at random for as many.
const WATCHED_TICKS: u32 = 420;
const TICKS_PER_GLANCE: u32 = 20;
/// What changes so often with the hero left alone is clockwork. Once may be a thing that settles.
const CLOCKWORK_CHANGES: u32 = 2;
/// A field of the hero's or the level's own that changes so often in play says nothing of the level.
const RESTLESS_CHANGES: u32 = 4;
/// Timing matters in the squares of this many tiles that have clockwork, and in those around them.
const DISTRICT_TILES: i32 = 3;
/// A thing has turned once it has by this many radians.
const NOTABLE_TURN: f32 = 0.2;

/// A node whose pose says something about a situation.
pub struct Prop {
    pub node: Handle<Node>,
    rest: Pose,
    /// It is the hero or a loose body, or a part of one, so its place is told in another way.
    is_loose: bool,
}

impl Prop {
    /// How it differs from the start, roughly, if it does.
    pub fn fact(&self, graph: &Graph) -> Option<Fact> {
        let Some(node) = Whole::of(graph).node(self.node) else {
            return Some(Fact(hash64(&self.node)));
        };
        let pose = Pose::of(node);
        let gist = (pose != self.rest).then(|| self.gist(&pose))?;
        (gist != self.gist(&self.rest)).then_some(Fact(gist))
    }

    fn gist(&self, pose: &Pose) -> u64 {
        let rough = |it: f32| it.round() as i32;
        let shift = (pose.position - self.rest.position).xy().map(rough);
        let turn = (self.rest.rotation.inverse() * pose.rotation)
            .scaled_axis()
            .z;
        let place = (!self.is_loose).then_some((shift, rough(turn / NOTABLE_TURN), pose.parent));
        let physique = match pose.physique {
            Physique::None => 0,
            Physique::Body {
                kind,
                gravity_scale,
                ..
            } => hash64(&(kind as u8, rough(gravity_scale * 4.0))),
            Physique::Collider {
                is_sensor, groups, ..
            } => {
                let groups = groups.map(|it| (it.memberships.0, it.filter.0));
                hash64(&(is_sensor, (!self.is_loose).then_some(groups)))
            }
        };
        let size = (pose.scale.xy() * 2.0).map(rough);
        hash64(&(self.node, place, size, pose.is_enabled, physique))
    }
}

pub struct Habits {
    pub controls: Controls,
    pub hero: Handle<Node>,
    pub landmarks: Landmarks,
    /// Whether a script does not say what it can do.
    pub has_unknowns: bool,
    pub gravity: Vec2,
    pub props: Vec<Prop>,
    /// Those that sleep when they are far away, and cannot change then.
    pub idle_props: FxHashMap<Handle<Node>, Prop>,
    /// The level's own bodies, other than the hero, that can go anywhere.
    pub loose: Vec<Handle<Node>>,
    /// The scripts whose state says something about a situation.
    pub speakers: Vec<ScriptAt>,
    /// What they keep at the start.
    pub usual: FxHashSet<Fact>,
    pub restless: FxHashSet<Field>,
    /// What the level spawns by itself.
    pub emitted: FxHashSet<Sort>,
    timed: FxHashSet<Cell>,
}

/// How often something has changed between glances.
struct Changes<K>(FxHashMap<K, (u64, u32)>);

impl<K: std::hash::Hash + Eq + Copy> Changes<K> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn note(&mut self, key: K, value: u64) {
        let (last, count) = self.0.entry(key).or_insert((value, 0));
        *count += u32::from(std::mem::replace(last, value) != value);
    }

    fn at_least(&self, times: u32) -> impl Iterator<Item = K> {
        (self.0.iter()).filter_map(move |(&key, &(_, count))| (count >= times).then_some(key))
    }
}

impl Habits {
    /// `sandbox` is at tick 0, and is left anywhere. With less time, it learns less.
    pub fn learn(
        sandbox: &mut Sandbox,
        controls: Controls,
        patience: &mut Patience,
    ) -> Result<Self, FileProblem> {
        let landmarks = Landmarks::of(sandbox.graph());
        let scripts = sandbox.graph().linear_iter().flat_map(|it| it.scripts());
        let has_unknowns = scripts.into_iter().any(|it| powers_of(it).is_none());
        let mut habits = Self {
            controls,
            hero: (with_role(sandbox.graph(), Role::Hero).next()).unwrap_or_default(),
            landmarks,
            has_unknowns,
            gravity: *sandbox.graph().physics2d.gravity,
            props: Vec::new(),
            idle_props: FxHashMap::default(),
            loose: Vec::new(),
            speakers: Vec::new(),
            usual: FxHashSet::default(),
            restless: FxHashSet::default(),
            emitted: FxHashSet::default(),
            timed: FxHashSet::default(),
        };
        habits.note_declared_clockwork(sandbox.graph());
        for _ in 0..SETTLING_TICKS {
            sandbox.tick(Input::default())?;
        }
        habits.sort_cast(sandbox);
        let start = sandbox.save()?;
        habits.watch_idly(sandbox, patience)?;
        let graph = sandbox.graph();
        let idle = (habits.props).extract_if(.., |it| Whole::of(graph).may_sleep(it.node));
        habits.idle_props = idle.map(|it| (it.node, it)).collect();
        let own = |at: &&ScriptAt| at.0 == graph.get_root() || habits.is_of_hero(graph, at.0);
        let own: Vec<_> = habits.speakers.iter().filter(own).copied().collect();
        let (mut fields, chance) = (Changes::new(), &mut Seed(0).stream("habits"));
        let mut played = 0;
        while !own.is_empty() && played < 2 * WATCHED_TICKS && patience.lasts() {
            sandbox.restore(&start)?;
            let mut hands = Improviser::new(controls, has_unknowns, chance);
            for _ in 0..WATCHED_TICKS / TICKS_PER_GLANCE {
                let span = hands.next(true, |_| None, chance);
                played += span.ticks;
                // The search finds such a failure again, and then shows it in a real run.
                if (0..span.ticks).any(|_| sandbox.tick(span.input).is_err()) {
                    break;
                }
                note_fields(sandbox, &own, &mut fields);
            }
        }
        (habits.restless).extend(fields.at_least(RESTLESS_CHANGES).map(|(_, field)| field));
        Ok(habits)
    }

    /// Whether it may matter when the hero is here.
    pub fn is_timed(&self, place: Vec2) -> bool {
        self.timed.contains(&district(place))
    }

    fn mark_timed(&mut self, place: Vec2) {
        let middle = district(place);
        (self.timed).extend(Cell::AROUND.map(|(x, y)| middle.step(x, y)));
        self.timed.insert(middle);
    }

    fn is_of_hero(&self, graph: &Graph, node: Handle<Node>) -> bool {
        lineage(graph, node).any(|it| it.handle() == self.hero)
    }

    fn note_declared_clockwork(&mut self, graph: &Graph) {
        for node in graph.linear_iter() {
            for script in node.scripts().filter_map(declared) {
                let way = script.route().map(|route| route.way);
                if let Some(way) = way.or(script.beat().map(|_| Vec2::zeros())) {
                    let stops = way.norm().min(1000.0).ceil().max(1.0);
                    for stop in 0..=stops as u32 {
                        self.mark_timed(place_of(node) + way * stop as f32 / stops);
                    }
                }
            }
        }
    }

    fn sort_cast(&mut self, sandbox: &mut Sandbox) {
        let cast = sandbox.cast().clone();
        let graph = sandbox.graph_mut();
        for &(handle, _) in &cast.nodes {
            let Ok(node) = graph.try_get_node(handle) else {
                continue;
            };
            let is_routed = node
                .scripts()
                .filter_map(declared)
                .any(|it| it.route().is_some());
            let is_told = above(graph, handle, |it| {
                (matches!(it.role(), Some(Role::Coin(_))) || it.beat().is_some()).then_some(())
            });
            let is_scenery = lineage(graph, handle)
                .any(|it| it.name() == Terrain::BODY || it.scripts().any(is_for_looks));
            if is_routed || is_told.is_some() || is_scenery {
                continue;
            }
            let is_of_hero = self.is_of_hero(graph, handle);
            self.loose
                .extend((is_loose(node) && !is_of_hero).then_some(handle));
            self.props.push(Prop {
                node: handle,
                rest: Pose::of(node),
                is_loose: is_of_hero || lineage(graph, handle).any(is_loose),
            });
        }
        let (root, mut text) = (graph.get_root(), String::new());
        for &(node, at) in &cast.scripts {
            let Some(script) = (graph.try_get_node_mut(node).ok()).and_then(|it| it.script_mut(at))
            else {
                continue;
            };
            // Where the mode's own scripts say all that they do, that shows in the hero's place.
            let is_told = declared(script).is_some_and(|it| {
                let is_modes = node == root || it.role() == Some(Role::Hero);
                it.route().is_some()
                    || it.beat().is_some()
                    || is_modes && powers_of(script).is_some()
            });
            if !is_told && keeps_something(script) {
                self.speakers.push((node, at));
                listen(graph, (node, at), &mut text, |_, it| {
                    _ = self.usual.insert(it)
                });
            }
        }
    }

    fn watch_idly(
        &mut self,
        sandbox: &mut Sandbox,
        patience: &mut Patience,
    ) -> Result<(), FileProblem> {
        let (mut fields, mut poses, mut places) = (Changes::new(), Changes::new(), Vec::new());
        for tick in 0..WATCHED_TICKS {
            let run = Run::of(sandbox.graph()).map_err(|error| sandbox.blame(error))?;
            if run.is_over() || run.leap().is_some() || !patience.lasts() {
                break;
            }
            if tick % TICKS_PER_GLANCE == 0 {
                note_fields(sandbox, &self.speakers, &mut fields);
                let graph = sandbox.graph();
                for prop in &self.props {
                    let fact = prop.fact(graph);
                    poses.note(prop.node, fact.map_or(0, |it| it.0));
                    let node = fact.and_then(|_| graph.try_get_node(prop.node).ok());
                    places.extend(node.map(|node| (prop.node, place_of(node))));
                }
                for node in sandbox.cast().spawned(graph) {
                    self.emitted.insert(Sort::of(node));
                    self.mark_timed(place_of(node));
                }
            }
            sandbox.tick(Input::default())?;
        }
        let clockwork: FxHashSet<_> = poses.at_least(CLOCKWORK_CHANGES).collect();
        self.props.retain(|it| !clockwork.contains(&it.node));
        for (_, place) in places.iter().filter(|it| clockwork.contains(&it.0)) {
            self.mark_timed(*place);
        }
        for (node, field) in fields.at_least(CLOCKWORK_CHANGES) {
            self.restless.insert(field);
            if let Ok(node) = sandbox.graph().try_get_node(node) {
                self.mark_timed(place_of(node));
            }
        }
        Ok(())
    }
}

fn note_fields(
    sandbox: &mut Sandbox,
    speakers: &[ScriptAt],
    changes: &mut Changes<(Handle<Node>, Field)>,
) {
    let mut text = String::new();
    for &at in speakers {
        let mut values = FxHashMap::<Field, u64>::default();
        listen(sandbox.graph_mut(), at, &mut text, |field, fact| {
            *values.entry(field).or_default() ^= fact.0;
        });
        for (field, value) in values {
            changes.note((at.0, field), value);
        }
    }
}

/// Whether it is a body that can go anywhere, as a corpse or a crate can.
pub fn is_loose(node: &Node) -> bool {
    node.cast::<RigidBody>().is_some_and(|body| {
        body.body_type() == fyrox::scene::rigidbody::RigidBodyType::Dynamic
            && !body.is_translation_locked()
    })
}

fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    let at = |handle| graph.try_get_node(handle).ok();
    std::iter::successors(at(node), move |node| at(node.parent()))
}

fn district(place: Vec2) -> Cell {
    let tile = tile_at(place);
    Cell {
        x: tile.x.div_euclid(DISTRICT_TILES),
        y: tile.y.div_euclid(DISTRICT_TILES),
    }
}
