//! Squares, directions, and the eight ways to lay a board down.

use serde::{Deserialize, Serialize};

/// A place on a board: `x` counts columns from the left, `y` rows from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

impl Square {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn step(self, direction: Direction) -> Self {
        let (x, y) = direction.offset();
        Self::new(self.x + x, self.y + y)
    }
}

/// As a board is written: `Up` lowers `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// A mirroring from left to right, or none, and then up to three quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Orientation {
    mirrored: bool,
    quarters: u8,
}

impl Orientation {
    /// The first leaves a board as it is.
    pub const ALL: [Self; 8] = {
        let mut all = [Self {
            mirrored: false,
            quarters: 0,
        }; 8];
        let mut index = 0;
        while index < 8 {
            all[index].mirrored = index >= 4;
            all[index].quarters = index as u8 % 4;
            index += 1;
        }
        all
    };

    /// The new width and height of a board.
    pub fn size(self, width: i32, height: i32) -> (i32, i32) {
        if self.quarters.is_multiple_of(2) {
            (width, height)
        } else {
            (height, width)
        }
    }

    /// Where a square goes, on a board that had this width and height.
    pub fn square(self, square: Square, width: i32, height: i32) -> Square {
        let Square { x, y } = square;
        let x = if self.mirrored { width - 1 - x } else { x };
        match self.quarters % 4 {
            0 => Square::new(x, y),
            1 => Square::new(height - 1 - y, x),
            2 => Square::new(width - 1 - x, height - 1 - y),
            _ => Square::new(y, width - 1 - x),
        }
    }

    pub fn direction(self, direction: Direction) -> Direction {
        match direction {
            Direction::Left | Direction::Right if self.mirrored => direction.opposite(),
            _ => direction,
        }
        .turned(self.quarters.into())
    }
}
