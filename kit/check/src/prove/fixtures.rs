//! A started level's colliders, sorted by what can be relied on for ever.

use super::powers::Powers;
use fyrox::core::{math::Matrix4Ext, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::dim2::{collider::Collider, rigidbody::RigidBody};
use fyrox::scene::{graph::Graph, node::Node, rigidbody::RigidBodyType};
use sim::declared::Power;
use sim::space::{Vec2, place_of};
use sim::{Area, Terrain};

/// A rectangle in world coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub low: Vec2,
    pub high: Vec2,
}

impl Extent {
    pub fn of(area: &Area) -> Self {
        let [low, high] = area.corners();
        Self { low, high }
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
    /// Whether a script may give the hero more speed than its own.
    pub is_pushed: bool,
    pub goals: Vec<Stop>,
    /// And whatever else puts a hero that touches it at a place.
    pub checkpoints: Vec<Stop>,
}

impl Fixtures {
    /// `None` if a goal or a checkpoint could go anywhere, or something else moves the hero.
    pub fn read(graph: &Graph, powers: &Powers, hero: Handle<Node>) -> Option<Self> {
        if powers.spawns_stops || !is_left_alone(graph, powers, hero) {
            return None;
        }
        let mut fixtures = Self {
            goals: stops(graph, powers, |power| matches!(power, Power::Clears))?,
            checkpoints: stops(graph, powers, |power| matches!(power, Power::SetsStart))?,
            presses: Vec::from_iter(powers.spawns.then_some(EVERYWHERE)),
            has_other_solids: powers.spawns || powers.has_joints,
            ..Self::default()
        };
        for (node, _) in graph.pair_iter() {
            for power in powers.of(node) {
                fixtures.is_pushed |= matches!(power, Power::Pushes | Power::Sends(_));
                if let Power::Sends(exit) = *power {
                    fixtures
                        .checkpoints
                        .extend(ways_to(graph, powers, node, exit)?);
                }
            }
        }
        for (handle, node) in graph.pair_iter() {
            let Some(collider) = node.cast::<Collider>().filter(|_| node.parent() != hero) else {
                continue;
            };
            let body = graph.try_get_node(node.parent()).ok()?;
            let slides = slides(graph, powers, handle);
            let is_fixed = node.is_globally_enabled()
                && body.cast::<RigidBody>().is_some()
                && slides.as_ref().is_some_and(Vec::is_empty)
                && lineage(graph, handle).all(|(handle, _)| !powers.is_switched(handle));
            // The physics ignores scale, so it would have a scaled solid elsewhere.
            let is_plain = (body.global_transform().basis().determinant() - 1.0).abs() < 1e-3
                && (body.side_vector().norm() - 1.0).abs() < 1e-3
                && collider.collision_groups() == InteractionGroups::default()
                && collider.solver_groups() == InteractionGroups::default()
                && collider.restitution() == 0.0;
            let kills = (powers.of(node.parent()).iter()).any(|it| matches!(it, Power::Kills));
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
                    fixtures.presses.extend(match slides.zip(area) {
                        Some((slides, _)) if slides.is_empty() => None,
                        Some((slides, area)) => Some(swept(Extent::of(&area), &slides)),
                        None => Some(EVERYWHERE),
                    });
                }
            }
        }
        Some(fixtures)
    }
}

const EVERYWHERE: Extent = Extent {
    low: Vec2::new(f32::MIN, f32::MIN),
    high: Vec2::new(f32::MAX, f32::MAX),
};

fn swept(start: Extent, slides: &[Vec2]) -> Extent {
    slides
        .iter()
        .fold(start, |Extent { low, high }, slide| Extent {
            low: low.inf(&(low + slide)),
            high: high.sup(&(high + slide)),
        })
}

/// Whether the hero is the only one, and nothing but its own script moves it or switches its shape.
fn is_left_alone(graph: &Graph, powers: &Powers, hero: Handle<Node>) -> bool {
    let all = graph.pair_iter().flat_map(|(node, _)| powers.of(node));
    let shapes = graph[hero].children().iter().copied();
    let mut parts = (lineage(graph, hero).map(|(node, _)| node))
        .chain(shapes.filter(|&child| graph[child].cast::<Collider>().is_some()));
    all.filter(|power| matches!(power, Power::Plays)).count() == 1
        && lineage(graph, hero)
            .skip(1)
            .all(|(_, node)| stays_put(node))
        && parts.all(|node| {
            let moves = |power: &Power| matches!(power, Power::Slides(_) | Power::Roams);
            !powers.is_switched(node) && !powers.of(node).iter().any(moves)
        })
}

/// A node and those above it.
fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    let handles = std::iter::successors(Some(node), |&node| {
        Some(graph.try_get_node(node).ok()?.parent())
    });
    handles.filter_map(|node| Some((node, graph.try_get_node(node).ok()?)))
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

/// The way of each script that takes a node along, or `None` if the node could go anywhere.
fn slides(graph: &Graph, powers: &Powers, node: Handle<Node>) -> Option<Vec<Vec2>> {
    let mut slides = Vec::new();
    for (handle, node) in lineage(graph, node) {
        if !stays_put(node) {
            return None;
        }
        for power in powers.of(handle) {
            match power {
                Power::Slides(way) => slides.push(*way),
                Power::Roams | Power::Plays => return None,
                _ => {}
            }
        }
    }
    Some(slides)
}

/// The sensors of a node that sends the hero to `exit`, or `None` if one of the two moves.
fn ways_to(
    graph: &Graph,
    powers: &Powers,
    node: Handle<Node>,
    exit: Handle<Node>,
) -> Option<Vec<Stop>> {
    let stays = |node| slides(graph, powers, node).filter(Vec::is_empty);
    let place = stays(exit).and(graph.try_get_node(exit).ok().map(place_of))?;
    let sensors = graph[node].children().iter();
    let sensors = sensors.filter_map(|&child| Some((child, Area::of(&graph[child])?)));
    sensors
        .map(|(child, area)| {
            stays(child).map(|_| Stop {
                area,
                place,
                roam: 0.0,
            })
        })
        .collect()
}

/// Those that are switched off count too, as a pulse may switch them on.
fn stops(graph: &Graph, powers: &Powers, is_wanted: fn(&Power) -> bool) -> Option<Vec<Stop>> {
    let mut stops = Vec::new();
    let nodes = graph.pair_iter();
    for (_, node) in nodes.filter(|&(handle, _)| powers.of(handle).iter().any(is_wanted)) {
        for &child in node.children() {
            if let Some(area) = Area::of(&graph[child]) {
                stops.push(Stop {
                    area,
                    place: place_of(node),
                    roam: slides(graph, powers, child)?.iter().map(Vec2::norm).sum(),
                });
            }
        }
    }
    Some(stops)
}
