//! Moving a shape among walls: swept, so that no speed passes through one.

use super::{Area, only_solids};
use crate::space::{TILE_PIXELS, Vec2};
use fyrox::scene::{collider::InteractionGroups, dim2::physics::QueryFilter, graph::Graph};

/// The gap kept from a wall, in tiles, so that a slide along it meets no seam.
const SKIN: f32 = 0.004;
/// Two walls make a corner; the spare slides are for rounding one.
const MOST_SLIDES: usize = 4;
/// How far ahead must be free, in tiles, for a side step to count as clearing a corner.
const CLEAR_AHEAD: f32 = 0.5;

/// The places that one tick's move went through, first to last.
pub struct Way(Vec<Vec2>);

impl Way {
    pub fn end(&self) -> Vec2 {
        self.0[self.0.len() - 1]
    }

    pub fn length(&self) -> f32 {
        self.0.windows(2).map(|leg| (leg[1] - leg[0]).norm()).sum()
    }

    /// `count` evenly spaced places, of which the last is the end.
    pub fn looks(&self, count: u32) -> Vec<Vec2> {
        let hop = self.length() / count as f32;
        (1..count)
            .map(|look| self.place_after(hop * look as f32))
            .chain([self.end()])
            .collect()
    }

    fn place_after(&self, mut length: f32) -> Vec2 {
        for leg in self.0.windows(2) {
            let leg_length = (leg[1] - leg[0]).norm();
            if length < leg_length {
                return leg[0].lerp(&leg[1], length / leg_length);
            }
            length -= leg_length;
        }
        self.end()
    }
}

pub struct Walker<'a> {
    pub graph: &'a Graph,
    pub area: &'a Area,
    /// The longest side step around a corner, in tiles.
    pub corner_slide: f32,
    /// Which solids are in its way, if not all of them.
    pub groups: Option<InteractionGroups>,
}

struct Bump {
    /// How much of the step fits before the wall, from 0 to 1.
    share: f32,
    /// Points out of the wall.
    normal: Vec2,
}

impl Walker<'_> {
    pub fn walk(&self, mut step: Vec2) -> Way {
        let mut way = Way(vec![self.area.centre]);
        let is_straight = (step.x == 0.0) != (step.y == 0.0);
        for slide in 0..MOST_SLIDES {
            let from = way.end();
            let Some(Bump { share, normal }) = self.bump(from, step) else {
                way.0.push(from + step);
                break;
            };
            let at_wall = from + step * share + normal * SKIN;
            way.0.push(at_wall);
            let left = step * (1.0 - share);
            let aside = (is_straight && slide == 0)
                .then(|| self.around_corner(at_wall, step.normalize()))
                .flatten();
            step = match aside {
                Some(aside) => aside.cap_magnitude(left.norm()),
                None => left - normal * left.dot(&normal),
            };
        }
        way
    }

    /// The shortest side step after which the way ahead is free.
    fn around_corner(&self, from: Vec2, ahead: Vec2) -> Option<Vec2> {
        let pixel = Vec2::new(-ahead.y, ahead.x) / TILE_PIXELS;
        let most_pixels = (self.corner_slide.clamp(0.0, 1.0) * TILE_PIXELS).ceil() as u8;
        let mut side_steps = (1..=most_pixels)
            .flat_map(|pixels| [pixel, -pixel].map(|side| side * f32::from(pixels)));
        side_steps.find(|&aside| {
            self.bump(from + aside, ahead * CLEAR_AHEAD).is_none()
                && self.bump(from, aside).is_none()
        })
    }

    fn bump(&self, from: Vec2, step: Vec2) -> Option<Bump> {
        if step.norm_squared() < 1e-12 {
            return None;
        }
        let (_, hit) = self.graph.physics2d.cast_shape(
            self.graph,
            self.area.shape(),
            &self.area.pose_at(from),
            &step,
            1.0,
            false,
            QueryFilter {
                groups: self.groups,
                ..only_solids()
            },
        )?;
        let normal = hit.normal1.into_inner();
        // A hero that was placed deep inside a solid gets no usable normal.
        Some(Bump {
            share: hit.toi,
            normal: if normal.x.is_finite() {
                normal
            } else {
                -step.normalize()
            },
        })
    }
}
