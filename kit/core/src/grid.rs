//! A rectangle of tiles, and which of them are walls.

use serde::{Deserialize, Serialize};

/// The most tiles that a level's bounding rectangle may hold. A shipped level has under 2,000.
pub const MAX_CELLS: usize = 250_000;

/// A tile's place: `x` counts rightwards and `y` upwards. It covers `x..x + 1` and `y..y + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

/// As every message gives a place: "12, 5".
impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{}, {}", self.x, self.y))
    }
}

impl Cell {
    /// The steps to the eight neighbours, clockwise from the one above.
    pub const AROUND: [(i32, i32); 8] = [
        (0, 1),
        (1, 1),
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
        (-1, 0),
        (-1, 1),
    ];

    /// The steps to the four neighbours that share a side, clockwise from the one above.
    pub const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

    pub fn containing([x, y]: [f32; 2]) -> Self {
        Self {
            x: x.floor() as i32,
            y: y.floor() as i32,
        }
    }

    pub fn centre(self) -> [f32; 2] {
        [self.x as f32 + 0.5, self.y as f32 + 0.5]
    }

    #[must_use]
    pub fn step(self, dx: i32, dy: i32) -> Self {
        Self {
            x: self.x.saturating_add(dx),
            y: self.y.saturating_add(dy),
        }
    }
}

/// A solid rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its lower left cell.
    pub corner: Cell,
    pub width: i32,
    pub height: i32,
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("it spans {width} by {height} tiles, and the limit is {MAX_CELLS} tiles in all")]
pub struct TooLarge {
    pub width: usize,
    pub height: usize,
}

/// One value for each cell of a rectangle whose lower left cell is (0, 0).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Result<Self, TooLarge> {
        match width.checked_mul(height) {
            Some(cells) if cells <= MAX_CELLS => Ok(Self {
                width,
                height,
                values: vec![value; cells],
            }),
            _ => Err(TooLarge { width, height }),
        }
    }

    pub fn width(&self) -> i32 {
        self.width as i32
    }

    pub fn height(&self) -> i32 {
        self.height as i32
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (usize::try_from(cell.x).ok()?, usize::try_from(cell.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.index(cell).map(|index| self.values[index])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }

    /// Every cell with its value, row by row from the bottom.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> + '_ {
        let cells = (0..self.height()).flat_map(|y| (0..self.width()).map(move |x| Cell { x, y }));
        cells.zip(self.values.iter().copied())
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        let values = self.values.iter().copied().map(convert).collect();
        Grid {
            width: self.width,
            height: self.height,
            values,
        }
    }
}

/// True where there is a wall.
pub type WallGrid = Grid<bool>;

impl WallGrid {
    /// Everything outside the grid is wall too.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.get(cell).unwrap_or(true)
    }

    /// The walls as a few large rectangles, each wall cell in exactly one.
    pub fn blocks(&self) -> Vec<Block> {
        let mut left = self.clone();
        let mut blocks = Vec::new();
        for (corner, _) in self.iter() {
            let is_left = |dx, dy| left.get(corner.step(dx, dy)) == Some(true);
            let width = (0..self.width()).take_while(|&dx| is_left(dx, 0)).count() as i32;
            if width == 0 {
                continue;
            }
            let height = (0..self.height())
                .take_while(|&dy| (0..width).all(|dx| is_left(dx, dy)))
                .count() as i32;
            for dy in 0..height {
                (0..width).for_each(|dx| left.set(corner.step(dx, dy), false));
            }
            blocks.push(Block {
                corner,
                width,
                height,
            });
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;
    use rand::Rng;

    #[test]
    fn blocks_cover_every_wall_once_and_nothing_else() {
        for seed in 0..200 {
            let mut random = Seed(seed).stream("walls");
            let mut walls = WallGrid::filled(9, 7, false).unwrap();
            for (cell, _) in walls.clone().iter() {
                walls.set(cell, random.random_bool(0.6));
            }
            let blocks = walls.blocks();
            for (cell, is_wall) in walls.iter() {
                let covering = blocks.iter().filter(|block| {
                    (0..block.width).contains(&(cell.x - block.corner.x))
                        && (0..block.height).contains(&(cell.y - block.corner.y))
                });
                assert_eq!(
                    covering.count(),
                    usize::from(is_wall),
                    "seed {seed}, {cell:?}"
                );
            }
        }
    }

    #[test]
    fn a_solid_wall_is_one_block() {
        let blocks = WallGrid::filled(72, 3, true).unwrap().blocks();
        assert_eq!(
            blocks,
            [Block {
                corner: Cell::default(),
                width: 72,
                height: 3
            }]
        );
    }

    #[test]
    fn an_oversized_grid_is_refused() {
        assert!(Grid::filled(500, 500, 0).is_ok());
        assert!(Grid::filled(501, 500, 0).is_err());
        assert!(Grid::filled(usize::MAX, 2, 0).is_err());
    }
}
