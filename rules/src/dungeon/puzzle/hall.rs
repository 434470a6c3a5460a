//! The room around a puzzle.

use super::walk::Walk;
use crate::dungeon::{Floorplan, Height, Order, Tile};
use crate::grid::{Cell, WallGrid};
use crate::seed::Stream;
use rand::seq::SliceRandom;

pub(super) const FLOOR: Tile = Tile::Floor(Height(0));

/// A level floor between four walls, with a door in the middle of each side that needs one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hall {
    pub floorplan: Floorplan,
    /// They stand on floor, and are too tall to jump.
    pub pillars: Vec<Cell>,
}

impl Hall {
    /// The most tiles that the screen shows below the HUD.
    pub const LARGEST: (i32, i32) = (30, 14);

    /// The size includes the walls.
    pub(super) fn bare(order: &Order, width: i32, height: i32) -> Self {
        Self {
            floorplan: Floorplan::hall(order, (width - 2) as u8, (height - 2) as u8),
            pillars: Vec::new(),
        }
    }

    pub fn middle(&self) -> Cell {
        let tiles = &self.floorplan.tiles;
        Cell {
            x: tiles.width() / 2,
            y: tiles.height() / 2,
        }
    }

    /// What nobody can walk through: walls, pillars and these pieces.
    pub fn obstacles(&self, pieces: &[Cell]) -> WallGrid {
        let mut obstacles = self.floorplan.tiles.map(|tile| tile != FLOOR);
        for &cell in self.pillars.iter().chain(pieces) {
            obstacles.set(cell, true);
        }
        obstacles
    }

    /// Adds up to `pairs` of short rows of pillars, each opposite its twin. None cuts off any
    /// floor, or stands next to a doorway or one of the `pieces`.
    pub(super) fn add_pillars(&mut self, pairs: usize, pieces: &[Cell], chance: &mut Stream) {
        let (middle, doorways) = (self.middle(), &self.floorplan.doorways);
        let mut spared: Vec<_> = doorways.iter().map(|doorway| doorway.inside()).collect();
        spared.extend(pieces);
        let mut rows: Vec<_> = (self.floorplan.tiles.iter())
            .flat_map(|(cell, _)| [[cell, cell.step(1, 0)], [cell, cell.step(0, 1)]])
            .collect();
        rows.shuffle(chance);
        let twin = |cell: Cell| middle.step(middle.x - cell.x, middle.y - cell.y);
        for row in rows {
            if self.pillars.len() >= pairs * 4 {
                break;
            }
            let cells = [row[0], row[1], twin(row[0]), twin(row[1])];
            let mut obstacles = self.obstacles(pieces);
            let is_free = |cell: Cell| {
                let is_beside =
                    |other: &Cell| (other.x - cell.x).abs() <= 1 && (other.y - cell.y).abs() <= 1;
                !obstacles.is_wall(cell) && !spared.iter().any(is_beside)
            };
            if row.contains(&middle) || !cells.into_iter().all(is_free) {
                continue;
            }
            cells.iter().for_each(|&cell| obstacles.set(cell, true));
            let walk = Walk::to(&obstacles, spared[0]);
            let is_cut_off = |(cell, is_wall): (Cell, bool)| !is_wall && !walk.reaches(cell);
            if !obstacles.iter().any(is_cut_off) {
                self.pillars.extend(cells);
                spared.extend(cells);
            }
        }
    }
}
