//! Finding what the hero touches.
//!
//! The engine's shape cast gives only its first hit, and its contact lists only know where a body
//! ended up. So each look tests the scene's sensor colliders with the physics library directly.

use super::{Tick, Touched, Whole, dash_looks};
use crate::space::{Vec2, place_of};
use fyrox::core::algebra::{Isometry2, Translation2, UnitComplex};
use fyrox::core::pool::Handle;
use fyrox::scene::collider::{BitMask, QueryFilterFlags};
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::dim2::physics::QueryFilter;
use fyrox::scene::{graph::Graph, node::Node};
use rapier2d::geometry::{Shape, SharedShape};
use rapier2d::math::Pose2;
use rapier2d::parry::query;

/// A collider's shape, at its place in the world.
#[derive(Clone, Debug)]
pub struct Area {
    shape: SharedShape,
    rotation: UnitComplex<f32>,
    pub centre: Vec2,
    /// No part of it is further from its centre.
    pub reach: f32,
}

impl Area {
    /// `None` unless the node is a ball, cuboid or capsule collider.
    pub fn of(node: &Node) -> Option<Self> {
        Self::of_collider(node.cast()?)
    }

    fn of_collider(collider: &Collider) -> Option<Self> {
        let shape = match collider.shape() {
            ColliderShape::Ball(ball) => SharedShape::ball(ball.radius),
            ColliderShape::Cuboid(cuboid) => {
                SharedShape::cuboid(cuboid.half_extents.x, cuboid.half_extents.y)
            }
            ColliderShape::Capsule(capsule) => {
                SharedShape::capsule(capsule.begin.into(), capsule.end.into(), capsule.radius)
            }
            _ => return None,
        };
        Some(Self::placed(collider, shape, reach(collider.shape())?))
    }

    /// `None` unless the collider is solid and switched on. It may also be a triangle or a segment.
    pub fn of_solid(collider: &Collider) -> Option<Self> {
        if collider.is_sensor() || !collider.is_globally_enabled() {
            return None;
        }
        let (shape, corners) = match collider.shape() {
            ColliderShape::Triangle(it) => (
                SharedShape::triangle(it.a.into(), it.b.into(), it.c.into()),
                [it.a, it.b, it.c],
            ),
            ColliderShape::Segment(it) => (
                SharedShape::segment(it.begin.into(), it.end.into()),
                [it.begin, it.end, it.end],
            ),
            _ => return Self::of_collider(collider),
        };
        let reach = corners.iter().map(Vec2::norm).fold(0.0, f32::max);
        Some(Self::placed(collider, shape, reach))
    }

    fn placed(collider: &Collider, shape: SharedShape, reach: f32) -> Self {
        let side = (collider.side_vector().xy().try_normalize(0.0)).unwrap_or(Vec2::x());
        Self {
            shape,
            rotation: UnitComplex::from_cos_sin_unchecked(side.x, side.y),
            centre: collider.global_position().xy(),
            reach,
        }
    }

    /// The same shape with its centre at `centre`, and turned by `turn` radians more.
    #[must_use]
    pub fn moved(&self, centre: Vec2, turn: f32) -> Self {
        Self {
            shape: self.shape.clone(),
            rotation: UnitComplex::new(turn) * self.rotation,
            centre,
            reach: self.reach,
        }
    }

    /// The same shape where the physics library has a collider.
    #[must_use]
    pub fn posed(&self, pose: &Pose2) -> Self {
        Self {
            shape: self.shape.clone(),
            rotation: UnitComplex::from_cos_sin_unchecked(pose.rotation.re, pose.rotation.im),
            centre: pose.translation.into(),
            reach: self.reach,
        }
    }

    /// An upright one that reaches `half` to each side.
    pub fn square(centre: Vec2, half: f32) -> Self {
        Self {
            shape: SharedShape::cuboid(half, half),
            rotation: UnitComplex::identity(),
            centre,
            reach: half * std::f32::consts::SQRT_2,
        }
    }

    /// The same shape, this many times as wide.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let shape = self.shape.scale_dyn(Vec2::repeat(factor).into(), 8);
        Self {
            shape: shape.map_or_else(|| self.shape.clone(), |shape| SharedShape(shape.into())),
            reach: self.reach * factor,
            ..*self
        }
    }

    pub fn shape(&self) -> &dyn Shape {
        &*self.shape
    }

    pub fn pose_at(&self, centre: Vec2) -> Isometry2<f32> {
        Isometry2::from_parts(Translation2::from(centre), self.rotation)
    }

    /// How far a point is from it, or zero inside it.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.shape
            .distance_to_point(&Pose2::from(self.pose_at(self.centre)), point.into(), true)
    }

    /// The shortest way from it to a point, or `None` if the point is inside it.
    pub fn away_to(&self, point: Vec2) -> Option<Vec2> {
        let local = self.rotation.inverse() * (point - self.centre);
        let nearest = self.shape.project_local_point(local.into(), true);
        let away = local - Vec2::from(nearest.point);
        (!nearest.is_inside && away != Vec2::zeros()).then(|| self.rotation * away)
    }

    /// The radius of the largest ball that fits inside it.
    pub fn thickness(&self) -> f32 {
        self.shape.ccd_thickness()
    }

    /// The lowest and the highest corner of an upright box around it.
    pub fn corners(&self) -> [Vec2; 2] {
        let bounds = self.shape.compute_aabb(&self.pose_at(self.centre).into());
        [bounds.mins.into(), bounds.maxs.into()]
    }

    /// How much of the way from `from` to `to` it gets before it meets `other`.
    fn share_before(&self, from: Vec2, to: Vec2, other: &Self) -> Option<f32> {
        let (here, there) = (
            self.pose_at(from).into(),
            other.pose_at(other.centre).into(),
        );
        let options = query::ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = query::cast_shapes(
            &here,
            (to - from).into(),
            self.shape(),
            &there,
            Vec2::zeros().into(),
            other.shape(),
            options,
        );
        let overlaps = self.would_touch(from, other).then_some(0.0);
        overlaps.or(hit.ok().flatten().map(|hit| hit.time_of_impact))
    }

    /// Whether it would be no further than `gap` from `other` if its centre were at `centre`.
    fn would_come_within(&self, gap: f32, centre: Vec2, other: &Self) -> bool {
        let (here, there) = (
            self.pose_at(centre).into(),
            other.pose_at(other.centre).into(),
        );
        query::distance(&here, self.shape(), &there, other.shape()).is_ok_and(|apart| apart <= gap)
    }

    /// Whether it would overlap `other` if its centre were at `centre`.
    pub fn would_touch(&self, centre: Vec2, other: &Self) -> bool {
        if (centre - other.centre).norm() > self.reach + other.reach {
            return false;
        }
        let (here, there) = (
            self.pose_at(centre).into(),
            other.pose_at(other.centre).into(),
        );
        query::intersection_test(&here, self.shape(), &there, other.shape()).unwrap_or(false)
    }
}

pub(crate) fn reach(shape: &ColliderShape) -> Option<f32> {
    match shape {
        ColliderShape::Ball(ball) => Some(ball.radius),
        ColliderShape::Cuboid(cuboid) => Some(cuboid.half_extents.norm()),
        ColliderShape::Capsule(capsule) => {
            Some(capsule.begin.norm().max(capsule.end.norm()) + capsule.radius)
        }
        _ => None,
    }
}

/// No part of a collider is further from its centre. It is endless for a shape that is not known.
pub(crate) fn extent(collider: &Collider) -> f32 {
    let known = reach(collider.shape()).or_else(|| Some(Area::of_solid(collider)?.reach));
    known.unwrap_or(f32::MAX)
}

/// For a cast that passes through sensors.
pub fn only_solids() -> QueryFilter<'static> {
    // The engine passes these bits straight to rapier, but numbers its own constants differently.
    let flags = QueryFilterFlags::from_bits_retain(
        rapier2d::pipeline::QueryFilterFlags::EXCLUDE_SENSORS.bits(),
    );
    QueryFilter {
        flags,
        ..QueryFilter::default()
    }
}

pub fn colliders(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = &Collider> {
    graph[body]
        .children()
        .iter()
        .filter_map(|&child| graph[child].cast::<Collider>())
}

/// The areas of a body's colliders.
pub fn hit_areas(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = Area> {
    Whole::of(graph).children(body).filter_map(Area::of)
}

/// Every enabled sensor collider that is awake.
pub fn sensors(graph: &Graph) -> impl Iterator<Item = &Node> {
    let nodes = Whole::of(graph).awake().map(|(_, node)| node);
    nodes.filter(|node| {
        node.cast::<Collider>().is_some_and(Collider::is_sensor) && node.is_globally_enabled()
    })
}

impl Tick<'_> {
    /// The enabled sensor colliders of every body but this one.
    fn sensors(&self) -> impl Iterator<Item = (&Node, &Collider)> {
        Whole::of(self.graph).awake().filter_map(|(_, node)| {
            let collider = node.cast::<Collider>()?;
            (collider.is_sensor() && node.is_globally_enabled() && node.parent() != self.node)
                .then_some((node, collider))
        })
    }

    /// The step that has brought a sensor to where it is, if that was too long for one look.
    fn dash_of(&self, sensor: &Node) -> Option<Vec2> {
        self.run.dashes.last_tick.of(self.graph, sensor.handle())
    }

    /// Tells a body that the hero touches it.
    pub fn tell(&self, body: Handle<Node>, touched: Touched) {
        self.messages.send_to_target(body, touched);
    }

    /// The hit areas that `area` overlaps where it is, with their bodies. They are not told.
    pub fn overlaps(&self, area: &Area) -> impl Iterator<Item = (Handle<Node>, Area)> {
        self.sensors().filter_map(|(node, collider)| {
            let within = area.reach + reach(collider.shape())?;
            if (area.centre - place_of(node)).norm_squared() > within * within {
                return None;
            }
            let other = Area::of(node).filter(|other| area.would_touch(area.centre, other))?;
            Some((node.parent(), other))
        })
    }

    /// Sweeps `area` from one place to another, and tells every body whose hit area it meets, the
    /// first met first. No speed skips anything.
    pub fn touch_along(&self, area: &Area, from: Vec2, to: Vec2) {
        let mut met: Vec<_> = self
            .sensors()
            .filter_map(|(node, _)| {
                // Seen from a sensor that has dashed, the way starts that much further on.
                let from = self.dash_of(node).map_or(from, |dash| from + dash);
                Some((
                    area.share_before(from, to, &Area::of(node)?)?,
                    node.parent(),
                ))
            })
            .collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (index, (_, body)) in met.iter().enumerate() {
            if met[..index].iter().all(|(_, earlier)| earlier != body) {
                self.tell(*body, Touched::Surely);
            }
        }
    }

    /// Tries `area` at each of `looks`, and tells every body whose hit area it overlaps, once.
    pub fn touch(&self, area: &Area, looks: &[Vec2]) {
        self.touch_among(BitMask::all(), area, looks);
    }

    /// The same for only the hit areas that are members of one of `groups`. Gives the bodies.
    pub fn touch_among(&self, groups: BitMask, area: &Area, looks: &[Vec2]) -> Vec<Handle<Node>> {
        self.touch_each(groups, looks, |_| area)
    }

    /// The bodies that `area` comes within `gap` of at one of `looks`. They are not told.
    pub fn bodies_within(&self, gap: f32, area: &Area, looks: &[Vec2]) -> Vec<Handle<Node>> {
        let is_close = |node: &Node, collider: &Collider| {
            let within = gap + area.reach + reach(collider.shape()).unwrap_or(0.0);
            looks.iter().any(|&look| {
                (look - place_of(node)).norm_squared() <= within * within
                    && Area::of(node).is_some_and(|other| area.would_come_within(gap, look, &other))
            })
        };
        let close = self
            .sensors()
            .filter(|&(node, collider)| is_close(node, collider));
        close.map(|(node, _)| node.parent()).collect()
    }

    /// As [`Self::touch_among`], with an area that depends on the body.
    pub fn touch_each<'a>(
        &self,
        groups: BitMask,
        looks: &[Vec2],
        area_for: impl Fn(Handle<Node>) -> &'a Area,
    ) -> Vec<Handle<Node>> {
        let mut touched = Vec::new();
        for (node, collider) in self.sensors() {
            let body = node.parent();
            if touched.contains(&body) || collider.collision_groups().memberships.0 & groups.0 == 0
            {
                continue;
            }
            let area = area_for(body);
            let (place, within) = (
                place_of(node),
                area.reach + reach(collider.shape()).unwrap_or(0.0),
            );
            let passing = self.dash_of(node).map(|dash| looks_past(looks, dash));
            let mut near = (passing.as_deref().unwrap_or(looks))
                .iter()
                .filter(|&look| (look - place).norm_squared() <= within * within);
            if near.any(|&look| Area::of(node).is_some_and(|other| area.would_touch(look, &other)))
            {
                touched.push(body);
                self.tell(body, Touched::Surely);
            }
        }
        touched
    }
}

/// The looks as a sensor that has dashed sees them, with enough more that none of its way is skipped.
fn looks_past(looks: &[Vec2], dash: Vec2) -> Vec<Vec2> {
    let each = usize::from(dash_looks(dash).unwrap_or(1)).div_ceil(looks.len().max(1));
    let count = each * looks.len();
    (0..count)
        .map(|nth| looks[nth / each] + dash * ((count - 1 - nth) as f32 / count as f32))
        .collect()
}

/// Whether a node has a collider that is no sensor, so that the physics must move it and what rests on it.
pub fn is_solid(graph: &Graph, node: Handle<Node>) -> bool {
    colliders(graph, node).any(|collider| !collider.is_sensor())
}
