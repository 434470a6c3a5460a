//! One of the corpus's levels as a sketch. The corpus marks no goals and few starts.

use super::games::Habits;
use super::legend::{Legend, Tile};
use anyhow::Context;
use pathfinding::directed::dijkstra::dijkstra_reach;
use rules::grid::{Cell, Grid};
use std::collections::HashMap;

/// A level that wraps is drawn this many times side by side, and starts in the middle.
const COPIES: i32 = 3;

struct Plan {
    tiles: Grid<Tile>,
    wraps: bool,
}

impl Plan {
    fn read(text: &str, legend: &Legend, wraps: bool) -> anyhow::Result<Self> {
        let rows: Vec<_> = text.lines().filter(|it| !it.is_empty()).collect();
        let width = rows.iter().map(|it| it.chars().count()).max();
        let mut tiles = Grid::filled(width.unwrap_or(0), rows.len(), Tile::Empty)?;
        for (y, row) in (0..).zip(rows.iter().rev()) {
            for (x, character) in (0..).zip(row.chars()) {
                tiles.set(Cell { x, y }, legend.tile(character));
            }
        }
        Ok(Self { tiles, wraps })
    }

    fn is_open(&self, cell: Cell) -> bool {
        let tile = self.tiles.get(cell);
        tile.is_some_and(|it| !matches!(it, Tile::Solid | Tile::Hazard | Tile::Outside))
    }

    fn footings(&self) -> impl Iterator<Item = Cell> {
        let bears = |cell| matches!(self.tiles.get(cell), Some(Tile::Solid | Tile::Platform));
        let free = (self.tiles.iter()).filter(move |&(cell, tile)| {
            self.is_open(cell) && tile != Tile::Platform && bears(cell.step(0, -1))
        });
        free.map(|(cell, _)| cell)
    }

    fn goes_up(&self) -> bool {
        self.wraps || self.tiles.height() > 2 * self.tiles.width()
    }

    fn marked_start(&self) -> Option<Cell> {
        let mut tiles = self.tiles.iter();
        tiles
            .find(|&(_, it)| it == Tile::Start)
            .map(|(cell, _)| cell)
    }

    /// The way to each tile for someone who could fly.
    fn steps_from(&self, start: Cell) -> HashMap<Cell, u32> {
        let sides = |&cell: &Cell| {
            let sides = Cell::SIDES.map(|(x, y)| match (cell.step(x, y), self.wraps) {
                (Cell { x, y }, true) => Cell {
                    x: x.rem_euclid(self.tiles.width()),
                    y,
                },
                (next, false) => next,
            });
            (sides.into_iter().filter(|&it| self.is_open(it))).map(|it| (it, 1))
        };
        let reached = dijkstra_reach(&start, sides);
        reached.map(|it| (it.node, it.total_cost)).collect()
    }

    /// The last footing: the furthest from a marked start, the highest door or else the highest of
    /// all in a tower, and otherwise the lowest in the last column.
    fn goal(&self, steps: &HashMap<Cell, u32>) -> Option<Cell> {
        let is_marked = self.marked_start().is_some();
        let footings = self.footings().filter(|it| steps.get(it) > Some(&0));
        footings.max_by_key(|cell| match (is_marked, self.goes_up()) {
            (true, _) => (steps[cell] as i32, 0),
            (false, true) => ((self.tiles.get(*cell) == Some(Tile::Door)).into(), cell.y),
            (false, false) => (cell.x, -cell.y),
        })
    }

    /// No platform can be dropped through, so a ladder that leads down is only a shaft.
    fn leads_up(&self, rung: Cell, steps: &HashMap<Cell, u32>) -> bool {
        let end = |way: i32| {
            let rungs = (0..).map(|far| rung.step(0, way * far));
            let rungs = rungs.take_while(|&it| self.tiles.get(it) == Some(Tile::Ladder));
            steps.get(&rungs.last()?)
        };
        end(-1) <= end(1)
    }

    fn mark(&self, cell: Cell, steps: &HashMap<Cell, u32>) -> char {
        match self.tiles.get(cell).unwrap_or_default() {
            Tile::Hazard => '^',
            // The bottom of a pit.
            Tile::Outside if self.is_open(cell.step(0, 1)) => '^',
            Tile::Solid | Tile::Outside => '#',
            Tile::Platform => '-',
            Tile::Ladder if self.leads_up(cell, steps) => '-',
            Tile::Coin => 'o',
            Tile::Empty | Tile::Ladder | Tile::Door | Tile::Start => '.',
        }
    }
}

pub fn draw(text: &str, legend: &Legend, habits: Habits) -> anyhow::Result<String> {
    let plan = Plan::read(text, legend, habits.wraps)?;
    let first = plan.footings().min_by_key(|cell| match plan.goes_up() {
        true => (cell.y, cell.x),
        // The first columns may be a wall, with a roof to stand on.
        false => (cell.x + cell.y, cell.y),
    });
    let start = (plan.marked_start().or(first)).context("it has nowhere to stand")?;
    let steps = plan.steps_from(start);
    let goal = plan.goal(&steps).context("it has nowhere to go")?;

    let (width, copies) = (plan.tiles.width(), if plan.wraps { COPIES } else { 1 });
    let mut drawing = String::new();
    for y in (0..plan.tiles.height()).rev() {
        drawing.extend((0..width * copies).map(|column| {
            match (Cell {
                x: column % width,
                y,
            }) {
                cell if cell == start && column / width == copies / 2 => '@',
                cell if cell == goal => 'G',
                cell => plan.mark(cell, &steps),
            }
        }));
        drawing.push('\n');
    }
    Ok(drawing)
}
