//! The overlays that follow from the scene alone. They are worked out once for each change.

use crate::level::fields::{Pairing, Slot, Wiring};
use crate::level::things::{around, outline};
use crate::level::{canvas::Shape, overlay::Overlay};
use crate::modes::Modes;
use crate::widgets::colour;
use check::content::Content;
use check::palette::{Ground, Group};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::node::Node;
use rules::course::Course;
use sim::declared::{Fact, Role, facts_of, harm_of};
use sim::scripts::FollowCamera;
use sim::space::{Vec2, half_view, mirror, place_of};
use sim::{Area, Terrain};
use std::f32::consts::TAU;

const ROUND_STEPS: u8 = 20;

/// Where something travels to. Its end is a handle.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub slot: Slot,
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
    pub fn of(content: Content, modes: Modes) -> Self {
        let mut survey = Self::default();
        survey.shapes.extend(
            modes
                .piece_of(content)
                .into_iter()
                .flat_map(|it| it.shapes(content)),
        );
        let mut lead = None;
        for node in content.nodes() {
            survey.add(Overlay::HIT_AREAS, hit_area(content, node));
            let from = place_of(node);
            for (script, fact) in facts_of(node) {
                match fact {
                    Fact::Girth(radius) => {
                        survey.add(Overlay::HIT_AREAS, [ring(from, radius, colour::COOL)])
                    }
                    Fact::Danger(radius) => {
                        survey.add(Overlay::HIT_AREAS, [ring(from, radius, colour::BAD)])
                    }
                    Fact::Travels(field, travel) => survey.ways.push(Way {
                        slot: Slot {
                            node: node.handle(),
                            script,
                            field,
                        },
                        from,
                        to: from + mirror(travel),
                    }),
                    Fact::Leads(ahead) => lead = lead.or(Some(ahead)),
                    _ => {}
                }
            }
        }
        survey.add(
            Overlay::PATHS,
            survey.ways.clone().into_iter().flat_map(Way::shapes),
        );
        let wirings = content.nodes().flat_map(Wiring::of);
        let wired = wirings.flat_map(|it| links(content, &it.triggers, it.slot.node));
        let pairings = content.nodes().filter_map(Pairing::of);
        let paired = pairings.flat_map(|it| links(content, &[it.slot.node], it.partner));
        survey.add(Overlay::LINKS, wired.chain(paired));
        let Some(palette) = modes.toolbox.palette_of(content) else {
            return survey;
        };
        // A piece may be wider than the screen, and grow.
        let widths = content
            .nodes()
            .map(|it| place_of(it).x.abs() + half_view().x);
        let reach =
            (widths.filter(|_| palette.ground == Ground::Piece)).fold(half_view().x, f32::max);
        let guides = (palette.guides)(content).into_iter();
        survey.add(Overlay::LANES, guides.flat_map(|it| lane(it, reach)));
        let terrain = matches!(palette.ground, Ground::Floor | Ground::Platforms)
            .then(|| (palette.terrain)(content).ok())
            .flatten();
        if let Some(start) = content.heroes().next().map(place_of) {
            let frame = lead.map(|lead| camera(start, lead, terrain.as_ref()));
            survey.add(Overlay::CAMERA, frame.into_iter().flatten());
            survey.add(
                Overlay::CHECKPOINTS,
                checkpoints(content, start, terrain.as_ref()),
            );
        }
        Self { terrain, ..survey }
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

fn ring(centre: Vec2, radius: f32, colour: Color) -> Shape {
    Shape::Line(
        all_round().map(|way| centre + way * radius).collect(),
        colour,
        1.5,
    )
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
        _ if harm_of(body).is_some() && collider.is_sensor() => colour::BAD,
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

fn links(content: Content, triggers: &[Handle<Node>], target: Handle<Node>) -> Vec<Shape> {
    let Ok(to) = content.graph.try_get_node(target).map(place_of) else {
        return Vec::new();
    };
    let triggers = triggers
        .iter()
        .filter_map(|&it| content.graph.try_get_node(it).ok());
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
    triggers.map(place_of).flat_map(arrow).collect()
}

fn lane((name, y): (String, f32), reach: f32) -> [Shape; 2] {
    let edge = half_view().x;
    [
        Shape::Line(
            vec![Vec2::new(reach, y), Vec2::new(-reach, y)],
            colour::COOL,
            1.5,
        ),
        Shape::Tag(Vec2::new(edge - 1.5, y), colour::COOL, name),
    ]
}

/// What a player sees first.
fn camera(start: Vec2, lead: Vec2, terrain: Option<&Terrain>) -> Vec<Shape> {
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
    let mut stops: Vec<_> = content
        .with_role(|it| matches!(it, Role::Checkpoint(_)))
        .collect();
    stops.sort_by(|a, b| {
        (place_of(a) - start)
            .norm()
            .total_cmp(&(place_of(b) - start).norm())
    });
    if let Some(terrain) = terrain.filter(|_| stops.len() > 1) {
        let goals: Vec<_> = content
            .with_role(|it| it == Role::Goal)
            .map(|goal| terrain.to_grid(place_of(goal)))
            .collect();
        let course = Course::new(&terrain.walls, terrain.to_grid(start), &goals);
        stops.sort_by_key(|stop| course.distance_at(terrain.to_grid(place_of(stop))));
    }
    let above = |stop: &Node| Vec2::new(place_of(stop).x, outline(content.graph, stop).max.y + 0.4);
    let tag = |(number, stop): (u32, _)| Shape::Tag(above(stop), colour::GOOD, number.to_string());
    (1..).zip(stops).map(tag).collect()
}
