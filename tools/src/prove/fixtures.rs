//! A started level's colliders, sorted by what can be relied on for ever.

use crate::bot::above;
use fyrox::core::{math::Matrix4Ext, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::dim2::{collider::Collider, rigidbody::RigidBody};
use fyrox::scene::{graph::Graph, node::Node, rigidbody::RigidBodyType};
use game::re::Gate;
use game::scripts::{self, Checkpoint, Goal, Hazard, Patrol, Pulse, Sprite, Walls};
use game::sim::{Area, Terrain, hit_areas};
use game::space::{Vec2, mirror, place_of};
use rules::tick::TICK_SECONDS;
use std::collections::HashSet;

/// A rectangle in world coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub low: Vec2,
    pub high: Vec2,
}

impl Extent {
    pub fn of(area: &Area) -> Self {
        let bounds = area.shape().compute_aabb(&area.pose_at(area.centre).into());
        Self {
            low: bounds.mins.into(),
            high: bounds.maxs.into(),
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Self {
            low: self.low.add_scalar(-by),
            high: self.high.add_scalar(by),
        }
    }
}

/// A goal's or a checkpoint's sensor.
pub struct Stop {
    pub area: Area,
    /// Where its node stands.
    pub place: Vec2,
    /// How far it may move from there, in tiles.
    pub roam: f32,
}

#[derive(Default)]
pub struct Fixtures {
    pub walls: Vec<Area>,
    /// Other solids that never move or vanish.
    pub solids: Vec<Area>,
    /// Hazards that never move or rest.
    pub hazards: Vec<Area>,
    /// Where a solid that moves could press the hero into a wall.
    pub presses: Vec<Extent>,
    /// Whether any solid is missing from `walls` and `solids`, or is springy.
    pub has_other_solids: bool,
    /// The top speed of any solid, in tiles per second.
    pub fastest_solid: f32,
    pub goals: Vec<Stop>,
    pub checkpoints: Vec<Stop>,
}

impl Fixtures {
    /// `None` if a goal or a checkpoint could go anywhere, or something else moves the hero.
    pub fn read(graph: &Graph, hero: Handle<Node>) -> Option<Self> {
        if above::<Patrol>(graph, hero).is_some() {
            return None;
        }
        let switched: HashSet<_> = scripts::all::<Pulse>(graph)
            .flat_map(|(_, pulse)| {
                [
                    *pulse.hit_area,
                    *pulse.safe_picture,
                    *pulse.warning_picture,
                    *pulse.armed_picture,
                ]
            })
            .collect();
        let mut fixtures = Self {
            goals: stops::<Goal>(graph)?,
            checkpoints: stops::<Checkpoint>(graph)?,
            ..Self::default()
        };
        for (handle, node) in graph.pair_iter() {
            let Some(collider) = node.cast::<Collider>().filter(|_| node.parent() != hero) else {
                continue;
            };
            let body = graph.try_get_node(node.parent()).ok()?;
            let is_fixed = node.is_globally_enabled()
                && body.cast::<RigidBody>().is_some()
                && lineage(graph, handle)
                    .all(|(handle, node)| is_still(node) && !switched.contains(&handle));
            // The physics ignores scale, so it would have a scaled solid elsewhere.
            let is_plain = (body.global_transform().basis().determinant() - 1.0).abs() < 1e-3
                && (body.side_vector().norm() - 1.0).abs() < 1e-3
                && collider.collision_groups() == InteractionGroups::default()
                && collider.solver_groups() == InteractionGroups::default()
                && collider.restitution() == 0.0;
            let kills = body
                .try_get_script::<Hazard>()
                .is_some_and(|hazard| *hazard.damage > 0 || *hazard.destroys_bodies);
            match Area::of(node) {
                area if collider.is_sensor() => {
                    fixtures.hazards.extend(area.filter(|_| is_fixed && kills))
                }
                Some(area) if body.name() == Terrain::BODY && is_fixed && is_plain => {
                    fixtures.walls.push(area)
                }
                Some(area) if is_fixed && is_plain => fixtures.solids.push(area),
                area => {
                    fixtures.has_other_solids = true;
                    let travel = mirror(travels(graph, handle).map(|(way, _)| way).sum());
                    let speed = travels(graph, handle).map(|(_, speed)| speed).sum();
                    fixtures.fastest_solid = fixtures.fastest_solid.max(speed);
                    fixtures
                        .presses
                        .extend(area.filter(|_| travel != Vec2::zeros()).map(|area| {
                            let Extent { low, high } = Extent::of(&area);
                            Extent {
                                low: low.inf(&(low + travel)),
                                high: high.sup(&(high + travel)),
                            }
                        }));
                }
            }
        }
        Some(fixtures)
    }
}

/// A node and those above it, without the level's root.
fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    let handles = std::iter::successors(Some(node), |&node| {
        Some(graph.try_get_node(node).ok()?.parent())
    });
    handles
        .take_while(|&node| node != graph.get_root())
        .filter_map(|node| Some((node, graph.try_get_node(node).ok()?)))
}

fn stays_put(node: &Node) -> bool {
    node.cast::<RigidBody>()
        .is_none_or(|body| match body.body_type() {
            RigidBodyType::Dynamic => false,
            RigidBodyType::KinematicVelocityBased => {
                body.lin_vel() == Vec2::zeros() && body.ang_vel() == 0.0
            }
            _ => true,
        })
}

/// A script that is not listed here might move its node.
fn is_still(node: &Node) -> bool {
    stays_put(node)
        && node.scripts().all(|script| {
            script.cast::<Hazard>().is_some()
                || script.cast::<Walls>().is_some()
                || script.cast::<Sprite>().is_some()
        })
}

/// The way and the top speed of each patrol and gate that takes a node along.
fn travels(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = (Vec2, f32)> {
    /// An eased way is this much faster in its middle.
    const EASED: f32 = 1.5;
    let timed = |way: Vec2, seconds: f32| (way, way.norm() / seconds.max(TICK_SECONDS));
    lineage(graph, node).flat_map(move |(_, node)| {
        let patrol = node
            .try_get_script::<Patrol>()
            .map(|patrol| timed(*patrol.travel, *patrol.seconds / EASED));
        let gate = node
            .try_get_script::<Gate>()
            .map(|gate| timed(*gate.travel, *gate.seconds));
        patrol.into_iter().chain(gate)
    })
}

/// Those that are switched off count too, as a pulse may switch them on.
fn stops<T: fyrox::script::ScriptTrait>(graph: &Graph) -> Option<Vec<Stop>> {
    let mut stops = Vec::new();
    for (handle, node) in graph
        .pair_iter()
        .filter(|(_, node)| node.try_get_script::<T>().is_some())
    {
        if !lineage(graph, handle).all(|(_, node)| stays_put(node)) {
            return None;
        }
        let parts = node
            .children()
            .iter()
            .flat_map(|&child| travels(graph, child).take(1));
        let roam = travels(graph, handle)
            .chain(parts)
            .map(|(way, _)| way.norm())
            .sum();
        stops.extend(hit_areas(graph, handle).map(|area| Stop {
            area,
            place: place_of(node),
            roam,
        }));
    }
    Some(stops)
}
