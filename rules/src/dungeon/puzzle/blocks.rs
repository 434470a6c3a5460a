//! Push stones onto plates, in a pen with one gate.

use super::hall::FLOOR;
use super::pen::Pen;
use super::{Hall, Visitor};
use crate::dungeon::{Depth, Order, Side, Tile};
use crate::files::read_limited;
use crate::grid::Cell;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use sokoban::{Grade, Library, Orientation};
use std::path::Path;

pub use sokoban::library::FILE as LIBRARY_FILE;

const MAX_LIBRARY_BYTES: u64 = 16 << 20;
/// Kept between a hero and a block that lands beside it, in tiles: about two ticks' walk.
const ELBOW_ROOM: f32 = 0.19;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blocks {
    /// The only cells that a block can be pushed to.
    pub floor: Vec<Cell>,
    pub sockets: Vec<Cell>,
    pub homes: Vec<Cell>,
    /// Where each block is now.
    pub blocks: Vec<Cell>,
    /// The cell just outside the gate.
    pub porch: Cell,
    pub button: Cell,
    /// The library's proven count.
    pub fewest_pushes: u32,
    is_button_down: bool,
    leans: Vec<Option<Lean>>,
}

/// A visitor's walk into a block that has not given way yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Lean {
    block: usize,
    way: Side,
    ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// To this cell.
    Pushed(Cell),
    Reset,
    /// This visitor was in the pen at a reset, and must be put on the porch. Left where it was, it
    /// might be under a block, shut in by them, or on a side of them that it has not earned.
    CarriedOut(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum LibraryProblem {
    #[error("{0}; `keepsake puzzles build` makes it")]
    Unreadable(#[from] std::io::Error),
    #[error(transparent)]
    Damaged(#[from] sokoban::LibraryError),
    #[error("it has no {0} puzzle that fits a room; `keepsake puzzles build` makes it again")]
    NoBoard(Grade),
}

pub fn read_library(file: &Path) -> Result<Library, LibraryProblem> {
    Ok(Library::parse(&read_limited(file, MAX_LIBRARY_BYTES)?)?)
}

impl Blocks {
    pub fn generate(order: &Order, library: &Library) -> Result<(Hall, Self), LibraryProblem> {
        let grade = match order.depth {
            Depth::Early => Grade::Easy,
            Depth::Middle => Grade::Medium,
            Depth::Late => Grade::Hard,
        };
        let mut chance = order.seed.stream("blocks");
        let (mut puzzles, mut orientations) = (library.graded(grade), Orientation::ALL);
        puzzles.shuffle(&mut chance);
        orientations.shuffle(&mut chance);
        let mut pens = puzzles.iter().map(|one| one.oriented(orientations[0]));
        let pen = pens.find_map(|puzzle| Pen::new(&puzzle));
        Ok(Self::around(
            order,
            &pen.ok_or(LibraryProblem::NoBoard(grade))?,
        ))
    }

    /// A path outside the pen's wall joins all the doors, so no block is ever between two.
    fn around(order: &Order, pen: &Pen) -> (Hall, Self) {
        let (width, height) = pen.size();
        // From the pen's floor to the room's edge are a wall, the path and a wall. A pen that is
        // too tall for that has its back to the room's wall instead.
        let left = 5;
        let (below, above, backs_onto) = match Hall::LARGEST.1 - height {
            8.. => (4, 4, None),
            6.. => (3, 3, None),
            _ if pen.gate.side == Side::North => (1, 3, Some(Side::South)),
            _ => (3, 1, Some(Side::North)),
        };
        let mut hall = Hall::bare(order, width + 2 * left, below + height + above);
        for doorway in &mut hall.floorplan.doorways {
            if Some(doorway.side) == backs_onto {
                hall.floorplan.tiles.set(doorway.cell, Tile::Wall);
                doorway.cell.x = left / 2;
                hall.floorplan.tiles.set(doorway.cell, FLOOR);
            }
        }
        let placed = |cell: &Cell| cell.step(left, below);
        for (x, y) in (-1..=height).flat_map(|y| (-1..=width).map(move |x| (x, y))) {
            let cell = Cell { x, y };
            if pen.floor.contains(&cell) || pen.gate.cells.contains(&cell) {
                continue;
            }
            // What stands between two floors is a pillar. A crowd of them would hide the board.
            let is_floor = |dx, dy| pen.floor.contains(&cell.step(dx, dy));
            if is_floor(-1, 0) && is_floor(1, 0) || is_floor(0, -1) && is_floor(0, 1) {
                hall.pillars.push(placed(&cell));
            } else {
                hall.floorplan.tiles.set(placed(&cell), Tile::Wall);
            }
        }
        let porch = placed(&pen.gate.porch);
        let homes: Vec<_> = pen.blocks.iter().map(placed).collect();
        let puzzle = Self {
            floor: pen.floor.iter().map(placed).collect(),
            sockets: pen.sockets.iter().map(placed).collect(),
            blocks: homes.clone(),
            homes,
            porch,
            button: button_near(&hall, porch),
            fewest_pushes: pen.pushes,
            ..Self::default()
        };
        (hall, puzzle)
    }

    /// The blocks then sink into their plates, so that nobody is left shut in.
    pub fn is_solved(&self) -> bool {
        self.blocks.iter().all(|block| self.sockets.contains(block))
    }

    pub fn finish(&mut self) {
        if !self.is_solved() {
            self.blocks.clone_from(&self.sockets);
        }
    }

    /// A block gives way once it has been leant on for `lean_ticks`. `is_reset_asked` is the key
    /// that does the button's job for a hero who is shut in.
    pub fn tick(
        &mut self,
        visitors: &[Visitor],
        lean_ticks: u32,
        is_reset_asked: bool,
    ) -> Vec<Event> {
        if self.is_solved() {
            return Vec::new();
        }
        let is_down = is_reset_asked || visitors.iter().any(|one| one.stands_on(self.button));
        if !std::mem::replace(&mut self.is_button_down, is_down) && is_down {
            return self.reset(visitors);
        }
        self.leans.resize(visitors.len(), None);
        let mut events = Vec::new();
        for (index, visitor) in visitors.iter().enumerate() {
            let lean = self.lean_of(visitor, self.leans[index]);
            self.leans[index] = lean;
            if let Some(Lean { block, way, ticks }) = lean
                && ticks >= lean_ticks
                && !self.is_solved()
            {
                let to = self.blocks[block].step(way.step().0, way.step().1);
                let is_in_the_way = |other: &Visitor| other.gap_to(to) < ELBOW_ROOM;
                let is_free = self.floor.contains(&to) && !self.blocks.contains(&to);
                if is_free && !visitors.iter().any(is_in_the_way) {
                    (self.blocks[block], self.leans[index]) = (to, None);
                    events.push(Event::Pushed(to));
                }
            }
        }
        events
    }

    pub fn is_button_down(&self) -> bool {
        self.is_button_down
    }

    fn lean_of(&self, visitor: &Visitor, before: Option<Lean>) -> Option<Lean> {
        let (block, way) = (self.blocks.iter().enumerate())
            .filter_map(|(block, &cell)| Some((block, visitor.walks_into(cell)?)))
            // One who walks slantwise is on the way past, and a slip can cost the whole puzzle.
            .find(|(_, way)| {
                let ([x, y], (dx, _)) = (visitor.heading.map(f32::abs), way.step());
                if dx == 0 { y > 1.5 * x } else { x > 1.5 * y }
            })?;
        let so_far = before.filter(|lean| (lean.block, lean.way) == (block, way));
        let ticks = so_far.map_or(1, |lean| lean.ticks.saturating_add(1));
        Some(Lean { block, way, ticks })
    }

    fn reset(&mut self, visitors: &[Visitor]) -> Vec<Event> {
        self.blocks.clone_from(&self.homes);
        self.leans.clear();
        let is_in_pen = |one: &Visitor| self.floor.iter().any(|&cell| one.gap_to(cell) < 0.0);
        let carried = (0..visitors.len()).filter(|&index| is_in_pen(&visitors[index]));
        (carried.map(Event::CarriedOut).chain([Event::Reset])).collect()
    }
}

/// Against the outer wall, where the path is wide, so that nobody treads on it in passing.
fn button_near(hall: &Hall, porch: Cell) -> Cell {
    let obstacles = hall.obstacles(&[]);
    let steps = |from: Cell, to: Cell| (from.x - to.x).abs() + (from.y - to.y).abs();
    let is_good = |&cell: &Cell| {
        let is_by_the_wall = |side: Side| {
            let (dx, dy) = side.step();
            let is_outermost = obstacles.get(cell.step(2 * dx, 2 * dy)).is_none();
            is_outermost && !obstacles.is_wall(cell.step(-dx, -dy))
        };
        let mut doorways = hall.floorplan.doorways.iter();
        !obstacles.is_wall(cell)
            && Side::ALL.into_iter().any(is_by_the_wall)
            && steps(cell, porch) >= 2
            && doorways.all(|doorway| steps(doorway.cell, cell) > 2)
    };
    let places = obstacles.iter().map(|(cell, _)| cell).filter(is_good);
    (places.min_by_key(|&cell| steps(cell, porch))).unwrap_or(porch)
}
