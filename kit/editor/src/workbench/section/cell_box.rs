use crate::level::things::spanning;
use crate::level::view::TileGrid;
use rules::grid::Cell;
use sim::Bounds;
use sim::space::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// It counts columns.
    Across,
    /// It counts rows.
    Up,
}

impl Axis {
    pub fn of(self, cell: Cell) -> i32 {
        match self {
            Self::Across => cell.x,
            Self::Up => cell.y,
        }
    }

    /// The same cell in another column or row.
    pub fn with(self, cell: Cell, value: i32) -> Cell {
        match self {
            Self::Across => Cell { x: value, ..cell },
            Self::Up => Cell { y: value, ..cell },
        }
    }

    /// Its place in a vector.
    pub fn index(self) -> usize {
        usize::from(self == Self::Up)
    }
}

/// A rectangle of cells, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellBox {
    pub low: Cell,
    pub high: Cell,
}

impl CellBox {
    pub fn spanning(a: Cell, b: Cell) -> Self {
        let corner = |pick: fn(i32, i32) -> i32| Cell {
            x: pick(a.x, b.x),
            y: pick(a.y, b.y),
        };
        Self {
            low: corner(i32::min),
            high: corner(i32::max),
        }
    }

    pub fn around(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        cells
            .map(|cell| Self::spanning(cell, cell))
            .reduce(|all, next| Self {
                low: Self::spanning(all.low, next.low).low,
                high: Self::spanning(all.high, next.high).high,
            })
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.low.x..=self.high.x).contains(&cell.x) && (self.low.y..=self.high.y).contains(&cell.y)
    }

    /// In cells.
    pub fn length(self, axis: Axis) -> i32 {
        (axis.of(self.high).saturating_sub(axis.of(self.low))).saturating_add(1)
    }

    /// Whether it reaches from one side of `other` to the other.
    pub fn crosses(self, other: Self, axis: Axis) -> bool {
        axis.of(self.low) <= axis.of(other.low) && axis.of(other.high) <= axis.of(self.high)
    }

    #[must_use]
    pub fn moved(self, by: Cell) -> Self {
        Self {
            low: self.low.step(by.x, by.y),
            high: self.high.step(by.x, by.y),
        }
    }

    /// The cell as far from one side as `cell` is from the other.
    pub fn opposite(self, cell: Cell, axis: Axis) -> Cell {
        axis.with(
            cell,
            axis.of(self.high) - (axis.of(cell) - axis.of(self.low)),
        )
    }

    pub fn bounds(self, grid: TileGrid) -> Bounds {
        let centres = spanning(grid.centre(self.low), grid.centre(self.high));
        let half = Vec2::repeat(0.5);
        spanning(centres.min - half, centres.max + half)
    }
}
