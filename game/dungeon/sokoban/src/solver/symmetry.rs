//! On a board that is its own mirror image, a position and its image are searched as one.

use super::bits::Bits;
use super::maze::{Maze, Position};
use crate::Orientation;

pub struct Symmetry {
    /// For each turn that changes nothing, where each cell goes.
    images: Vec<Vec<u16>>,
}

fn image<const N: usize>(of: &Bits<N>, under: &[u16]) -> Bits<N> {
    of.cells().map(|cell| usize::from(under[cell])).collect()
}

impl Symmetry {
    pub fn of<const N: usize>(maze: &Maze<N>) -> Self {
        let frame = maze.frame;
        let (width, height) = (frame.width, frame.height);
        let kept = [
            maze.goals,
            maze.blocks,
            maze.floor,
            maze.reach(&maze.blocks, maze.player),
        ];
        let turns = Orientation::ALL.into_iter().skip(1);
        let images = turns
            .filter(|turn| turn.size(width, height) == (width, height))
            .filter_map(|turn| {
                let turned = |cell| frame.cell_at(turn.square(frame.place(cell), width, height));
                let keeps = |set: &Bits<N>| set.cells().all(|cell| set.has(turned(cell)));
                let on_floor = |cell| {
                    if maze.floor.has(cell) {
                        turned(cell) as u16
                    } else {
                        0
                    }
                };
                kept.iter()
                    .all(keeps)
                    .then(|| (0..frame.cells()).map(on_floor).collect())
            });
        Self {
            images: images.collect(),
        }
    }

    /// The one position that stands for this one and all its images.
    pub fn representative<const N: usize>(&self, blocks: Bits<N>, reach: &Bits<N>) -> Position<N> {
        let mut least = Position::new(blocks, reach);
        for under in &self.images {
            let blocks = image(&blocks, under);
            if blocks <= least.blocks {
                let player = reach.cells().map(|cell| under[cell]).min().unwrap_or(0);
                least = least.min(Position { blocks, player });
            }
        }
        least
    }
}
