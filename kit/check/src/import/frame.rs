//! Where a map's pixels are in its level.

use maps::{Area, Map, Place, Shape};
use rules::grid::Cell;
use sim::space::Vec2;

/// One of the map's tiles is one of the level's.
#[derive(Clone, Copy)]
pub struct Frame {
    tile: Vec2,
    size: [i32; 2],
    /// The level's cell for the map's bottom left tile.
    pub corner: Cell,
}

fn is_inside(outline: &[Place], [x, y]: Place) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Place, &Place)| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    sides.filter(crosses).count() % 2 == 1
}

impl Frame {
    /// `anchor` is the level's cell for the tile that the source counts from, so that a map which is
    /// made larger stays where it was.
    pub fn new(map: &Map, anchor: Cell) -> Self {
        let size = map.size.map(|it| it as i32);
        let [left, top] = map.origin;
        Self {
            tile: map.tile.map(|it| it as f32).into(),
            size,
            corner: anchor.step(left, 1 - size[1]).step(0, top.saturating_neg()),
        }
    }

    /// The one that puts the map's bottom left tile on 0, 0.
    pub fn first_anchor(map: &Map) -> Cell {
        let corner = Self::new(map, Cell::default()).corner;
        Cell::default().step(corner.x.saturating_neg(), corner.y.saturating_neg())
    }

    /// In tiles rightwards and upwards.
    pub fn way(self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(x, -y).component_div(&self.tile)
    }

    /// In tiles from the map's bottom left corner.
    fn within(self, place: Place) -> Vec2 {
        self.way(place) + Vec2::y() * self.size[1] as f32
    }

    /// In tiles from the bottom left corner of the level's cell 0, 0.
    pub fn in_level(self, place: Place) -> Vec2 {
        self.within(place) + Vec2::new(self.corner.x as f32, self.corner.y as f32)
    }

    /// Counted from the map's bottom left tile, as are the cells below.
    pub fn cell_at(self, place: Place) -> Cell {
        Cell::containing((self.within(place) + Vec2::new(1e-3, -1e-3)).into())
    }

    pub fn middle_of(self, area: Area) -> Cell {
        self.cell_at([0, 1].map(|at| area.corner[at] + area.size[at] / 2.0))
    }

    /// Where something of this size has its feet.
    pub fn foot_of(self, Area { corner, size }: Area) -> Cell {
        let down = (size[1] / 2.0).max(size[1] - self.tile.y / 2.0);
        self.cell_at([corner[0] + size[0] / 2.0, corner[1] + down])
    }

    pub fn has(self, cell: Cell) -> bool {
        (0..self.size[0]).contains(&cell.x) && (0..self.size[1]).contains(&cell.y)
    }

    /// The map's cells whose middles it covers. Where it is thinner than a tile, it has its own middle's.
    pub fn cells_of(self, area: Area, shape: &Shape) -> Vec<Cell> {
        if let Shape::Line(points) = shape {
            return self.cells_along(points);
        }
        let low = self.within([area.corner[0], area.corner[1] + area.size[1]]);
        let (high, middle) = (low + self.way(area.size).abs(), self.middle_of(area));
        let [columns, rows] = [(0, middle.x), (1, middle.y)].map(|(axis, middle)| {
            let [first, end] = [low[axis], high[axis]].map(|it| it.round() as i32);
            let (first, end) = if first < end {
                (first, end)
            } else {
                (middle, middle.saturating_add(1))
            };
            first.max(0)..end.min(self.size[axis])
        });
        let all = rows.flat_map(|y| columns.clone().map(move |x| Cell { x, y }));
        let Shape::Outline(outline) = shape else {
            return all.collect();
        };
        let outline = Vec::from_iter(outline.iter().map(|&it| Place::from(self.within(it))));
        let inside = Vec::from_iter(all.clone().filter(|it| is_inside(&outline, it.centre())));
        // A low row of spikes covers no middle.
        if inside.is_empty() {
            all.collect()
        } else {
            inside
        }
    }

    fn cells_along(self, points: &[Place]) -> Vec<Cell> {
        let longest = 2.0 * (self.size[0] + self.size[1]) as f32;
        let along = |ends: &[Place]| {
            let (from, way) = (
                Vec2::from(ends[0]),
                Vec2::from(ends[1]) - Vec2::from(ends[0]),
            );
            let steps = (2.0 * self.way(way.into()).norm())
                .ceil()
                .clamp(1.0, longest);
            (0..steps as u32).map(move |it| from + way * (it as f32 + 0.5) / steps)
        };
        let cells = points
            .windows(2)
            .flat_map(along)
            .map(|it| self.cell_at(it.into()));
        let mut cells = Vec::from_iter(cells.filter(|&it| self.has(it)));
        cells.dedup();
        cells
    }
}
