//! An upright rectangle in the wall grid's coordinates.

use rules::grid::{Cell, Grid};
use sim::space::Vec2;
use sim::{Area, Terrain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
}

impl Rect {
    pub fn around(x: f32, y: f32, half_width: f32, half_height: f32) -> Self {
        Self {
            left: x - half_width,
            right: x + half_width,
            bottom: y - half_height,
            top: y + half_height,
        }
    }

    pub fn of(area: &Area, terrain: &Terrain) -> Self {
        let bounds = area.shape().compute_aabb(&area.pose_at(area.centre).into());
        let (centre, half) = (bounds.center(), bounds.half_extents());
        let [x, y] = terrain.to_grid(Vec2::new(centre.x, centre.y));
        Self::around(x, y, half.x, half.y)
    }

    pub fn middle(&self) -> f32 {
        (self.left + self.right) / 2.0
    }

    pub fn grown(&self, by: f32) -> Self {
        Self {
            left: self.left - by,
            right: self.right + by,
            bottom: self.bottom - by,
            top: self.top + by,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.bottom < other.top
            && other.bottom < self.top
    }

    pub fn is_within(&self, radius: f32, other: &Self) -> bool {
        let across = (self.left - other.right)
            .max(other.left - self.right)
            .max(0.0);
        let up = (self.bottom - other.top)
            .max(other.bottom - self.top)
            .max(0.0);
        across * across + up * up <= radius * radius
    }

    /// The cells of `grid` that it overlaps.
    pub fn cells<T: Copy>(&self, grid: &Grid<T>) -> impl Iterator<Item = Cell> + use<T> {
        let low = Cell::containing([self.left, self.bottom]);
        let high = Cell::containing([self.right, self.top]);
        let columns = low.x.max(0)..=high.x.min(grid.width() - 1);
        (low.y.max(0)..=high.y.min(grid.height() - 1))
            .flat_map(move |y| columns.clone().map(move |x| Cell { x, y }))
    }
}
