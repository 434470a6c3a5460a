//! Push stones onto plates, in a pen with one gate.

use super::pen::Pen;
use super::walk::Walk;
use super::{Hall, Visitor};
use crate::layout::{Mark, PEN_YARD};
use crate::room::beside;
use crate::{Depth, Order, Side, Tile};
use rand::seq::SliceRandom;
use rules::files::read_limited;
use rules::grid::Cell;
use serde::{Deserialize, Serialize};
use sokoban::{Grade, Orientation};
use std::path::Path;

pub use sokoban::Library;
pub use sokoban::library::FILE as LIBRARY_FILE;

const MAX_LIBRARY_BYTES: u64 = 16 << 20;
/// The most floor that a yard has room for, in tiles.
const LARGEST_PEN: (i32, i32) = (PEN_YARD.0 - 6, PEN_YARD.1 - 4);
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
    /// Builds the pen's walls and pillars into the hall.
    pub fn generate(
        order: &Order,
        hall: &mut Hall,
        library: &Library,
    ) -> Result<Self, LibraryProblem> {
        let grade = match order.depth {
            Depth::Early => Grade::Easy,
            Depth::Middle => Grade::Medium,
            Depth::Late => Grade::Hard,
        };
        let mut chance = order.seed.stream("blocks");
        let (mut puzzles, mut orientations) = (library.graded(grade), Orientation::ALL);
        puzzles.shuffle(&mut chance);
        orientations.shuffle(&mut chance);
        let mut pens = (puzzles.iter()).filter_map(|one| Pen::new(&one.oriented(orientations[0])));
        let pen = pens
            .find(|pen| pen.size().0 <= LARGEST_PEN.0 && pen.size().1 <= LARGEST_PEN.1)
            .ok_or(LibraryProblem::NoBoard(grade))?;
        let [marker] = hall.draw(Mark::Pen, &mut chance);
        Ok(Self::around(hall, marker, &pen))
    }

    /// The yard leaves a path outside the pen's wall, so no block is ever between two doors.
    fn around(hall: &mut Hall, marker: Cell, pen: &Pen) -> Self {
        let (width, height) = pen.size();
        let (left, below) = (marker.x - (width - 1) / 2, marker.y - (height - 1) / 2);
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
        let is_off_the_path = |cell: Cell| {
            !(-2..=width + 1).contains(&(cell.x - left))
                || !(-2..=height + 1).contains(&(cell.y - below))
        };
        Self {
            floor: pen.floor.iter().map(placed).collect(),
            sockets: pen.sockets.iter().map(placed).collect(),
            blocks: homes.clone(),
            homes,
            porch,
            button: button_near(hall, porch, is_off_the_path),
            fewest_pushes: pen.pushes,
            ..Self::default()
        }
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

/// Off the path and if possible against something, so that nobody treads on it in passing.
fn button_near(hall: &Hall, porch: Cell, is_off_the_path: impl Fn(Cell) -> bool) -> Cell {
    let obstacles = hall.obstacles(&[]);
    let steps = |from: Cell, to: Cell| (from.x - to.x).abs() + (from.y - to.y).abs();
    let reach = |around: &[Cell]| {
        let walk = Walk::to(&hall.obstacles(around), porch);
        let cells = hall.floorplan.tiles.iter().map(|(cell, _)| cell);
        cells.filter(|&cell| walk.reaches(cell)).collect::<Vec<_>>()
    };
    let mut places = reach(&[]);
    let all = places.len();
    places.retain(|&cell| {
        let mut doorways = hall.floorplan.doorways.iter();
        is_off_the_path(cell)
            && steps(cell, porch) >= 2
            && doorways.all(|doorway| steps(doorway.cell, cell) > 2)
    });
    places.sort_by_key(|&cell| {
        let is_in_the_open = !beside(cell).iter().any(|&cell| obstacles.is_wall(cell));
        steps(cell, porch) + 4 * i32::from(is_in_the_open)
    });
    let cuts_nothing_off = |&cell: &Cell| reach(&[cell]).len() + 1 == all;
    places.into_iter().find(cuts_nothing_off).unwrap_or(porch)
}
