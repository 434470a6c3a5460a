//! Rectangles of tiles, and measuring from an island's edge in any of the four directions.

use super::shape::Point;
use crate::Side;
use rules::grid::Cell;
use std::ops::Range;

/// From its low corner up to, but without, its high one. Index 0 is X and 1 is Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub low: [i32; 2],
    pub high: [i32; 2],
}

/// The index of the axis that runs towards a side.
fn axis(side: Side) -> usize {
    usize::from(side.step().0 == 0)
}

fn sign(side: Side) -> i32 {
    side.step().0 + side.step().1
}

impl Rect {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.low[1]..self.high[1])
            .flat_map(move |y| (self.low[0]..self.high[0]).map(move |x| Cell { x, y }))
    }

    pub fn size(self) -> [i32; 2] {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    /// The tiles between the two on the axis that has more. Negative if they overlap.
    pub fn apart(self, other: Self) -> i32 {
        let on = |axis: usize| {
            (self.low[axis] - other.high[axis]).max(other.low[axis] - self.high[axis])
        };
        on(0).max(on(1))
    }

    pub fn around(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub fn grown(self, tiles: i32) -> Self {
        Self {
            low: self.low.map(|low| low - tiles),
            high: self.high.map(|high| high + tiles),
        }
    }

    /// How far towards a side it reaches.
    pub fn extent(self, side: Side) -> i32 {
        (sign(side) * self.low[axis(side)]).max(sign(side) * self.high[axis(side)])
    }

    /// The lines that leave it towards a side with at least a tile of it on either hand.
    pub fn lines(self, side: Side) -> Range<i32> {
        self.low[1 - axis(side)] + 1..self.high[1 - axis(side)]
    }
}

/// Measures along a line that leaves an island, from the island's edge, and across that line.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    side: Side,
    edge: i32,
    line: i32,
}

impl Frame {
    pub fn new(island: Rect, side: Side, line: i32) -> Self {
        Self {
            side,
            edge: island.extent(side),
            line,
        }
    }

    pub fn shift(&mut self, along: i32, across: i32) {
        self.edge += along;
        self.line += across;
    }

    pub fn point(self, along: f32, across: f32) -> Point {
        let mut point = [self.line as f32 + across; 2];
        point[axis(self.side)] = sign(self.side) as f32 * (self.edge as f32 + along);
        point
    }

    pub fn rect(self, along: Range<i32>, across: Range<i32>) -> Rect {
        let [one, other] = [(along.start, across.start), (along.end, across.end)]
            .map(|(along, across)| self.point(along as f32, across as f32).map(|at| at as i32));
        Rect {
            low: one,
            high: one,
        }
        .around(Rect {
            low: other,
            high: other,
        })
    }
}
