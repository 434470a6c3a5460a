//! The rules that a room must keep for every dungeon made of it to be finished.

use super::drawn::{FLOOR, LARGEST, Layout, Mark, Purpose};
use crate::Tile;
use rules::grid::Cell;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub cell: Option<Cell>,
    /// What is wrong and how to mend it, as a sentence.
    pub advice: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cell {
            Some(Cell { x, y }) => write!(
                f,
                "{x} tiles right of its lower left corner and {y} up: {}",
                self.advice
            ),
            None => f.write_str(&self.advice),
        }
    }
}

#[derive(Default)]
pub(super) struct Flaws(Vec<Flaw>);

impl Flaws {
    /// Rooms of several kinds would otherwise repeat themselves.
    pub fn add(&mut self, cell: Option<Cell>, advice: impl Into<String>) {
        let advice = advice.into();
        let flaw = Flaw { cell, advice };
        if !self.0.contains(&flaw) {
            self.0.push(flaw);
        }
    }

    /// One flaw for a whole stretch of cells, at the first of them.
    pub fn add_first(&mut self, mut cells: impl Iterator<Item = Cell>, advice: &str) {
        if let Some(cell) = cells.next() {
            self.add(Some(cell), advice);
        }
    }
}

impl Layout {
    /// Empty for a room that is fit for all the kinds that it serves. What cannot be reached is
    /// told only once the ground and the markers are sound, because their flaws would cause it.
    pub fn flaws(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        let (width, height) = (self.tiles.width(), self.tiles.height());
        if width > LARGEST.0 || height > LARGEST.1 {
            let advice = format!(
                "The room is {width} by {height} tiles, and the screen shows {} by {}. Make it smaller.",
                LARGEST.0, LARGEST.1
            );
            flaws.add(None, advice);
            return flaws.0;
        }
        self.check_walls(&mut flaws);
        self.check_markers(&mut flaws);
        self.check_kinds(&mut flaws);
        if flaws.0.is_empty() {
            self.check_ways(&[], &mut flaws);
        }
        if flaws.0.is_empty() {
            (self.purposes.iter()).for_each(|&purpose| self.check_pieces(purpose, &mut flaws));
        }
        flaws.0
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.tiles.iter().map(|(cell, _)| cell)
    }

    fn check_walls(&self, flaws: &mut Flaws) {
        let around = |cell: Cell| Cell::AROUND.map(|(dx, dy)| self.tiles.get(cell.step(dx, dy)));
        let is_hole =
            |&cell: &Cell| self.tiles.get(cell) != Some(Tile::Wall) && around(cell).contains(&None);
        flaws.add_first(
            self.cells().filter(is_hole),
            "The outer wall has a gap. Paint walls all round the room's rectangle; sockets open the doorways.",
        );
        let is_fought_in = |purpose: &Purpose| matches!(purpose, Purpose::Fight | Purpose::Boss);
        if self.purposes.iter().any(is_fought_in) {
            let is_island = |&cell: &Cell| {
                matches!(self.tiles.get(cell), Some(Tile::Floor(height)) if height.0 > 0)
                    && !around(cell).contains(&Some(Tile::Wall))
            };
            flaws.add_first(
                self.cells().filter(is_island),
                "A ledge stands out in the open, where it would spoil a fight. Keep ledges along the walls.",
            );
        }
    }

    fn check_markers(&self, flaws: &mut Flaws) {
        let obstacles = self.obstacles();
        for (index, &(mark, cell)) in self.markers.iter().enumerate() {
            let (name, at) = (mark.name(), Some(cell));
            if self.markers[..index].contains(&(mark, cell)) {
                flaws.add(at, format!("Two {name} markers share a tile. Delete one."));
            }
            let place = match self.tiles.get(cell) {
                _ if mark == Mark::Mural => continue,
                _ if mark == Mark::Socket => match self.doorway_at(cell) {
                    None => "is not on the outer wall. Move it there, away from the corners",
                    Some(socket) if obstacles.is_wall(socket.inside()) => {
                        "has no clear, level floor just inside it. Clear that tile"
                    }
                    Some(_) => continue,
                },
                None => "is outside the room. Move it onto the floor",
                Some(Tile::Wall) => "is in a wall. Move it onto the floor",
                Some(Tile::Pit) => "is over a pit. Move it onto the floor",
                Some(tile) if tile != FLOOR => "is on a ledge. Move it onto the lowest floor",
                _ if obstacles.is_wall(cell) => "is in a prop or a trap. Move one of them",
                _ if self.sockets().iter().any(|one| one.inside() == cell) => {
                    "is just inside a socket, where the heroes come in. Move it further in"
                }
                _ => continue,
            };
            flaws.add(at, format!("The {name} marker {place}."));
        }
    }

    fn check_kinds(&self, flaws: &mut Flaws) {
        if self.purposes.is_empty() {
            flaws.add(
                None,
                "The room serves as nothing, so no dungeon uses it. Tick a kind of room on its root.",
            );
        }
        if self.depths.is_empty() {
            flaws.add(
                None,
                "The room comes at no depth. Tick Early, Middle or Late on its root.",
            );
        }
        for &purpose in &self.purposes {
            let (kind, doors) = (purpose.name(), purpose.doors().0);
            if self.sides().len() < doors {
                let sides = ["one side", "two sides"][doors - 1];
                flaws.add(
                    None,
                    format!("A {kind} room needs a socket on {sides} or more. Put them on the outer wall."),
                );
            }
            for (mark, least) in self.needs(purpose) {
                let (name, count) = (mark.name(), self.marked(mark).len());
                if count < least {
                    let advice = format!(
                        "A {kind} room needs {least} or more {name} markers, and this has {count}. Add some."
                    );
                    flaws.add(None, advice);
                }
            }
        }
    }

    /// With solid `pieces` standing in the room.
    pub(super) fn check_ways(&self, pieces: &[Cell], flaws: &mut Flaws) {
        let reached = self.reached_around(pieces);
        for socket in self.sockets() {
            if reached.get(socket.inside()) != Some(true) {
                flaws.add(
                    Some(socket.cell),
                    "This socket cannot be reached on foot from the others. Leave a level way with no trap on it.",
                );
            }
        }
        if !flaws.0.is_empty() {
            return;
        }
        for &(mark, cell) in &self.markers {
            let is_walked_to = !matches!(mark, Mark::Socket | Mark::Mural);
            if is_walked_to && !pieces.contains(&cell) && reached.get(cell) != Some(true) {
                let advice = format!(
                    "The {} marker cannot be reached on foot. Leave a level way with no trap on it.",
                    mark.name()
                );
                flaws.add(Some(cell), advice);
            }
        }
        // Backwards from the doors: a hero climbs one ledge at a time, and drops from any.
        let floor = |cell| match self.tiles.get(cell)? {
            Tile::Floor(height) if !self.solids.contains(&cell) && !pieces.contains(&cell) => {
                Some(height.0)
            }
            _ => None,
        };
        let has_way_back = self.flood(|to, from| {
            (floor(from).zip(floor(to))).is_some_and(|(from, to)| to <= from.saturating_add(1))
        });
        flaws.add_first(
            (self.cells()).filter(|&cell| floor(cell).is_some() && has_way_back.get(cell) == Some(false)),
            "A hero who got onto this floor could not walk back to the doors. Join it up, or fill it in.",
        );
    }
}
