//! The room around a puzzle.

use crate::layout::{FLOOR, Layout, Mark};
use crate::{Floorplan, Order};
use rand::seq::SliceRandom;
use rules::grid::{Cell, WallGrid};
use rules::seed::Stream;

/// A layout with its doorways open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hall {
    pub floorplan: Floorplan,
    /// The cells of the layout's solid props and traps.
    pub props: Vec<Cell>,
    /// Those that the puzzle adds. They stand on floor, and are too tall to jump.
    pub pillars: Vec<Cell>,
    layout: Layout,
}

impl Hall {
    /// `None` if the layout has no socket on one of the order's sides.
    pub fn new(layout: &Layout, order: &Order) -> Option<Self> {
        Some(Self {
            floorplan: layout.floorplan(order)?,
            props: [&layout.solids[..], &layout.traps].concat(),
            pillars: Vec::new(),
            layout: layout.clone(),
        })
    }

    /// What a walker goes around: all but the level floor, and props, pillars and these pieces.
    pub fn obstacles(&self, pieces: &[Cell]) -> WallGrid {
        let mut obstacles = self.floorplan.tiles.map(|tile| tile != FLOOR);
        for &cell in self.props.iter().chain(&self.pillars).chain(pieces) {
            obstacles.set(cell, true);
        }
        obstacles
    }

    pub(super) fn marked(&self, mark: Mark) -> Vec<Cell> {
        self.layout.marked(mark)
    }

    /// So many of the markers, in any order. A room that has more is different each time.
    pub(super) fn draw<const N: usize>(&self, mark: Mark, chance: &mut Stream) -> [Cell; N] {
        let mut cells = self.marked(mark);
        cells.shuffle(chance);
        std::array::from_fn(|index| cells.get(index).copied().unwrap_or_default())
    }
}
