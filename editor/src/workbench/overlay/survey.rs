//! The overlays that follow from the scene alone. They are worked out once for each change.

use super::{Overlay, Shape};
use crate::widgets::colour;
use crate::workbench::things::{around, outline};
use fyrox::core::{TypeUuidProvider, Uuid, color::Color, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::node::Node;
use game::dungeon::fight::{Enemy, Threat};
use game::re::Gate;
use game::scripts::{Checkpoint, FollowCamera, Goal, Hazard, Patrol};
use game::sim::{Area, Terrain};
use game::space::{Vec2, half_view, mirror, place_of};
use game::turtle::Lane;
use rules::course::Course;
use std::f32::consts::TAU;
use tools::kit::{Ground, Group, Kit};
use tools::reflect::{Content, field, has};

const ROUND_STEPS: u8 = 20;

/// Where something travels to. Its end is a handle.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub node: Handle<Node>,
    /// The script whose `travel` this is.
    pub script: Uuid,
    pub from: Vec2,
    pub to: Vec2,
}

impl Way {
    pub const HANDLE_PIXELS: f32 = 5.0;

    pub fn shapes(self) -> [Shape; 2] {
        [
            Shape::Line(vec![self.from, self.to], colour::CAUTION, 2.0),
            Shape::Dot(self.to, colour::CAUTION, Self::HANDLE_PIXELS),
        ]
    }
}

#[derive(Default)]
pub struct Survey {
    pub shapes: Vec<(Overlay, Shape)>,
    pub ways: Vec<Way>,
    pub terrain: Option<Terrain>,
}

impl Survey {
    pub fn of(content: Content) -> Self {
        let mut survey = Self {
            shapes: super::room::shapes(content),
            ..Self::default()
        };
        survey.add(Overlay::HitAreas, content.nodes().filter_map(fighter));
        survey.add(
            Overlay::HitAreas,
            content.nodes().filter_map(|node| hit_area(content, node)),
        );
        survey.ways = ways::<Patrol>(content)
            .chain(ways::<Gate>(content))
            .collect();
        survey.add(
            Overlay::Paths,
            survey.ways.clone().into_iter().flat_map(Way::shapes),
        );
        survey.add(
            Overlay::Links,
            content.with::<Gate>().flat_map(|gate| links(content, gate)),
        );
        survey.add(Overlay::Lanes, lanes(content));
        let Some(kit) = Kit::of(content) else {
            return survey;
        };
        let hero = kit.heroes(content).next();
        survey.terrain = match kit.ground {
            Ground::Floor => Terrain::read(content.graph).ok(),
            Ground::Platforms => {
                let stops = content
                    .with::<Goal>()
                    .chain(content.with::<Checkpoint>())
                    .chain(hero);
                game::re::terrain_with_sky(content.graph, stops.map(|stop| stop.handle())).ok()
            }
            Ground::Lanes | Ground::Rooms | Ground::Layout | Ground::Backdrop => None,
        };
        if let Some(start) = hero.map(place_of) {
            survey.add(
                Overlay::Camera,
                camera(content, start, survey.terrain.as_ref()),
            );
            survey.add(
                Overlay::Checkpoints,
                checkpoints(content, start, survey.terrain.as_ref()),
            );
        }
        survey
    }

    fn add(&mut self, overlay: Overlay, shapes: impl IntoIterator<Item = Shape>) {
        self.shapes
            .extend(shapes.into_iter().map(|shape| (overlay, shape)));
    }
}

fn all_round() -> impl Iterator<Item = Vec2> {
    let angles = (0..=ROUND_STEPS).map(|step| f32::from(step) / f32::from(ROUND_STEPS) * TAU);
    angles.map(|angle| Vec2::new(angle.cos(), angle.sin()))
}

/// The dungeon's enemies and their attacks have a radius in place of a collider.
fn fighter(node: &Node) -> Option<Shape> {
    let (radius, colour) = (field::<Enemy, f32>(node, "radius")
        .map(|radius| (radius, colour::COOL)))
    .or(field::<Threat, f32>(node, "radius").map(|radius| (radius, colour::BAD)))?;
    let rim = all_round().map(|way| place_of(node) + way * radius);
    Some(Shape::Line(rim.collect(), colour, 1.5))
}

fn hit_area(content: Content, node: &Node) -> Option<Shape> {
    let (area, collider) = (Area::of(node)?, node.cast::<Collider>()?);
    let ways = all_round();
    let mut points: Vec<_> = match collider.shape() {
        ColliderShape::Cuboid(cuboid) => [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|(x, y)| cuboid.half_extents.component_mul(&Vec2::new(x, y)))
            .into(),
        ColliderShape::Capsule(capsule) => {
            let end = |way: Vec2| {
                if way.dot(&(capsule.end - capsule.begin)) > 0.0 {
                    capsule.end
                } else {
                    capsule.begin
                }
            };
            ways.map(|way| end(way) + way * capsule.radius).collect()
        }
        _ => ways.map(|way| way * area.reach).collect(),
    };
    points.push(points[0]);
    let body = content.graph.try_get_node(node.parent()).ok()?;
    let colour = match Group::of(body) {
        _ if has::<Hazard>(body) && collider.is_sensor() => colour::BAD,
        Group::Coins | Group::Goal | Group::Checkpoints => colour::GOOD,
        _ => colour::COOL,
    };
    let pose = area.pose_at(area.centre);
    let places = points
        .into_iter()
        .map(|point| pose.transform_point(&point.into()).coords);
    Some(Shape::Line(
        places.collect(),
        colour.with_new_alpha(190),
        1.0,
    ))
}

fn ways<T: TypeUuidProvider>(content: Content<'_>) -> impl Iterator<Item = Way> {
    content.with::<T>().filter_map(|node| {
        Some(Way {
            node: node.handle(),
            script: T::type_uuid(),
            from: place_of(node),
            to: place_of(node) + mirror(field::<T, Vec2>(node, "travel")?),
        })
    })
}

fn links(content: Content, gate: &Node) -> Vec<Shape> {
    let (plates, to) = (
        field::<Gate, Vec<Handle<Node>>>(gate, "plates"),
        place_of(gate),
    );
    let plates = plates
        .iter()
        .flatten()
        .filter_map(|&plate| content.graph.try_get_node(plate).ok());
    let arrow = |from: Vec2| {
        // An arch keeps clear of the floor that both stand on.
        let at = |share: f32| from.lerp(&to, share) + Vec2::y() * 5.0 * share * (1.0 - share);
        let back = (at(0.9) - to).try_normalize(0.0).unwrap_or_default() * 0.4;
        let side = Vec2::new(-back.y, back.x) * 0.6;
        [
            Shape::Line(
                (0..=16u8).map(|step| at(f32::from(step) / 16.0)).collect(),
                colour::LINK,
                2.0,
            ),
            Shape::Line(
                vec![to + back + side, to, to + back - side],
                colour::LINK,
                2.0,
            ),
            Shape::Dot(from, colour::LINK, 3.5),
        ]
    };
    plates.map(place_of).flat_map(arrow).collect()
}

fn lanes(content: Content) -> Vec<Shape> {
    let mut heights: Vec<_> = content
        .with::<Lane>()
        .map(|lane| place_of(lane).y)
        .collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    let edge = half_view().x;
    let lane = |(number, y): (u32, f32)| {
        [
            Shape::Line(
                vec![Vec2::new(edge, y), Vec2::new(-edge, y)],
                colour::COOL,
                1.5,
            ),
            Shape::Tag(
                Vec2::new(edge - 1.5, y),
                colour::COOL,
                format!("Lane {number}"),
            ),
        ]
    };
    (1..).zip(heights).flat_map(lane).collect()
}

/// What a player sees first.
fn camera(content: Content, start: Vec2, terrain: Option<&Terrain>) -> Vec<Shape> {
    let Some(lead) = content
        .nodes()
        .find_map(|node| field::<FollowCamera, Vec2>(node, "lead"))
    else {
        return Vec::new();
    };
    let centre = FollowCamera::place_for(
        start,
        lead,
        terrain.map(Terrain::bounds).unwrap_or_default(),
    );
    vec![
        Shape::frame(
            around(centre, half_view()),
            Color::WHITE.with_new_alpha(170),
            1.5,
        ),
        Shape::Tag(
            centre + half_view() - Vec2::new(2.0, 0.6),
            colour::PLAIN,
            "First screen".into(),
        ),
    ]
}

/// Numbered in the order in which they lie along the way to the goal.
fn checkpoints(content: Content, start: Vec2, terrain: Option<&Terrain>) -> Vec<Shape> {
    let mut stops: Vec<_> = content.with::<Checkpoint>().collect();
    stops.sort_by(|a, b| {
        (place_of(a) - start)
            .norm()
            .total_cmp(&(place_of(b) - start).norm())
    });
    if let Some(terrain) = terrain.filter(|_| stops.len() > 1) {
        let goals: Vec<_> = content
            .with::<Goal>()
            .map(|goal| terrain.to_grid(place_of(goal)))
            .collect();
        let course = Course::new(&terrain.walls, terrain.to_grid(start), &goals);
        stops.sort_by_key(|stop| course.distance_at(terrain.to_grid(place_of(stop))));
    }
    let above = |stop: &Node| Vec2::new(place_of(stop).x, outline(content.graph, stop).max.y + 0.4);
    let tag = |(number, stop): (u32, _)| Shape::Tag(above(stop), colour::GOOD, number.to_string());
    (1..).zip(stops).map(tag).collect()
}
