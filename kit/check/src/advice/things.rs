//! A level's things, sorted by what their scripts declare.

use crate::content::{Content, root_of};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::rigidbody::RigidBody, rigidbody::RigidBodyType};
use fyrox::scene::{graph::Graph, node::Node};
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use sim::declared::{Fact, Power, Role, above, facts_of, harm_of, has_role, of_node, powers_of};
use sim::space::{Vec2, place_of};
use sim::{Area, Terrain, colliders, hit_areas, is_solid};
use std::collections::HashSet;

/// How long to watch a danger that has no timetable, and a machine that has none, in ticks.
const UNTIMED_TICKS: u32 = 10 * TICKS_PER_SECOND;
const MACHINE_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// No round is watched for longer, in ticks.
const LONGEST_ROUND: u32 = 120 * TICKS_PER_SECOND;

/// What a thing is to a hero that wants to get past it. Where two share a tile, the later counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    Harmless,
    /// A solid that has a route or is loose, and so may be ridden.
    Carrier,
    /// A solid that stops only what comes down onto it.
    Ledge,
    /// It pushes what touches it, or does not say what it does.
    Unknown,
    /// A hazard that moves or rests.
    Guard,
    /// A solid that may move or go.
    Door,
    Solid,
    Hazard,
}

pub struct Thing {
    pub body: Handle<Node>,
    /// The name and the place of what the designer would drag.
    pub name: String,
    pub place: Vec2,
    pub nature: Nature,
    pub areas: Vec<Area>,
    /// From where it stands to the other end of its route.
    pub route: Vec2,
    /// Where it sends the hero.
    pub exit: Option<Vec2>,
    pub is_solid: bool,
    pub is_goal: bool,
    pub is_checkpoint: bool,
    /// Whether it is a hazard that leaves a body.
    pub bears_bodies: bool,
    /// Whether it may throw or carry the hero further than a jump does.
    pub may_help: bool,
    /// Whether reaching it may open a door.
    pub may_open: bool,
    /// What it calls itself, such as "gate".
    pub called: Option<&'static str>,
    /// Those that it says it waits for.
    pub triggers: Vec<Handle<Node>>,
}

impl Thing {
    /// Such as `the gate "Gate 2"`.
    pub fn title(&self) -> String {
        match self.called {
            Some(called) => format!("the {called} \"{}\"", self.name),
            None if self.is_goal => "the goal".into(),
            None => format!("\"{}\"", self.name),
        }
    }

    /// All that has a collider in a level that has just started, but for the hero and the walls.
    pub fn all(graph: &Graph) -> Vec<Self> {
        let switches = graph.linear_iter().flat_map(powers);
        let switched: HashSet<_> = switches
            .filter_map(|power| match power {
                Power::Switches(node) => Some(node),
                _ => None,
            })
            .collect();
        let bodies = Content::of(graph).nodes().filter(|node| {
            colliders(graph, node.handle()).next().is_some()
                && node.name() != Terrain::BODY
                && !has_role(node, |role| role == Role::Hero)
        });
        bodies.map(|it| Self::of(graph, it, &switched)).collect()
    }

    fn of(graph: &Graph, node: &Node, switched: &HashSet<Handle<Node>>) -> Self {
        let body = node.handle();
        let all: Vec<_> = lineage(graph, node).flat_map(powers).collect();
        let is_unknown = lineage(graph, node).any(is_undeclared);
        let is_loose = (node.cast::<RigidBody>())
            .is_some_and(|body| body.body_type() == RigidBodyType::Dynamic);
        let changes = is_unknown
            || is_loose
            || all.iter().any(moves_or_goes)
            || (node.children().iter().chain([&body])).any(|it| switched.contains(it));
        let route = above(graph, body, |it| it.route()).map(|it| it.way);
        let hurts = powers(node).any(|it| matches!(it, Power::Kills));
        let is_solid = is_solid(graph, body);
        let pushes = powers(node).any(|it| matches!(it, Power::Pushes));
        let facts = facts_of(node);
        let nature = match (hurts, is_solid) {
            (true, _) if changes => Nature::Guard,
            (true, _) => Nature::Hazard,
            (false, true) if is_loose || route.is_some() => Nature::Carrier,
            (false, true) if facts.iter().any(|it| it.1 == Fact::SolidFromAbove) => Nature::Ledge,
            (false, true) if changes => Nature::Door,
            (false, true) => Nature::Solid,
            (false, false) if is_unknown || pushes => Nature::Unknown,
            (false, false) => Nature::Harmless,
        };
        let solids = colliders(graph, body).filter_map(Area::of_solid);
        let dragged = dragged(graph, node);
        let mut thing = Self {
            body,
            name: dragged.name().into(),
            place: place_of(dragged),
            nature,
            areas: match is_solid {
                true => solids.collect(),
                false => hit_areas(graph, body).collect(),
            },
            route: route.unwrap_or_default(),
            exit: powers(node).find_map(|power| match power {
                Power::Sends(exit) => graph.try_get_node(exit).ok().map(place_of),
                _ => None,
            }),
            is_solid,
            is_goal: has_role(node, |role| role == Role::Goal),
            is_checkpoint: has_role(node, |role| matches!(role, Role::Checkpoint(_))),
            bears_bodies: harm_of(node).is_some_and(|it| !it.destroys_bodies),
            may_help: is_unknown || is_loose || pushes,
            may_open: is_unknown && !is_solid && !hurts,
            called: None,
            triggers: Vec::new(),
        };
        for (_, fact) in facts {
            match fact {
                Fact::Trigger(name) | Fact::OnTheWay(name) => {
                    (thing.called, thing.may_open) = (Some(name), !is_solid);
                }
                Fact::Paired { name, .. } => thing.called = Some(name),
                Fact::Triggered { name, triggers, .. } => {
                    (thing.called, thing.triggers) = (Some(name), triggers);
                }
                _ => {}
            }
        }
        thing
    }
}

/// Something that may make a respawn deadly at one moment and not at another.
pub struct Stir {
    /// The corners of where it can be. `None` if it may act anywhere.
    extent: Option<[Vec2; 2]>,
    ticks: u32,
}

impl Stir {
    /// How long it takes to do all that it does.
    pub fn ticks(&self) -> u32 {
        self.ticks.min(LONGEST_ROUND)
    }

    pub fn may_meet_a_fall_from(&self, place: Vec2) -> bool {
        const MARGIN: f32 = 1.5;
        self.extent.is_none_or(|[low, high]| {
            (low.x - MARGIN..high.x + MARGIN).contains(&place.x) && low.y - MARGIN < place.y
        })
    }
}

pub fn stirs(content: Content) -> Vec<Stir> {
    let graph = content.graph;
    let stir = |node: &Node| {
        let near = |way: Vec2, ticks| {
            let root = node.handle();
            let areas = Content { graph, root }.nodes().filter_map(Area::of);
            let corners = areas.flat_map(|it| it.corners()).chain([place_of(node)]);
            let corners = corners.flat_map(|corner| [[corner; 2], [corner + way; 2]]);
            let extent = corners.reduce(|[a, b], [c, d]| [a.inf(&c), b.sup(&d)]);
            Some(Stir { extent, ticks })
        };
        let is_dangerous = |node: &Node| is_undeclared(node) || harm_of(node).is_some();
        let strays = |power: Power| match power {
            Power::Spawns(prefab) => root_of(&prefab, is_dangerous) == Some(true),
            Power::Roams | Power::Slides(_) => harm_of(node).is_some(),
            _ => false,
        };
        let route = of_node(node, |it| it.route());
        let trip = route.map(|it| ticks_in(2.0 * (it.seconds + it.wait_seconds)));
        let beat = of_node(node, |it| it.beat())
            .map(|it| ticks_in(it.safe_seconds + it.warning_seconds + it.armed_seconds));
        let kills = powers(node).any(|it| matches!(it, Power::Kills));
        if is_undeclared(node) || route.is_none() && powers(node).any(strays) {
            Some(Stir {
                extent: None,
                ticks: UNTIMED_TICKS,
            })
        } else if let Some(ticks) = trip.max(beat) {
            near(route.map(|it| it.way).unwrap_or_default(), ticks)
        } else if powers(node).any(|it| matches!(it, Power::Pushes | Power::Sends(_))) {
            near(Vec2::zeros(), MACHINE_TICKS)
        } else if !powers(node).any(|it| moves_or_goes(&it) || matches!(it, Power::Switches(_))) {
            None
        } else if kills {
            near(Vec2::zeros(), UNTIMED_TICKS)
        } else {
            near(Vec2::zeros(), MACHINE_TICKS).filter(|_| is_solid(graph, node.handle()))
        }
    };
    content.nodes().filter_map(stir).collect()
}

/// Whether the level can gain loose solids, such as the hero's bodies.
pub fn leaves_bodies(graph: &Graph) -> bool {
    let is_loose = |root: &Node| {
        (root.cast::<RigidBody>()).is_some_and(|body| body.body_type() == RigidBodyType::Dynamic)
    };
    (graph.linear_iter().flat_map(powers))
        .any(|power| matches!(power, Power::Spawns(it) if root_of(&it, is_loose) == Some(true)))
}

/// Whether one of its scripts may do anything.
pub fn is_undeclared(node: &Node) -> bool {
    node.scripts().any(|script| powers_of(script).is_none())
}

/// What the designer knows a node by.
pub fn name_of<'a>(graph: &'a Graph, node: &'a Node) -> &'a str {
    dragged(graph, node).name()
}

/// The root of the prefab instance that a node belongs to, or else the node.
fn dragged<'a>(graph: &'a Graph, node: &'a Node) -> &'a Node {
    let mut instance = lineage(graph, node).take_while(|it| it.resource().is_some());
    (instance.find(|it| it.is_resource_instance_root())).unwrap_or(node)
}

fn powers(node: &Node) -> impl Iterator<Item = Power> {
    node.scripts().filter_map(powers_of).flatten()
}

fn moves_or_goes(power: &Power) -> bool {
    matches!(power, Power::Slides(_) | Power::Roams | Power::Vanishes)
}

/// A node and those above it, short of the level's root.
fn lineage<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    std::iter::successors(Some(node), |it| graph.try_get_node(it.parent()).ok())
        .filter(|it| it.parent().is_some())
}
