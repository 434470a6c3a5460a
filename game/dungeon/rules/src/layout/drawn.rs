//! A room as a designer drew it.

use crate::plan::{self, RoomKind};
use crate::room::beside;
use crate::{Depth, Doorway, Floorplan, Height, Order, PuzzleKind, Side, Tile};
use pathfinding::prelude::bfs_reach;
use rand::seq::IndexedRandom;
use rules::grid::{Cell, Grid, WallGrid};
use serde::{Deserialize, Serialize};

/// The folder, within the project, that holds one folder of rooms for each style.
pub const ROOMS_FOLDER: &str = "data/rooms";

/// The most tiles that the screen shows below the HUD.
pub const LARGEST: (i32, i32) = (30, 14);

pub(crate) const FLOOR: Tile = Tile::Floor(Height(0));

/// What a room is used as. Jump courses are generated, and have no layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Start,
    Fight,
    Rest,
    Side,
    Boss,
    Puzzle(PuzzleKind),
}

impl Purpose {
    /// Each with its box on a room's script.
    pub const ALL: [(Self, &str); 9] = [
        (Self::Start, "start"),
        (Self::Fight, "fight"),
        (Self::Rest, "rest"),
        (Self::Side, "side"),
        (Self::Boss, "boss"),
        (Self::Puzzle(PuzzleKind::Braziers), "braziers"),
        (Self::Puzzle(PuzzleKind::Plates), "plates"),
        (Self::Puzzle(PuzzleKind::Runes), "runes"),
        (Self::Puzzle(PuzzleKind::Blocks), "blocks"),
    ];

    pub fn of(room: &plan::Room) -> Option<Self> {
        match room.kind {
            RoomKind::Start => Some(Self::Start),
            RoomKind::Jump => None,
            RoomKind::Fight => Some(Self::Fight),
            RoomKind::Puzzle => room.puzzle.map(Self::Puzzle),
            RoomKind::Rest => Some(Self::Rest),
            RoomKind::Side => Some(Self::Side),
            RoomKind::Boss => Some(Self::Boss),
        }
    }

    pub fn name(self) -> &'static str {
        let named = Self::ALL.iter().find(|(purpose, _)| *purpose == self);
        named.map_or("", |(_, name)| name)
    }

    /// The fewest and the most doors that a plan gives such a room.
    pub fn doors(self) -> (usize, usize) {
        match self {
            Self::Side => (1, 1),
            Self::Boss => (2, 2),
            _ => (2, 3),
        }
    }
}

/// What a marker stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// Where a door may go.
    Socket,
    Enemy,
    Boss,
    /// A side room's key or treasure, or a quiet room's fountain.
    Find,
    Brazier,
    /// The middle of the wall that shows the braziers' order.
    Mural,
    Plate,
    Rune,
    /// The middle of the yard that a block puzzle's pen is built in.
    Pen,
}

impl Mark {
    /// Each with its marker's Kind.
    pub const ALL: [(Self, &str); 9] = [
        (Self::Socket, "socket"),
        (Self::Enemy, "enemy"),
        (Self::Boss, "boss"),
        (Self::Find, "find"),
        (Self::Brazier, "brazier"),
        (Self::Mural, "mural"),
        (Self::Plate, "plate"),
        (Self::Rune, "rune"),
        (Self::Pen, "pen"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// A room's prefab, as plain data. Its lower left wall is (0, 0).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// With every socket walled up.
    pub tiles: Grid<Tile>,
    /// None for a draft, which no dungeon uses.
    pub purposes: Vec<Purpose>,
    pub depths: Vec<Depth>,
    pub markers: Vec<(Mark, Cell)>,
    /// The cells that solid props stand in.
    pub solids: Vec<Cell>,
    /// The cells in which a trap can hurt.
    pub traps: Vec<Cell>,
}

impl Layout {
    /// Row by row from the bottom, however the file lists them.
    pub fn marked(&self, wanted: Mark) -> Vec<Cell> {
        let markers = self.markers.iter().filter(|(mark, _)| *mark == wanted);
        let mut cells: Vec<_> = markers.map(|&(_, cell)| cell).collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells
    }

    /// `None` unless the cell is in the outer wall, and not in a corner.
    pub(super) fn doorway_at(&self, cell: Cell) -> Option<Doorway> {
        self.tiles.get(cell)?;
        let mut outwards = Side::ALL.into_iter().filter(|side| {
            let (dx, dy) = side.step();
            self.tiles.get(cell.step(dx, dy)).is_none()
        });
        let side = outwards.next().filter(|_| outwards.next().is_none())?;
        Some(Doorway { side, cell })
    }

    /// The doorways that it can have.
    pub fn sockets(&self) -> Vec<Doorway> {
        let cells = self.marked(Mark::Socket).into_iter();
        cells.filter_map(|cell| self.doorway_at(cell)).collect()
    }

    /// The sides that have a socket.
    pub fn sides(&self) -> Vec<Side> {
        let sockets = self.sockets();
        let has_socket = |side: &Side| sockets.iter().any(|socket| socket.side == *side);
        Side::ALL.into_iter().filter(has_socket).collect()
    }

    /// With one socket opened on each of the order's sides. `None` if a side has none.
    pub fn floorplan(&self, order: &Order) -> Option<Floorplan> {
        let (sockets, mut chance) = (self.sockets(), order.seed.stream("sockets"));
        let mut plan = Floorplan {
            tiles: self.tiles.clone(),
            doorways: Vec::new(),
        };
        for side in order.sides() {
            let on_side: Vec<_> = sockets.iter().filter(|one| one.side == side).collect();
            let doorway = **on_side.choose(&mut chance)?;
            plan.tiles.set(doorway.cell, FLOOR);
            plan.doorways.push(doorway);
        }
        Some(plan)
    }

    /// What a walker goes around: walls, pits, ledges, solid props and traps.
    pub fn obstacles(&self) -> WallGrid {
        let mut obstacles = self.tiles.map(|tile| tile != FLOOR);
        for &cell in self.solids.iter().chain(&self.traps) {
            obstacles.set(cell, true);
        }
        obstacles
    }

    /// True where one can walk from the first socket with no jump and past no trap.
    pub fn reached(&self) -> Grid<bool> {
        self.reached_around(&[])
    }

    pub(super) fn reached_around(&self, pieces: &[Cell]) -> Grid<bool> {
        let obstacles = self.obstacles();
        self.flood(|_, to| !obstacles.is_wall(to) && !pieces.contains(&to))
    }

    /// From just inside the first socket, by the steps along rows and columns that are allowed.
    pub(super) fn flood(&self, may_step: impl Fn(Cell, Cell) -> bool) -> Grid<bool> {
        let mut reached = self.tiles.map(|_| false);
        let first = self.sockets().first().map(|socket| socket.inside());
        let onwards = |&from: &Cell| {
            let may_step = &may_step;
            beside(from)
                .into_iter()
                .filter(move |&to| may_step(from, to))
        };
        if let Some(first) = first.filter(|&cell| may_step(cell, cell)) {
            bfs_reach(first, onwards).for_each(|cell| reached.set(cell, true));
        }
        reached
    }
}
